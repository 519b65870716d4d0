#pragma once

#include "../binding.h"
#include "../event.h"

namespace actionline {

enum class SwitchCause { Start, Signal, Next, Play, Queue, Clear };

/// A layer has gone over to another clip or state, or has let go. A name that does not apply is empty.
struct Switch {
  /// From the animator's start.
  double time;
  std::string_view layer;
  std::string_view state;
  std::string_view clip;
  std::string_view fromState;
  std::string_view fromClip;
  /// In seconds.
  double mix;
  SwitchCause cause;
  /// The one that caused it.
  std::string_view signal;
};

/// Its names last as long as the animator. One that does not apply is empty.
struct LayerStatus {
  struct Mix {
    std::string_view fromState;
    std::string_view fromClip;
    double length;
    double elapsed;
    /// The share of the gap that still shows, from 1 down to 0.
    double weight;
  };

  /// A queued clip, or a transition that waits.
  struct Waiting {
    std::string_view state;
    std::string_view clip;
    /// The animator's.
    double time;
  };

  std::string_view name;
  std::string_view state;
  std::string_view clip;
  /// The clip's own time: within the lap if it loops, and its length once it has ended.
  double time = 0;
  /// Of one lap. Infinity for a clip that is endless in itself.
  double length = 0;
  bool loop = false;
  bool additive = false;
  /// All of the clip's, as it was started.
  Params params;
  std::optional<Mix> mix;
  std::optional<Waiting> waiting;
};

/// Plain data, from which another animator can go on, even with a file that has changed.
struct SavedAnimator {
  /// A state, or a clip with the options that it was given.
  struct Cue {
    std::string state;
    std::string clip;
    LayerOptions options;
    std::string wait;
  };

  struct Layer {
    std::string name;
    std::string state;
    /// Since its clip started.
    double time = 0;
    bool additive = false;
    std::optional<Cue> playing;
    std::vector<Cue> queue;
  };

  Params params;
  std::vector<Layer> layers;
};

struct AnimatorOptions : TextOptions {
  /// The game's objects, which give the rest pose and receive the animated fields. Without one, read `pose`.
  Binding* binding = nullptr;
  Params params;
  double seed = 0;
  /// What the stage is shown on, for pins and the screen's edges. The stage itself if left out.
  std::optional<Screen> screen;
  EventHandler onEvent;
  /// Called for each switch, in order with the events. One that a call makes between steps comes with the next step.
  std::function<void(const Switch&)> onSwitch;
  /// What `save()` gave. States, clips and parameters that the project no longer has are passed over.
  std::optional<SavedAnimator> resume;
};

/// One clip on one layer, from `play` or `queue`. What has been decided already calls back at once.
class AnimatorPlay {
 public:
  virtual ~AnimatorPlay() = default;
  /// True when the clip ends, and false if it is replaced first. A loop never ends.
  virtual void finished(Completion completion) = 0;
  /// True at the marker, in a loop when it next comes. False if the clip is replaced first.
  virtual Result<> reached(std::string_view marker, Completion completion) = 0;
};

using AnimatorPlayPtr = std::shared_ptr<AnimatorPlay>;

}  // namespace actionline
