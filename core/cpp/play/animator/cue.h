#pragma once

#include "layer_host.h"

namespace actionline {

/// One request for a layer to show something: a clip, a state, or nothing. It is also the handle that `play` returns.
class Cue final : public AnimatorPlay {
 public:
  struct Waiter {
    /// Its time in one lap.
    double marker;
    /// The clip's time at which it is reached, once that has been worked out.
    std::optional<double> time;
    Completion completion;
  };

  Cue(SwitchCause why, const Clip* played, LayerOptions how) : cause(why), clip(played), options(std::move(how)) {}

  void finished(Completion completion) override;
  Result<> reached(std::string_view marker, Completion completion) override;

  void settle(bool isComplete, Completions& completions);
  /// Decides the waiters for which `decide` has an answer.
  void decideWaiters(const std::function<std::optional<bool>(Waiter&)>& decide, Completions& completions);
  /// Decides the waiters whose time has come.
  void pass(double time, Completions& completions);
  /// It will not be played any further. The markers up to `reachedUntil` were reached.
  void drop(Completions& completions, double reachedUntil = -1);

  std::string_view stateName() const { return state ? state->name : std::string_view(); }
  std::string_view clipName() const { return clip ? clip->name : std::string_view(); }

  const SwitchCause cause;
  const Clip* const clip;
  const LayerOptions options;
  const State* state = nullptr;
  std::string_view signal;
  /// A marker's name or "end", while it is queued.
  std::string wait = "end";
  std::vector<Waiter> waiters;
  /// For one that the game holds, which may outlive the animator.
  std::weak_ptr<LayerHost> host;
  ProjectPtr project;

 private:
  std::optional<double> reachedUntil_;
  std::optional<bool> outcome_;
  std::vector<Completion> finishers_;
};

using CuePtr = std::shared_ptr<Cue>;

}  // namespace actionline
