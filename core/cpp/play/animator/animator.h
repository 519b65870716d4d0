#pragma once

#include "types.h"

namespace actionline {

/// Owns some nodes, and plays clips on them that interrupt one another. A handler may call it, but for `step`, and may
/// drop the last pointer to it.
class Animator {
 public:
  virtual ~Animator() = default;

  /// Seconds since it was created.
  virtual double time() const = 0;

  /// Replaces the layer's clip, and drops what was queued on it.
  virtual Result<AnimatorPlayPtr> play(std::string_view clip, const LayerOptions& options = {}) = 0;
  /// Plays a clip when the layer's clip, or its lap, ends; after any that are queued already.
  virtual Result<AnimatorPlayPtr> queue(std::string_view clip, const LayerOptions& options = {}) = 0;
  /// The layer lets go, and mixes to what lies below it.
  virtual Result<> clear(std::string_view layer = "main", std::optional<double> mix = {}) = 0;
  /// Sends a signal to every machine.
  virtual Result<> send(std::string_view signal) = 0;
  /// Sets a parameter, for conditions, for placeholders and for the clips that start later.
  virtual Result<> set(std::string_view param, const ParamValue& value) = 0;
  /// Goes on from the same moment on another screen.
  virtual Result<> resize(const Screen& screen) = 0;

  /// Plays forward and fires the events on the way.
  virtual Result<> step(double dt) = 0;
  /// The same, up to a time.
  virtual Result<> playUntil(double time) = 0;

  /// A copy of the node's pose now.
  virtual Result<Pose> pose(std::string_view id) = 0;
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
  /// The state that a machine is in.
  virtual Result<std::string_view> state(std::string_view machine) const = 0;
  /// What each layer is doing, the lowest first.
  virtual std::vector<LayerStatus> layers() const = 0;
  /// For the option `resume` of another animator.
  virtual SavedAnimator save() const = 0;

  /// Ends it where it stands, for good. Later calls change nothing.
  virtual void stop() = 0;
  /// Gives its objects their rest pose back, and stops it.
  virtual void revert() = 0;
};

using AnimatorPtr = std::shared_ptr<Animator>;

/// Takes the rest pose from the binding's objects, and starts the project's machines.
Result<AnimatorPtr> createAnimator(ProjectPtr project, AnimatorOptions options = {});

}  // namespace actionline
