#include "animator.h"

#include <utility>

#include "../texts.h"
#include "sequencer.h"

namespace actionline {
namespace {

Result<> checkMix(std::optional<double> mix) {
  if (!mix || (*mix >= 0 && *mix <= limits::MAGNITUDE)) return {};
  return badArgument("mix", "a finite number of seconds, 0 or more", *mix);
}

class LayeredAnimator final : public Animator, public LayerHost, public std::enable_shared_from_this<LayeredAnimator> {
 public:
  LayeredAnimator(ProjectPtr file, const AnimatorOptions& options)
      : LayerHost(std::move(file), options), onEvent_(options.onEvent), onSwitch_(options.onSwitch) {}

  /// Starts the machines.
  Result<> begin(const AnimatorOptions& options) {
    if (Result<> taken = wording().take(options); !taken) return taken;
    for (const Param& param : options.params)
      if (Result<> taken = set(param.name, param.value); !taken) return taken;
    const SavedAnimator resumed = options.resume.value_or(SavedAnimator());
    for (const Param& param : resumed.params) set(param.name, param.value);
    for (const Machine& machine : project->machines)
      stack_.push_back(std::make_unique<Sequencer>(*this, machine.name, stack_.empty(), &machine));
    std::map<std::string_view, const SavedAnimator::Layer*> saved;
    for (const SavedAnimator::Layer& layer : resumed.layers) {
      saved[layer.name] = &layer;
      if (layer.state.empty()) layerNamed(layer.name);
    }
    for (const auto& layer : stack_) {
      const size_t reported = switches.size();
      const SavedAnimator::Layer* before = saved[layer->name];
      layer->begin(before);
      // Going on with what it did is no switch.
      if (before && before->state == layer->stateName()) switches.resize(reported);
    }
    return afterCall();
  }

  double time() const override { return stopwatch.time(); }

  Result<AnimatorPlayPtr> play(std::string_view clip, const LayerOptions& options) override {
    return request(SwitchCause::Play, clip, options);
  }

  Result<AnimatorPlayPtr> queue(std::string_view clip, const LayerOptions& options) override {
    return request(SwitchCause::Queue, clip, options);
  }

  Result<> clear(std::string_view name, std::optional<double> mix) override {
    if (Result<> checked = checkMix(mix); !checked) return checked;
    return changeLayers([&](Sequencer& layer) {
      if (layer.name == name) layer.clear(mix);
    });
  }

  Result<> send(std::string_view signal) override {
    const NameSet& signals = project->inputs.signals;
    if (!signals.has(signal)) return refusal(unknownName("signal", signal, signals.list()));
    return changeLayers([&](Sequencer& layer) { layer.send(signal); });
  }

  Result<> set(std::string_view name, const ParamValue& value) override {
    if (Result<> checked = project->inputs.checkParam(name, value); !checked) return checked;
    params.set(name, value);
    tested.set(name, value);
    wording().set(name, value);
    return {};
  }

  Result<> resize(const Screen& screen) override {
    if (Result<> checked = checkScreen(screen); !checked) return checked;
    return layOut(Layout(*project, screen));
  }

  Result<std::vector<CopyPose>> copies(std::string_view id) override {
    if (const Result<Pose> known = pose(id); !known) return known.error();
    const Result<CopyBatches> batches = copyBatches();
    if (!batches) return batches.error();
    return copiesOn(batches.value(), id);
  }

  Result<CopyBatches> copyBatches() override { return emitting_ ? emitting_->particles.read() : CopyBatches(); }

  Result<std::string> text(std::string_view id) override {
    return spokenBy(wording(), poses.binding, project->findNode(id), pose(id));
  }

  Result<> setLanguage(std::string_view language, StringTable strings) override {
    const Result<> taken = wording().setLanguage(language, std::move(strings));
    return taken ? splitAgain() : taken;
  }

  Result<> splitAgain() override {
    for (const auto& layer : stack_)
      if (layer->clip && layer->clip->compiled().splitsTexts) return layOut(poses.layout);
    return {};
  }

  Result<> step(double dt) override {
    const double goal = time() + dt;
    if (!(dt >= 0 && goal <= limits::MAGNITUDE)) return badArgument("dt", "a finite number of seconds, 0 or more", dt);
    if (isFiring_ || isStopped_ || goal + EPSILON >= due_) return playUntil(goal);
    stopwatch.add(dt);
    followGame();
    show();
    return finishCall();
  }

  /// Does all that is due up to a time, each thing at its own moment. The first error is returned at the end.
  Result<> playUntil(double goal) override {
    if (!(goal >= time() && goal <= limits::MAGNITUDE))
      return badArgument("time", "a finite time that is not past", goal);
    if (isFiring_) return refusal("an animator cannot be stepped from its own handler");
    if (!beforeCall()) return {};
    const auto alive = shared_from_this();
    for (size_t count = 0; due_ <= goal + EPSILON && !isStopped_; count++) {
      if (count > limits::EVENTS_PER_STEP) {
        outcome = refusal("this step goes " + pastLimit(limits::EVENTS_PER_STEP, "events and switches"));
        return afterCall();
      }
      stopwatch.set(most(time(), due_));
      playNext();
      findDue();
    }
    if (!isStopped_) {
      stopwatch.set(goal);
      show();
    }
    return finishCall();
  }

  Result<Pose> pose(std::string_view id) override {
    beforeCall();
    return poses.pose(id);
  }

  Result<std::string_view> state(std::string_view machine) const override {
    for (const auto& layer : stack_)
      if (layer->machine && layer->name == machine) return layer->stateName();
    return refusal(unknownName("machine", machine, namesOf(project->machines)));
  }

  std::vector<LayerStatus> layers() const override {
    std::vector<LayerStatus> all;
    for (const auto& layer : stack_) all.push_back(layer->status());
    return all;
  }

  SavedAnimator save() const override {
    SavedAnimator saved{params, {}};
    for (const auto& layer : stack_) saved.layers.push_back(layer->save());
    return saved;
  }

  void stop() override {
    if (std::exchange(isStopped_, true)) return;
    if (emitting_) emitting_->particles.dropAll();
    for (const auto& layer : stack_) layer->stop();
    finishCall();
  }

  void revert() override {
    if (!beforeCall()) return;
    for (const auto& layer : stack_) layer->reset();
    poses.write();
    stop();
  }

  void mixBelow(const Layer* top) override {
    poses.isWritten = false;
    budget.renew();
    for (const auto& layer : stack_) {
      layer->advance();
      if (layer != stack_.front() || layer.get() == top) layer->reset();
    }
    for (const auto& layer : stack_) {
      if (layer.get() == top) break;
      layer->apply(poses.cells, layer->isAdditive);
    }
  }

  const Layer* layerAt(size_t index) const override { return index < stack_.size() ? stack_[index].get() : nullptr; }

  AnimatorParticles& emitting() override {
    if (!emitting_) emitting_ = std::make_unique<AnimatorParticles>(*this);
    return *emitting_;
  }

  /// A copy is born where the layers had its node at that time, so this must come before they change.
  void bearCopies() override {
    if (!emitting_ || emitting_->particles.isIdle()) return;
    budget.renew();
    note(emitting_->particles.update(time()));
    emitting_->particles.dropEnded(time());
  }

  Result<> wake(const Cue& cue) override {
    return changeLayers([&](Sequencer& layer) { layer.wake(cue); });
  }

 private:
  /// False if it has stopped.
  bool beforeCall() {
    if (!isStopped_) followGame();
    return !isStopped_;
  }

  Result<> afterCall() {
    findDue();
    if (!poses.isWritten) show();
    return finishCall();
  }

  /// Call last: a completion may drop the animator.
  Result<> finishCall() {
    Result<> result = std::exchange(outcome, {});
    if (!completions.any() || isFiring_) return result;
    const auto alive = shared_from_this();
    completions.call();
    return result;
  }

  template <class Change>
  Result<> changeLayers(Change change) {
    if (!beforeCall()) return {};
    for (const auto& layer : stack_) change(*layer);
    return afterCall();
  }

  Result<> layOut(const Layout layout) {
    if (!beforeCall()) return {};
    poses.layOut(layout);
    poses.isWritten = false;
    return changeLayers([](Sequencer& layer) { layer.layOut(); });
  }

  Sequencer& layerNamed(std::string_view name) {
    for (const auto& layer : stack_)
      if (layer->name == name) return *layer;
    return *stack_.emplace_back(std::make_unique<Sequencer>(*this, name, stack_.empty()));
  }

  Result<AnimatorPlayPtr> request(SwitchCause cause, std::string_view name, const LayerOptions& options) {
    const Result<const Clip*> clip = project->clipNamed(name);
    if (!clip) return clip.error();
    if (const Result<> checked = checkMix(options.mix); !checked) return checked.error();
    if (const Result<> checked = withParams(clip.value()->params, options.params); !checked) return checked.error();
    Sequencer& layer = layerNamed(options.layer);
    const CuePtr cue = std::make_shared<Cue>(cause, clip.value(), options);
    cue->host = shared_from_this();
    cue->project = project;
    if (!beforeCall()) {
      cue->drop(completions);
      return AnimatorPlayPtr(cue);
    }
    if (cause == SwitchCause::Play)
      layer.play(cue);
    else
      layer.enqueue(cue);
    if (const Result<> done = afterCall(); !done) return done.error();
    return AnimatorPlayPtr(cue);
  }

  /// Does the first of the things that are due. Of those at one time, the lowest layer's come first.
  void playNext() {
    if (!switches.empty()) {
      const Switch change = switches.front();
      switches.erase(switches.begin());
      return callGame(onSwitch_, change);
    }
    for (const auto& layer : stack_) {
      if (!(layer->due() <= due_ + EPSILON)) continue;
      if (const std::optional<DueEvent> due = layer->happen()) fire(*layer, *due);
      return;
    }
  }

  void fire(const Sequencer& layer, const DueEvent& due) {
    // The event refers to it, and the handler may replace it.
    const std::shared_ptr<const LayerClip> clip = layer.clip;
    Event event = clip->instance.eventOf(due);
    event.time += layer.start;
    event.layer = layer.name;
    event.clip = clip->source.name;
    callGame(onEvent_, event);
  }

  /// A handler sees the poses of its own moment.
  template <class Value>
  void callGame(const std::function<void(const Value&)>& handler, const Value& value) {
    show();
    // The calls that the handler makes return only their own errors.
    const Result<> before = std::exchange(outcome, {});
    {
      const Raised firing(isFiring_);
      handler(value);
    }
    outcome = before;
    beforeCall();
  }

  void findDue() {
    due_ = switches.empty() || isStopped_ ? ENDLESS : time();
    for (const auto& layer : stack_) due_ = least(due_, layer->due());
  }

  void followGame() {
    if (!poses.followGame()) return;
    for (const auto& layer : stack_)
      if (layer->clip) layer->clip->followRest(poses.cells);
  }

  /// Writes the pose of the stopwatch's time. What no layer drives any more is written once, and is then the game's.
  void show() {
    bearCopies();
    mixBelow(nullptr);
    if (budget.isSpent()) return;
    poses.write();
    if (!poses.hasReleased) return;
    poses.release();
    for (const auto& layer : stack_) layer->drive();
  }

  /// The lowest first.
  std::vector<std::unique_ptr<Sequencer>> stack_;
  /// The time at which something next happens.
  double due_ = ENDLESS;
  std::unique_ptr<AnimatorParticles> emitting_;
  bool isStopped_ = false;
  bool isFiring_ = false;
  EventHandler onEvent_;
  std::function<void(const Switch&)> onSwitch_;
};

}  // namespace

Result<AnimatorPtr> createAnimator(ProjectPtr project, AnimatorOptions options) {
  if (!project) return refusal("there is no project");
  if (const Result<> checked = checkScreen(options.screen); !checked) return checked.error();
  const auto animator = std::make_shared<LayeredAnimator>(std::move(project), options);
  if (const Result<> begun = animator->begin(options); !begun) return begun.error();
  return AnimatorPtr(animator);
}

}  // namespace actionline
