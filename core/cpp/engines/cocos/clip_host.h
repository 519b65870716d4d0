#pragma once

#include "../../play/animator/animator.h"
#include "playback.h"

namespace actionline::cocos {

/// Those of an animator. An event's `object` is its Node.
struct HostOptions : TextOptions {
  Params params;
  double seed = 0;
  EventHandler onEvent;
  std::function<void(const Switch&)> onSwitch;
};

/// A Node that plays an export's machines and clips while it is in the running scene. `pause` holds them, and removing
/// it with cleanup stops them, as it does actions.
class ClipHost : public cc::Node {
 public:
  /// Plays the file's machines, and clips that interrupt one another. It starts with this Node if the file has
  /// machines, else when it is first used. The Nodes' poses then are its rest pose.
  Animator& animator();
  /// Plays a clip, the first if none is named, from where the Nodes are now and beside any that are playing.
  Result<PlaybackPtr> play(std::string_view clip = {}, PlayOptions options = {});
  /// Gives clips the screen's edges, and applies the pins. Clips go on from the same moment. A screen with no area
  /// changes nothing.
  virtual Result<> resize(const Screen& screen);
  /// Changes the language, and the game's own translations. Clips play on.
  Result<> setLanguage(std::string_view language, StringTable strings = {});
  /// Stops the animator and every clip where they stand.
  void stop();

  /// Scales the engine's time for the animator and every clip. 0 pauses.
  double speed = 1;

  void onEnter() override;
  void update(float dt) override;
  void cleanup() override;

  // The rest is the adapter's.
  const std::shared_ptr<NodeBinding>& binding() const { return binding_; }
  const std::optional<Screen>& screen() const { return screen_; }

 protected:
  ClipHost(std::shared_ptr<NodeBinding> binding, HostOptions options);

  /// Checks the options, and starts the machines.
  Result<> start();
  /// Call when stopped: starts the machines again, with the parameters that they had.
  void startAgain();

 private:
  std::function<void()> beforeResize(Player& player, const Screen& screen);

  std::shared_ptr<NodeBinding> binding_;
  HostOptions options_;
  std::optional<Screen> screen_;
  bool isScheduled_ = false;
  AnimatorPtr animator_;
  CopySource animatorCopies_;
  NodeBinding::CopyNodes animatorCopyNodes_;
  /// Those that play, those that the game may restart, and the last of each clip, which may have left a Node past an
  /// edge.
  std::vector<PlaybackPtr> playbacks_;
};

}  // namespace actionline::cocos
