#include "layer.h"

#include <utility>

namespace actionline {

/// 1 - SineInOut
double Layer::weightAt(double elapsed) const {
  return elapsed > 0 ? 0.5 + 0.5 * std::cos(HALF_TURN * elapsed / mix) : 1;
}

void Layer::advance() {
  if (mix == 0) return;
  const double elapsed = host_.stopwatch.time() - start;
  if (elapsed < mix - EPSILON) {
    weight_ = weightAt(elapsed);
    return;
  }
  mix = weight_ = 0;
  if (leftovers_.empty()) return;
  toRest(leftovers_);
  leftovers_.clear();
  host_.poses.hasReleased = true;
}

void Layer::reset() {
  if (clip) toRest(clip->entries);
  toRest(leftovers_);
}

void Layer::toRest(const Entries& entries) {
  std::vector<double>& cells = host_.poses.cells;
  for (const MixEntry& entry : entries) cells[entry.cell] = cells[entry.cell + Poses::REST];
}

void Layer::drive() {
  if (clip)
    for (const MixEntry& entry : clip->entries) host_.poses.drive(entry.cell);
  for (const MixEntry& entry : leftovers_) host_.poses.drive(entry.cell);
}

void Layer::apply(std::vector<double>& into, bool adds) {
  if (clip) {
    host_.note(clip->evaluate(host_.stopwatch.time() - start));
    blend(clip->entries, into, adds);
  }
  blend(leftovers_, into, adds);
}

double Layer::positionAt(double time, const Actor& actor, size_t cell, double below) const {
  const double rest = host_.poses.cells[cell + Poses::REST];
  const double elapsed = most(0, time - start);
  const int channel = clip ? clip->instance.channelOf(actor, host_.poses.propertyAt(cell).name) : -1;
  double own = isAdditive ? rest : below;
  double gap = 0;
  for (const MixEntry& entry : leftovers_)
    if (entry.cell == cell) gap = entry.gap;
  if (channel >= 0) {
    own = clip->instance.valueAt(channel,
                                 clip->period != 0 ? timeInLap(elapsed, clip->period) : least(elapsed, clip->length));
    gap = clip->entries[static_cast<size_t>(channel)].gap;
  }
  if (elapsed < mix - EPSILON) own += gap * weightAt(elapsed);
  return isAdditive ? below + (own - rest) : own;
}

void Layer::blend(const Entries& entries, std::vector<double>& into, bool adds) {
  const double* cells = host_.poses.cells.data();
  for (const MixEntry& entry : entries) {
    if (entry.isChoice()) {
      into[entry.cell] = choose(entry, adds);
      continue;
    }
    const Property& property = *entry.property;
    const double rest = cells[entry.cell + Poses::REST];
    const double below = cells[entry.cell + under_];
    double value = property.clamped(entry.source ? *entry.source : isAdditive ? rest : below) + entry.gap * weight_;
    if (adds) value = property.multiplies() && rest != 0 ? below * (value / rest) : below + (value - rest);
    into[entry.cell] = adds == isAdditive ? property.clamped(value) : value;
  }
}

/// A flag, a frame or a text has no difference to add, so an additive layer shows one only where it is not at rest.
double Layer::choose(const MixEntry& entry, bool adds) {
  Poses& poses = host_.poses;
  const double rest = poses.cells[entry.cell + Poses::REST];
  double value = std::trunc(*entry.source);
  if (entry.property->kind == PropertyKind::String) {
    const Text& text = stringAt(clip->instance.strings, value);
    value = text == stringAt(poses.strings, rest) ? rest : rest + 1;
    if (value != rest) poses.strings[static_cast<size_t>(value)] = text;
  }
  return adds && value == rest ? poses.cells[entry.cell + under_] : value;
}

void Layer::switchTo(std::shared_ptr<LayerClip> next, bool willAdd, bool isFromCurrent, double seconds) {
  host_.shown.resize(host_.poses.cells.size(), NOT_A_NUMBER);
  apply(host_.shown, isAdditive && !willAdd);
  if (willAdd && !isAdditive) {
    if (clip) makeOwn(clip->entries);
    makeOwn(leftovers_);
  }
  const std::shared_ptr<LayerClip> old = std::exchange(clip, std::move(next));
  const Entries older = std::exchange(leftovers_, {});
  isAdditive = willAdd;
  start = host_.stopwatch.time();
  mix = seconds > EPSILON ? seconds : 0;
  weight_ = mix != 0 ? 1 : 0;
  if (clip) begin(isFromCurrent);
  keepLeftovers(older);
  if (old) keepLeftovers(old->entries);
}

/// Turns what an overriding layer showed into the values with which an additive one would show the same.
void Layer::makeOwn(const Entries& entries) {
  for (const MixEntry& entry : entries) {
    const double below = host_.poses.cells[entry.cell];
    const double rest = host_.poses.cells[entry.cell + Poses::REST];
    double& shown = host_.shown[entry.cell];
    if (entry.property->multiplies() && rest != 0)
      shown = below != 0 ? rest * shown / below : rest;
    else if (!entry.isChoice())
      shown = rest + (shown - below);
  }
}

/// Gives the clip its starting pose and its gaps.
void Layer::begin(bool isFromCurrent) {
  Poses& poses = host_.poses;
  for (size_t channel = 0; channel < clip->entries.size(); channel++) {
    MixEntry& entry = clip->entries[channel];
    const double rest = poses.cells[entry.cell + Poses::REST];
    double& shown = host_.shown[entry.cell];
    if (std::isnan(shown)) shown = isAdditive ? rest : poses.cells[entry.cell];
    if (isFromCurrent) poses.readUndriven(entry.cell, shown);
    const double value = isFromCurrent ? shown : rest;
    clip->setStart(channel, value, poses.strings);
    entry.offset = value - rest;
    poses.drive(entry.cell);
  }
  host_.note(clip->evaluate(0));
  for (MixEntry& entry : clip->entries) takeGap(entry, entry.property->clamped(*entry.source));
}

void Layer::takeGap(MixEntry& entry, double withoutGap) {
  const double shown = std::exchange(host_.shown[entry.cell], NOT_A_NUMBER);
  const double gap = entry.hasGap() ? shown - withoutGap : 0;
  entry.gap = entry.property->index == ROTATION && std::abs(gap) > 180 ? gap - 360 * roundHalfUp(gap / 360) : gap;
}

/// Keeps those of the entries that the new clip does not drive, for as long as the mix.
void Layer::keepLeftovers(const Entries& entries) {
  for (const MixEntry& entry : entries) {
    if (std::isnan(host_.shown[entry.cell])) continue;
    MixEntry leftover{entry.cell, entry.property, nullptr};
    takeGap(leftover, host_.poses.cells[entry.cell + (isAdditive ? Poses::REST : 0)]);
    if (mix != 0 && leftover.gap != 0)
      leftovers_.push_back(leftover);
    else
      host_.poses.hasReleased = true;
  }
}

}  // namespace actionline
