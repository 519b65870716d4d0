#include "sequencer.h"

#include <utility>

#include "../texts.h"

namespace actionline {
namespace {

/// How many `next` transitions more than it has states a machine may take at one time.
constexpr size_t MOST_AT_ONCE = 1000;

}  // namespace

CuePtr Sequencer::cueFor(const State& state, SwitchCause cause, double seconds) {
  LayerOptions options = state.options;
  options.mix = seconds;
  const CuePtr cue = std::make_shared<Cue>(cause, state.clip, std::move(options));
  cue->state = &state;
  return cue;
}

/// Takes the first of the transitions whose condition holds. False if there is none.
bool Sequencer::take(const Transitions& transitions, std::optional<std::string_view> signal) {
  for (const Transition& transition : transitions) {
    if (transition.condition && !transition.condition->holds(host_.tested)) continue;
    const CuePtr cue =
        cueFor(machine->states[transition.to], signal ? SwitchCause::Signal : SwitchCause::Next, transition.mix);
    cue->signal = signal.value_or("");
    if (signal && transition.wait) {
      cue->wait = *transition.wait;
      dropQueue();
      enqueue(cue);
    } else {
      play(cue);
    }
    return true;
  }
  return false;
}

void Sequencer::send(std::string_view signal) {
  const auto takeFrom = [&](const std::vector<SignalTransitions>& on) {
    for (const SignalTransitions& each : on)
      if (each.name == signal) return take(each.transitions, each.name);
    return false;
  };
  if (state_ && !takeFrom(state_->on)) takeFrom(machine->on);
}

bool Sequencer::play(const CuePtr& cue) {
  Result<LayerClipPtr> next = clipFor(*cue);
  host_.note(next);
  if (!next) return false;
  dropQueue();
  startCue(cue, std::move(next).value(), false);
  return true;
}

void Sequencer::enqueue(const CuePtr& cue) {
  queue_.push_back(cue);
  if (queue_.size() > 1) return;
  const double time = elapsed();
  queueTime_ = timeOf(cue->wait);
  // Events that are due come first, and only a step fires them.
  const bool isStepped = time > EPSILON || (isOver_ && !(clip && clip->loops));
  const bool isClear = !clip || (isStepped && (!clip->events || clip->events->due() > time + EPSILON));
  if (queueTime_ <= time + EPSILON && isClear)
    startQueued();
  else
    schedule();
}

void Sequencer::clear(std::optional<double> seconds) {
  // Clearing it again must not make a mix that is under way start over, but may cut it short.
  if (!clip && queue_.empty() && (mix == 0 || !seconds)) return;
  LayerOptions options;
  options.mix = seconds;
  play(std::make_shared<Cue>(SwitchCause::Clear, nullptr, std::move(options)));
}

/// When the clip next comes to a marker or to its end. A marker that it lacks, or never gets to, stands for the end.
double Sequencer::timeOf(std::string_view wait) const {
  if (!clip) return 0;
  const Marker* marker = wait == "end" ? nullptr : findMarker(clip->source, wait);
  if (!marker || marker->time > clip->length + EPSILON) return clip->endOfLap(elapsed());
  return marker->time + clip->period * timesReached(marker->time, elapsed() - 2 * EPSILON, clip->period);
}

void Sequencer::dropQueue() {
  queueTime_ = ENDLESS;
  for (const CuePtr& cue : queue_) cue->drop(host_.completions);
  queue_.clear();
}

void Sequencer::startQueued() {
  const CuePtr cue = queue_.front();
  queue_.erase(queue_.begin());
  Result<LayerClipPtr> next = clipFor(*cue);
  host_.note(next);
  if (next)
    startCue(cue, std::move(next).value(), true);
  else
    cue->drop(host_.completions);
  queueTime_ = queue_.empty() ? ENDLESS : timeOf(queue_.front()->wait);
  schedule();
}

/// The parameters that a clip starts with.
Params Sequencer::paramsFor(const Clip& source, const Params& given) const {
  Params params;
  for (const Param& usual : source.params) {
    const ParamValue* value = given.find(usual.name);
    if (!value) value = host_.params.find(usual.name);
    params.set(usual.name, value && value->isText == usual.value.isText ? *value : usual.value);
  }
  return params;
}

Result<Sequencer::LayerClipPtr> Sequencer::newClip(const Clip& source, Params params, bool loops) {
  Poses& poses = host_.poses;
  Cast cast(*host_.project, poses.binding, &host_.wording());
  cast.startingText = [&poses](const SceneNode& node) { return poses.startingText(node); };
  Result<Prepared> prepared = host_.project->cache->prepare(source, cast, {params, host_.seed, poses.layout});
  if (!prepared) return prepared.error();
  LayerClip::Settings settings{source, std::move(params), loops, under_, host_.firesEvents};
  return kept_[{&source, loops}] =
             std::make_shared<LayerClip>(poses, std::move(settings), std::move(prepared).value(), cast, host_.budget);
}

/// Null for a cue with no clip.
Result<Sequencer::LayerClipPtr> Sequencer::clipFor(const Cue& cue) {
  if (!cue.clip) return LayerClipPtr();
  const bool loops = cue.options.loop.value_or(cue.clip->loop);
  Params params = paramsFor(*cue.clip, cue.options.params);
  const LayerClipPtr& known = kept_[{cue.clip, loops}];
  // The children or the text that a Stagger finds may have changed.
  if (known && known->params == params && known->compiled().families.empty() && !known->compiled().splitsTexts)
    return known;
  return newClip(*cue.clip, std::move(params), loops);
}

void Sequencer::layOut() {
  kept_.clear();
  const LayerClipPtr old = clip;
  if (!old) return;
  Result<LayerClipPtr> next = newClip(old->source, old->params, old->loops);
  host_.note(next);
  if (!next) return;
  reset();
  clip = std::move(next).value();
  clip->carryOn(*old, host_.poses);
  drive();
  if (&clip->compiled() == &old->compiled()) {
    clip->events = std::move(old->events);
  } else {
    if (emitting_) host_.emitting().particles.drop(emitting_.get());
    beginEmits();
    host_.poses.hasReleased = true;
    if (clip->events && (elapsed() != 0 || (old->events && old->events->isPast(0))))
      clip->events->seek(elapsed() + 2 * EPSILON);
    if (clip->length != old->length && !queue_.empty()) queueTime_ = timeOf(queue_.front()->wait);
  }
  schedule();
}

void Sequencer::beginEmits() {
  emitting_ = clip && !clip->compiled().emitters.empty() ? host_.emitting().begin(*this) : nullptr;
}

void Sequencer::startCue(const CuePtr& cue, LayerClipPtr next, bool hasWaited) {
  const double time = elapsed();
  const LayerClipPtr old = clip;
  const LayerOptions& options = cue->options;
  host_.bearCopies();
  host_.mixBelow(this);
  const bool isEmpty = !old && mix == 0 && !state_;
  const double seconds = options.mix.value_or(isEmpty ? 0 : DEFAULT_MIX);
  const bool willAdd = cue->state ? machine->additive : options.additive.value_or(isAdditive);
  switchTo(std::move(next), willAdd, options.from == StartPose::Current, seconds);
  if (clip) giveParams(host_.wording(), clip->instance.prepared(), clip->params);
  // A clip that gives way at the end of its lap must not begin the next with a burst.
  if (emitting_) emitting_->leave(hasWaited && time != 0 ? time - 3 * EPSILON : time);
  beginEmits();
  leave(old.get(), time);

  fromState_ = stateName();
  fromClip_ = old ? old->source.name : std::string_view();
  takenAtOnce_ = cue->cause == SwitchCause::Next && time <= EPSILON ? takenAtOnce_ + 1 : 0;
  cue_ = cue;
  if (cue->state) state_ = cue->state;
  isOver_ = clip ? clip->loops || clip->length == ENDLESS : !cue->state;
  if (clip && clip->events) clip->events->seek(0);
  placeWaiters();
  schedule();
  if (host_.reportsSwitches)
    host_.switches.push_back(
        {start, name, stateName(), cue->clipName(), fromState_, fromClip_, seconds, cue->cause, cue->signal});
}

/// Decides the completions of the cue that was playing.
void Sequencer::leave(const LayerClip* old, double time) {
  if (!cue_ || !old) return;
  // The handler of its last event may replace it, and then it did reach its end.
  if (!old->loops && time > EPSILON && time >= old->length - EPSILON) cue_->settle(true, host_.completions);
  cue_->pass(time, host_.completions);
  cue_->drop(host_.completions, old->period != 0 ? -1 : least(time, old->length));
}

void Sequencer::stop() {
  leave(clip.get(), elapsed());
  dropQueue();
  due_ = ENDLESS;
}

void Sequencer::wake(const Cue& cue) {
  if (&cue != cue_.get()) return;
  placeWaiters();
  schedule();
}

void Sequencer::placeWaiters() {
  if (!clip) return;
  const auto place = [this](Cue::Waiter& waiter) -> std::optional<bool> {
    if (waiter.marker > clip->length + EPSILON) return false;
    // Like an event, a marker at 0 is reached by the first step.
    const double laps = elapsed() > EPSILON ? timesReached(waiter.marker, elapsed(), clip->period) : 0;
    if (!waiter.time) waiter.time = waiter.marker + laps * clip->period;
    return laps != 0 && clip->period == 0 ? std::optional(true) : std::nullopt;
  };
  cue_->decideWaiters(place, host_.completions);
}

void Sequencer::schedule() {
  due_ = least(queueTime_, isOver_ ? ENDLESS : clip ? clip->length : 0);
  if (clip && clip->events) due_ = least(due_, clip->events->due());
  if (cue_)
    for (const Cue::Waiter& waiter : cue_->waiters) due_ = least(due_, waiter.time.value_or(ENDLESS));
}

std::optional<DueEvent> Sequencer::happen() {
  const double now = due_;
  const bool isQueueDue = queueTime_ <= now + EPSILON;
  if (EventCursor* events = clip ? clip->events.get() : nullptr) {
    if (const Result<> found = events->lookAhead(now); !found) {
      host_.note(found);
      events->seek(now + 2 * EPSILON);
    }
    if (const std::optional<DueEvent> event = events->take(now)) {
      schedule();
      const bool endsLap = isQueueDue && queue_.front()->wait == "end";
      return endsLap && clip->isAfterLap(*event, queueTime_) ? std::nullopt : event;
    }
  }
  if (cue_) cue_->pass(now, host_.completions);
  const bool ends = !isOver_ && (clip ? clip->length : 0) <= now + EPSILON;
  if (ends) {
    isOver_ = true;
    cue_->settle(true, host_.completions);
  }
  if (isQueueDue)
    startQueued();
  else if (ends && state_)
    takeNext();
  schedule();
  return std::nullopt;
}

/// The loader refuses a ring with no length, but parameters can still make one.
void Sequencer::takeNext() {
  if (takenAtOnce_ <= MOST_AT_ONCE + machine->states.size()) {
    take(state_->next, std::nullopt);
    return;
  }
  host_.note(refusal("the state " + quote(state_->name) + " of the machine " + quote(name) +
                     " is in a ring of \"next\" transitions with no length"));
}

LayerStatus Sequencer::status() const {
  LayerStatus status;
  status.name = name;
  status.state = stateName();
  status.additive = isAdditive;
  if (clip) {
    status.clip = clip->source.name;
    status.time = clip->period != 0 ? timeInLap(elapsed(), clip->period) : least(elapsed(), clip->length);
    status.length = clip->length;
    status.loop = clip->loops;
    status.params = clip->params;
  }
  if (mix != 0) status.mix = {fromState_, fromClip_, mix, elapsed(), weight_};
  if (!queue_.empty()) status.waiting = {queue_.front()->stateName(), queue_.front()->clipName(), start + queueTime_};
  return status;
}

}  // namespace actionline
