#pragma once

#include "cue.h"
#include "emitting.h"

namespace actionline {

/// A layer that knows what it plays next, and when: its queue, and its machine if it has one.
class Sequencer final : public Layer {
 public:
  Sequencer(LayerHost& host, std::string_view layerName, bool isLowest, const Machine* own = nullptr)
      : Layer(host, isLowest), name(layerName), machine(own) {
    isAdditive = own && own->additive;
  }

  /// Since the clip started, laps and all.
  double elapsed() const { return most(0, host_.stopwatch.time() - start); }
  /// The animator's time at which something next happens.
  double due() const { return start + due_; }

  /// False if its clip cannot be played.
  bool play(const CuePtr& cue);
  void enqueue(const CuePtr& cue);
  void clear(std::optional<double> seconds);
  void send(std::string_view signal);
  /// Call when a cue has a new waiter.
  void wake(const Cue& cue);
  /// Call when the screen has changed. The clip goes on from the same moment, and so does its mix.
  void layOut();
  /// For good.
  void stop();

  /// Does the next of the things that are due. If that is an event, it is returned for the animator to fire.
  std::optional<DueEvent> happen();

  std::string_view stateName() const { return state_ ? state_->name : std::string_view(); }
  LayerStatus status() const;

  // In saved.cpp.
  SavedAnimator::Layer save() const;
  /// Starts where `saved` left off as far as the project allows, else at its machine's start.
  void begin(const SavedAnimator::Layer* saved);

  const std::string name;
  const Machine* const machine;

 private:
  using LayerClipPtr = std::shared_ptr<LayerClip>;

  static CuePtr cueFor(const State& state, SwitchCause cause, double seconds);
  bool take(const Transitions& transitions, std::optional<std::string_view> signal);
  void takeNext();
  double timeOf(std::string_view wait) const;
  void dropQueue();
  void startQueued();
  Params paramsFor(const Clip& source, const Params& given) const;
  Result<LayerClipPtr> newClip(const Clip& source, Params params, bool loops);
  Result<LayerClipPtr> clipFor(const Cue& cue);
  void startCue(const CuePtr& cue, LayerClipPtr next, bool hasWaited);
  void beginEmits();
  void leave(const LayerClip* old, double time);
  void placeWaiters();
  void schedule();

  const State* stateNamed(std::string_view wanted) const;
  CuePtr restoredCue(const SavedAnimator::Cue& saved, bool isQueued) const;
  void skipTo(double time);

  /// The clip's time at which something next happens.
  double due_ = ENDLESS;
  CuePtr cue_;
  const State* state_ = nullptr;
  std::vector<CuePtr> queue_;
  /// The clip's time at which the first of the queue starts.
  double queueTime_ = ENDLESS;
  /// The end of the clip has been dealt with, or there is none to deal with.
  bool isOver_ = true;
  size_t takenAtOnce_ = 0;
  std::string_view fromState_;
  std::string_view fromClip_;
  std::shared_ptr<Emitting> emitting_;
  /// By the clip, and whether it loops.
  std::map<std::pair<const Clip*, bool>, LayerClipPtr> kept_;
};

}  // namespace actionline
