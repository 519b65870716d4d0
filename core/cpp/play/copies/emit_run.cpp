#include "emit_run.h"

namespace actionline {

EmitRun::EmitRun(RunHost& host, std::shared_ptr<const Emitter> emitter, const Batch* outer, Locator& locator)
    : stop(emitter->stop),
      host_(host),
      emitter_(std::move(emitter)),
      batch_(host.batchFor(*emitter_, outer)),
      locator_(locator),
      key_(emitter_->emission->key),
      outerSalt_(emitter_->emission->salt),
      count_(emitter_->emission->count),
      each_(emitter_->emission->each),
      start_(emitter_->item.start),
      length_(emitter_->item.length) {
  for (const Timing& item : emitter_->path) maps_.push_back({&item, 0, nullptr});
}

/// Follows a time through the containers around the Emit. False if it is not under way.
bool EmitRun::descend(double time, double lap) {
  uint32_t salt = outerSalt_;
  double origin = 0;
  const TimeMap* map = nullptr;
  for (TimeMap& own : maps_) {
    const Timing& item = *own.item;
    origin += item.start;
    if (!(time >= origin - EPSILON && time < origin + item.length - EPSILON)) return false;
    if (item.kind == ItemKind::Loop) {
      const double laps = std::floor((time - origin + EPSILON) / item.period);
      origin += laps * item.period;
      salt = saltAfter(salt, laps);
      continue;
    }
    if (!map && origin > stop + EPSILON) return false;
    own = {&item, origin, map};
    map = &own;
    time = item.kind == ItemKind::Mirror ? item.length - (time - origin)
                                         : easeTime(*item.ease, time - origin, item.length);
    origin = 0;
  }
  if (salt != salt_ || lap != lap_) clear();
  salt_ = salt;
  lap_ = lap;
  map_ = map;
  origin_ = origin + start_;
  local_ = time - origin_;
  return local_ >= -EPSILON && local_ < length_ - EPSILON;
}

void EmitRun::aim(double time, double lap) {
  const double longest = emitter_->longestLife();
  from_ = to_ = 0;
  endsEndless_ = longest == ENDLESS && time > stop - EPSILON;
  if (descend(time, lap)) {
    const auto bornBy = [this](double moment) {
      return each_ != 0 ? least(count_, std::floor(moment / each_) + 1) : count_;
    };
    const double latest = (map_ ? local_ : least(local_, stop - origin_)) + EPSILON;
    to_ = latest < 0 ? 0 : bornBy(latest);
    from_ = local_ < longest ? 0 : least(to_, bornBy(local_ - longest));
  }
  for (; size_ && low_ < from_; low_++, head_++) release(slotAt(0));
  while (size_ && high() > to_) release(slotAt(size_ - 1));
}

bool EmitRun::isEmpty() const {
  for (size_t turn = 0; endsEndless_ && turn < size_; turn++) {
    const Batch::Life& life = batch_.lifeOf(slotAt(turn));
    if (life.end < ENDLESS && local_ - life.birth < life.end + emitter_->emission->lingers) return false;
  }
  return endsEndless_ || !size_;
}

void EmitRun::release(size_t slot) {
  for (const auto& run : batch_.copyAt(slot).runs) run->clear();
  batch_.remove(slot);
  host_.living -= static_cast<double>(batch_.actors.size());
  size_--;
}

void EmitRun::clear() {
  while (size_) release(slotAt(size_ - 1));
}

void EmitRun::growRing() {
  size_t room = 4;
  while (static_cast<double>(room) < to_ - from_ + 2) room *= 2;
  std::vector<size_t> ring(room);
  for (size_t turn = 0; turn < size_; turn++) ring[turn] = slotAt(turn);
  ring_ = std::move(ring);
  head_ = 0;
}

Result<> EmitRun::fill() {
  if (const double more = to_ - from_ - static_cast<double>(size_); more != 0) {
    // Past 2^53, an index and the next are one number.
    if (!(host_.living + more * static_cast<double>(batch_.actors.size()) <= limits::COPIES && to_ <= 0x1p53)) {
      return refusal("Emit at " + pathOf(emitter_->emission->action) + ", on " + quote(emitter_->item.actor->id) +
                     ", goes " + pastLimit(limits::COPIES, "copies") + " alive at once");
    }
    if (to_ - from_ > static_cast<double>(ring_.size())) growRing();
    if (!size_) low_ = from_;
    placedAt_ = NOT_A_NUMBER;
    while (low_ > from_ || high() < to_) {
      const bool isEarlier = low_ > from_;
      const Result<size_t> slot = bear(isEarlier ? low_ - 1 : high());
      if (!slot) return slot;
      head_ -= isEarlier;
      low_ -= isEarlier;
      ring_[placeInRing(isEarlier ? 0 : size_)] = slot.value();
      size_++;
    }
  }
  return emitter_->emission->nests ? fillInner() : Result<>();
}

Result<> EmitRun::fillInner() {
  for (size_t turn = 0; turn < size_; turn++) {
    const Batch::Life life = batch_.lifeOf(slotAt(turn));
    const double age = local_ - life.birth;
    for (const auto& run : batch_.copyAt(slotAt(turn)).runs) {
      // Only what has left a copy outlives it.
      const bool hasLeft = run->batch_.isWorld && run->batch_.node->node == batch_.actors[0]->node;
      run->aim(isGone(slotAt(turn)) || (age >= life.end && !hasLeft) ? -1 : age, 0);
      if (Result<> filled = run->fill(); !filled) return filled;
    }
  }
  return {};
}

/// Leaves a copy's numbers in the host's cells. Returns its program if it needs one of its own.
Result<CopyProgramPtr> EmitRun::numbersOf(const CopySeed& seed) {
  if (const CopyProgram* shared = emitter_->program.get()) {
    shared->formulas->run(seed, host_.cells);
    bool fits = true;
    for (const Cell guard : shared->guards) fits = fits && !(host_.cells[guard] < -EPSILON);
    if (fits) return CopyProgramPtr();
  }
  Result<CopyProgramPtr> own = emitter_->compileCopy(seed, count_);
  if (own) own.value()->formulas->run(seed, host_.cells);
  return own;
}

Place EmitRun::birthplaceOf(double birth) {
  if (batch_.isWorld && birth != placedAt_)
    place_ = locator_.placeOf(*emitter_->item.actor, realTime(map_, origin_ + birth));
  placedAt_ = birth;
  return place_;
}

/// Makes a copy, and returns its slot.
Result<size_t> EmitRun::bear(double index) {
  const CopySeed seed(key_, salt_, index);
  const double birth = index != 0 ? index * each_ : 0;
  const Place place = birthplaceOf(birth);
  if (const Result<>& located = host_.budget.outcome; !located) return located.error();
  const Result<CopyProgramPtr> own = numbersOf(seed);
  if (!own) return own.error();
  const CopyProgramPtr& program = own.value() ? own.value() : emitter_->program;
  const double seconds = host_.cells[program->formulas->life()];
  Batch::Life life{birth, least(seconds, host_.cells[program->removal]) - EPSILON};
  // Backwards, a copy appears at the end of its life.
  if (map_ && stop < ENDLESS &&
      least(realTime(map_, origin_ + birth), realTime(map_, origin_ + birth + seconds)) > stop + EPSILON)
    life.birth = -ENDLESS;

  const size_t slot = batch_.add(program, host_.cells, place, life);
  double* pose = batch_.cells.data() + batch_.offsetOf(slot);
  pose[COPY_INDEX] = index;
  pose[COPY_OWNER] = static_cast<double>(owner_);
  host_.living += static_cast<double>(batch_.actors.size());
  if (emitter_->emission->nests) startInner(slot, seed);
  return slot;
}

void EmitRun::startInner(size_t slot, const CopySeed& seed) {
  Copy& copy = batch_.copyAt(slot);
  const CopyProgram& program = *copy.program;
  const Formulas::Cells& cells = host_.cells;
  copy.runs.resize(program.inner.size());
  for (size_t index = 0; index < program.inner.size(); index++) {
    const Emitter* emitter = program.clip.emitters[index].get();
    const CopyProgram::Inner& own = program.inner[index];
    std::unique_ptr<EmitRun>& run = copy.runs[index];
    if (!run || run->emitter_.get() != emitter)
      run = std::make_unique<EmitRun>(host_, std::shared_ptr<const Emitter>(copy.program, emitter), &batch_, copy);
    run->key_ = seed.draw(own.draw, true);
    run->outerSalt_ = seed.salt;
    run->count_ = cells[own.count];
    run->each_ = cells[own.each];
    run->start_ = cells[own.start];
    run->length_ = cells[own.length];
    run->stop = least(emitter->stop, cells[program.removal]);
    run->owner_ = batch_.offsetOf(slot);
  }
}

void EmitRun::show() {
  for (size_t turn = 0; turn < size_; turn++)
    if (!isGone(slotAt(turn))) batch_.show(slotAt(turn), local_);
  if (!emitter_->emission->nests) return;
  for (size_t turn = 0; turn < size_; turn++)
    for (const auto& run : batch_.copyAt(slotAt(turn)).runs) run->show();
}

}  // namespace actionline
