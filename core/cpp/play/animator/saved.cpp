#include "sequencer.h"

namespace actionline {
namespace {

SavedAnimator::Cue savedCue(const Cue& cue) {
  return {std::string(cue.stateName()), std::string(cue.state ? "" : cue.clipName()), cue.options, cue.wait};
}

}  // namespace

SavedAnimator::Layer Sequencer::save() const {
  SavedAnimator::Layer saved{name, std::string(stateName()), elapsed(), isAdditive, {}, {}};
  if (cue_) saved.playing = savedCue(*cue_);
  for (const CuePtr& cue : queue_) saved.queue.push_back(savedCue(*cue));
  return saved;
}

const State* Sequencer::stateNamed(std::string_view wanted) const {
  if (machine)
    for (const State& state : machine->states)
      if (state.name == wanted) return &state;
  return nullptr;
}

/// Null if its state or its clip has gone.
CuePtr Sequencer::restoredCue(const SavedAnimator::Cue& saved, bool isQueued) const {
  LayerOptions options = saved.options;
  if (!isQueued) options.mix = 0;
  if (const State* state = stateNamed(saved.state)) {
    const CuePtr cue = cueFor(*state, isQueued ? SwitchCause::Signal : SwitchCause::Start, options.mix.value_or(0));
    cue->wait = saved.wait;
    return cue;
  }
  const Clip* source = host_.project->findClip(saved.clip);
  if (!source) return nullptr;
  return std::make_shared<Cue>(isQueued ? SwitchCause::Queue : SwitchCause::Play, source, std::move(options));
}

/// Goes on from a time of the clip that has just started, without the events before it.
void Sequencer::skipTo(double time) {
  if (!clip) return;
  start -= clip->period != 0 ? timeInLap(time, clip->period) : least(time, clip->length);
  if (emitting_) emitting_->start = start;
  if (clip->events) clip->events->seek(clip->period != 0 && time > EPSILON ? elapsed() + 2 * EPSILON : time);
  schedule();
}

void Sequencer::begin(const SavedAnimator::Layer* saved) {
  const State* state = saved ? stateNamed(saved->state) : nullptr;
  if (!state && machine) state = &machine->states[machine->start];
  const CuePtr playing = saved && saved->playing ? restoredCue(*saved->playing, false) : nullptr;
  if (saved && !machine) isAdditive = saved->additive;
  if (state && !(playing && playing->state)) play(cueFor(*state, SwitchCause::Start, 0));
  if (!saved) return;
  if (playing && play(playing)) skipTo(most(0, least(limits::MAGNITUDE, saved->time)));
  for (const SavedAnimator::Cue& each : saved->queue)
    if (const CuePtr cue = restoredCue(each, true)) enqueue(cue);
}

}  // namespace actionline
