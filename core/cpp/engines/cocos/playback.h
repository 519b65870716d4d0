#pragma once

#include "../../play/player.h"
#include "node_binding.h"

namespace actionline::cocos {

struct PlayOptions {
  Params params;
  double seed = 0;
  /// The clip's own if left out.
  std::optional<bool> loop;
  /// An event's `object` is its Node.
  EventHandler onEvent;
};

/// One clip that plays by itself on a scene's clock. Keep it only if you need it.
class Playback {
 public:
  /// For seeking, restarting, markers and poses.
  Player& player() const { return *player_; }

  /// Ends it where it stands, for good.
  void stop();
  /// Calls back once: with true at the clip's end, and with false if it is stopped first.
  void finished(Completion completion);

  /// Its living particles. A stopped one has none.
  Result<CopyBatches> copyBatches() const {
    return isStopped_ ? Result<CopyBatches>(CopyBatches()) : player_->copyBatches();
  }

  /// Scales the engine's time. 0 pauses.
  double speed = 1;

 private:
  friend class ClipHost;
  void complete(bool hasEnded);

  PlayerPtr player_;
  const Clip* clip_ = nullptr;
  CopySource copies_;
  NodeBinding::CopyNodes copyNodes_;
  std::vector<Completion> completions_;
  bool isStopped_ = false;
};

using PlaybackPtr = std::shared_ptr<Playback>;

/// Plays a binding's sounds, and keeps that binding for as long as the play that has this handler.
EventHandler handlerFor(std::shared_ptr<NodeBinding> binding, EventHandler onEvent);

Result<PlayerPtr> playerFor(const std::shared_ptr<NodeBinding>& binding, std::string_view clip, PlayOptions options,
                            const std::optional<Screen>& screen);

}  // namespace actionline::cocos
