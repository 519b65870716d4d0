#include "particles.h"

#include <algorithm>

namespace actionline {

void Emitting::leave(double elapsed) {
  leftIn = period != 0 ? most(0, std::floor((elapsed + EPSILON) / period)) : 0;
  for (EmitRun& run : runs) run.stop = least(run.stop, elapsed - *leftIn * period);
}

Batch& Particles::batchFor(const Emitter& emitter, const Batch* outer) {
  for (Batch& batch : batches_)
    if (batch.outer == outer && batch.suits(emitter)) return batch;
  Batch& batch = batches_.emplace_back(host_, budget, emitter, outer);
  listed_.push_back(&batch);
  return batch;
}

std::shared_ptr<Emitting> Particles::begin(const CompiledClipPtr& clip, double start, double period) {
  Emitting& play = *plays_.emplace_back(std::make_shared<Emitting>());
  play.start = start;
  play.period = period;
  play.length = period != 0 ? ENDLESS : clip->duration;
  for (const auto& emitter : clip->emitters)
    play.runs.emplace_back(static_cast<RunHost&>(*this), std::shared_ptr<const Emitter>(clip, emitter.get()), nullptr,
                           host_);
  return plays_.back();
}

void Particles::drop(const Emitting* play) {
  const auto found =
      std::find_if(plays_.begin(), plays_.end(), [play](const auto& each) { return each.get() == play; });
  if (found == plays_.end()) return;
  for (EmitRun& run : (*found)->runs) run.clear();
  plays_.erase(found);
  isShown_ = false;
}

void Particles::dropAll() {
  while (!isIdle()) drop(plays_.back().get());
}

Result<> Particles::update(double time) {
  isShown_ = false;
  // All ends come before any birth, so that only copies that live together count toward the limit.
  for (const bool areBirths : {false, true}) {
    for (const auto& play : plays_) {
      const double lap =
          play->leftIn.value_or(play->period != 0 ? std::floor((time - play->start + EPSILON) / play->period) : 0);
      lapStart = play->start + lap * play->period;
      for (EmitRun& run : play->runs) {
        if (!areBirths)
          run.aim(most(0, time - lapStart), lap);
        else if (Result<> filled = run.fill(); !filled)
          return filled;
      }
    }
  }
  return {};
}

void Particles::dropEnded(double time) {
  for (size_t index = plays_.size(); index--;) {
    const Emitting& play = *plays_[index];
    const bool isOver = play.leftIn && std::all_of(play.runs.begin(), play.runs.end(),
                                                   [](const EmitRun& run) { return run.isEmpty(); });
    if (isOver || time - play.start >= play.length) drop(&play);
  }
}

Result<CopyBatches> Particles::read() {
  if (!isShown_) {
    budget.renew();
    for (Batch& batch : batches_) batch.offsets.clear();
    for (const auto& play : plays_)
      for (EmitRun& run : play->runs) run.show();
    if (budget.isSpent()) return budget.outcome.error();
    isShown_ = true;
  }
  return CopyBatches(listed_.data(), listed_.size());
}

}  // namespace actionline
