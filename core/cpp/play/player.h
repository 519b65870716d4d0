#pragma once

#include "binding.h"
#include "event.h"

namespace actionline {

struct PlayerOptions : TextOptions {
  /// The clip's name. The first clip if empty.
  std::string clip;
  /// The game's objects, which give the starting pose and receive the animated fields. Without one, read `pose`.
  Binding* binding = nullptr;
  Params params;
  double seed = 0;
  /// What the stage is shown on, for pins and the screen's edges. The stage itself if left out.
  std::optional<Screen> screen;
  /// Plays for ever. Each lap shows what the first did, and fires its events. The clip's own `loop` if left out.
  std::optional<bool> loop;
  EventHandler onEvent;
};

/// Plays one clip. A call that fails leaves it where it was. A handler may call it, and may drop the last pointer to
/// it.
class Player {
 public:
  virtual ~Player() = default;

  /// Seconds; infinity when endless.
  virtual double duration() const = 0;
  /// Seconds, from 0 to `duration`.
  virtual double time() const = 0;
  /// It is at the end, and no event is still due.
  virtual bool done() const = 0;

  /// Shows any time, or that of a marker, in any order. Fires no events.
  virtual Result<> seek(double seconds) = 0;
  virtual Result<> seek(std::string_view marker) = 0;
  /// Plays forward and fires the events on the way.
  virtual Result<> step(double dt) = 0;
  /// Seeks a finite clip by progress, from 0 to 1.
  virtual Result<> update(double progress) = 0;
  /// Steps to the end. An endless loop completes its lap.
  virtual Result<> finish() = 0;
  /// Plays again from time 0 and from the same starting pose, except for fields that the game has written since.
  /// What is left out stays as it was.
  virtual Result<> restart(const std::optional<Params>& params = {}, std::optional<double> seed = {}) = 0;
  /// Goes on from the same moment on another screen.
  virtual Result<> resize(const Screen& screen) = 0;
  /// Calls back at the marker, in a loop when it next comes; with false if the play never gets there.
  virtual Result<> reached(std::string_view marker, Completion completion) = 0;

  /// A copy of the node's pose now.
  virtual Result<Pose> pose(std::string_view id) const = 0;
  /// The poses of the living copies that the node has emitted, oldest first.
  virtual Result<std::vector<CopyPose>> copies(std::string_view id) = 0;
  /// All living copies as numbers, for drawing. It allocates nothing, and holds until the next call that changes the
  /// play.
  virtual Result<CopyBatches> copyBatches() = 0;
  /// What a text node says now: translated, and with its placeholders filled.
  virtual Result<std::string> text(std::string_view id) = 0;
  /// Changes the language of its texts, and the game's own translations, at once.
  virtual Result<> setLanguage(std::string_view language, StringTable strings = {}) = 0;
  /// Call when a text or a shared wording has changed. A Stagger over a text goes on from the same moment, with the
  /// parts that the text has now.
  virtual Result<> splitAgain() = 0;
  /// The driven fields of every actor now, without copying. It lasts until the next call that changes the player.
  virtual PoseBuffer poses() const = 0;
};

using PlayerPtr = std::shared_ptr<Player>;

/// Plays one clip of a loaded project, and shows its time 0. All plays of a clip share its compiled form.
Result<PlayerPtr> createPlayer(ProjectPtr project, PlayerOptions options = {});

}  // namespace actionline
