#pragma once

#include "copy.h"

namespace actionline {

/// What a player or an animator tells its particles.
class ParticlesHost : public Locator {
 public:
  /// A property of a template, or of a node inside one, before any action.
  virtual PoseValue restOf(const Actor& actor, const Property& property) = 0;

 protected:
  ~ParticlesHost() = default;
};

/// The numbers of all copies of one template on one node, in one array. Each copy has a slot of it.
class Batch final : public CopyBatch {
 public:
  struct Life {
    /// In its Emit's time.
    double birth;
    /// The age from which it is not shown.
    double end;
    /// Its segments hold between these ages.
    double from = ENDLESS;
    double until = -1;
    size_t segments = 0;
    const double* table = nullptr;
  };

  Batch(ParticlesHost& host, Budget& budget, const Emitter& emitter, const Batch* around);
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;

  /// Its copies could be that Emit's.
  bool suits(const Emitter& emitter) const;
  /// The slot of a new copy, with the numbers that the program's formulas have given.
  size_t add(const CopyProgramPtr& program, const Formulas::Cells& numbers, Place place, Life life);
  void remove(size_t slot) { free_.push_back(slot); }
  /// Works out a copy's pose at its Emit's time, and lists it if it is alive.
  void show(size_t slot, double time);

  size_t offsetOf(size_t slot) const { return slot * (HEADER + rest_.size()) + HEADER; }
  Copy& copyAt(size_t slot) { return copies_[slot]; }
  const Life& lifeOf(size_t slot) const { return lives_[slot]; }

 private:
  static constexpr size_t HEADER = -COPY_OWNER;

  double indexOf(const Text& text);
  double evaluate(Copy& copy, int channel, double age, Onward& onward);
  void refresh(size_t slot, double age);

  Budget& budget_;
  /// It owns some of the actors.
  std::shared_ptr<const Emission> emission_;
  Actor node_;
  /// The template's poses, laid out as a copy's.
  std::vector<double> rest_;
  std::map<Text, double> stringIndexes_;
  // By slot.
  std::deque<Copy> copies_;
  std::vector<Life> lives_;
  /// As many for each slot as a copy has channels.
  std::vector<Segment> segments_;
  size_t channels_;
  std::vector<size_t> free_;
};

}  // namespace actionline
