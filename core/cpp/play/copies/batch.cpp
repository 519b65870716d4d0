#include "batch.h"

#include <algorithm>

namespace actionline {

Batch::Batch(ParticlesHost& host, Budget& budget, const Emitter& emitter, const Batch* around)
    : budget_(budget),
      emission_(emitter.emission),
      node_(emitter.item.actor->detached()),
      channels_(emission_->channels.size()) {
  node = &node_;
  isWorld = emission_->isWorld;
  outer = around;
  actors = emission_->actors;
  customs = emission_->customs.list();
  width = CUSTOM + customs.size();
  driven.resize(actors.size());
  driven[0] = bitOf(X) | bitOf(Y);
  for (const Actor* actor : actors) {
    for (size_t index = 0; index < width; index++) {
      const Property property = index < CUSTOM ? PROPERTIES[index] : Property{customs[index - CUSTOM]};
      const PoseValue value = host.restOf(*actor, property);
      rest_.push_back(property.kind == PropertyKind::String ? indexOf(value.text) : bounded(value.number));
    }
  }
  // Hiding a template is a natural way to keep it out of sight, and says nothing about its copies.
  rest_[VISIBLE] = 1;
  rest_[REMOVED] = 0;
}

bool Batch::suits(const Emitter& emitter) const {
  const Emission& other = *emitter.emission;
  const auto isSame = [](const Actor* a, const Actor* b) { return a->id == b->id; };
  return node_.id == emitter.item.actor->id && isWorld == other.isWorld && emission_->nests == other.nests &&
         emission_->motions == other.motions && channels_ == other.channels.size() && customs == other.customs.list() &&
         std::equal(actors.begin(), actors.end(), other.actors.begin(), other.actors.end(), isSame);
}

double Batch::indexOf(const Text& text) {
  const auto [entry, isNew] = stringIndexes_.try_emplace(text, static_cast<double>(strings.size()));
  if (isNew) strings.push_back(text);
  return entry->second;
}

size_t Batch::add(const CopyProgramPtr& program, const Formulas::Cells& numbers, Place place, Life life) {
  if (free_.empty()) {
    free_.push_back(copies_.size());
    copies_.emplace_back(*this, rest_, budget_);
    lives_.push_back(life);
    cells.resize(cells.size() + HEADER + rest_.size());
    segments_.resize(segments_.size() + channels_);
    // So that neither grows later, in a frame in which no copy is added.
    free_.reserve(lives_.capacity());
    offsets.reserve(lives_.capacity());
  }
  const size_t slot = free_.back();
  free_.pop_back();
  Copy& copy = copies_[slot];
  if (copy.program != program)
    for (const int cell : program->places)
      if (cell >= 0) driven[static_cast<size_t>(cell) / width] |= bitOf(cell % static_cast<int>(width));
  copy.fill(program, numbers);
  copy.birthplace = place;
  lives_[slot] = life;
  double* pose = cells.data() + offsetOf(slot);
  std::copy(rest_.begin(), rest_.end(), pose);
  std::copy(place.begin(), place.end(), pose);
  return slot;
}

double Batch::evaluate(Copy& copy, int channel, double age, Onward& onward) {
  const double value = copy.valueAt(channel, age, onward);
  if (copy.propertyAt(channel).kind != PropertyKind::String) return value;
  return value < 0 ? -1 - value : indexOf(stringAt(copy.clip().numbers.strings, value));
}

/// Evaluates a copy from its table, and notes a segment for each of its values that is moving.
void Batch::refresh(size_t slot, double age) {
  Copy& copy = copies_[slot];
  const std::vector<int>& places = copy.program->places;
  double* pose = cells.data() + offsetOf(slot);
  Segment* first = segments_.data() + slot * channels_;
  SegmentWriter writer(first);
  double until = ENDLESS;
  for (int channel = 0; channel < static_cast<int>(places.size()); channel++) {
    const int cell = places[static_cast<size_t>(channel)];
    if (cell < 0) continue;
    Onward onward;
    pose[cell] = evaluate(copy, channel, age, onward);
    until = least(until, onward.until);
    if (onward.leaf == Onward::AT_REST) continue;
    // A copy that was compiled by itself may drive more than a typical one.
    if (writer.end() == first + channels_)
      until = -1;
    else if (copy.propertyAt(channel).kind == PropertyKind::String)
      writer.add(Segment::everyFrame(cell, channel));
    else
      writer.add(copy.segmentOf(onward, cell, channel));
  }
  Life& life = lives_[slot];
  life.table = copy.table();
  life.from = age + 2 * EPSILON;
  life.until = budget_.isSpent() ? -1 : until - 2 * EPSILON;
  life.segments = static_cast<size_t>(writer.end() - first);
}

void Batch::show(size_t slot, double time) {
  const Life& life = lives_[slot];
  if (time - life.birth >= life.end) return;
  const double age = most(0, time - life.birth);
  double* pose = cells.data() + offsetOf(slot);
  pose[COPY_AGE] = age;
  if (age > life.from && age < life.until) {
    const Segment* first = segments_.data() + slot * channels_;
    playSegments(first, first + life.segments, age, pose, [&](const Segment& segment, double u) {
      Onward unused;
      return segment.curve < 0 ? evaluate(copies_[slot], -1 - segment.curve, age, unused)
                               : segment.alongCurve(life.table, u);
    });
  } else {
    refresh(slot, age);
  }
  if (pose[REMOVED] == 0) offsets.push_back(offsetOf(slot));
}

}  // namespace actionline
