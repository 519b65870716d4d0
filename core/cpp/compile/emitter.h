#pragma once

#include "../actions/emission.h"
#include "compiled_clip.h"

namespace actionline {

/// An Emit's child, compiled.
struct CopyProgram {
  struct Patch {
    int address;
    Cell cell;
  };

  /// An Emit inside the copy: its times and count, and the number of the draw that is its key.
  struct Inner {
    Cell start;
    Cell length;
    Cell each;
    Cell count;
    int draw;
  };

  struct PlainEvent {
    Timing item;
    Cell start;
  };

  CompiledClip clip;
  std::shared_ptr<const Formulas> formulas;
  /// The age at which a RemoveSelf ends the copy.
  Cell removal = 0;
  /// The cells that go into the table.
  std::vector<Patch> patches;
  /// A copy for which one of these is below 0 has its actions in another order, and is compiled by itself.
  std::vector<Cell> guards;
  /// By channel: its offset among the copy's poses, or -1.
  std::vector<int> places;
  /// For each of the clip's emitters.
  std::vector<Inner> inner;
  /// The clip's timetable of events holds for every copy.
  bool sharesEvents = false;
  /// Otherwise, where none is in a loop or under an ease: when each starts.
  std::optional<std::vector<PlainEvent>> plainEvents;
  /// By signal: a Sound's volume.
  std::map<int, Cell> volumes;
};

using CopyProgramPtr = std::shared_ptr<const CopyProgram>;

/// An Emit in a clip.
struct Emitter {
  Timing item;
  /// The loops, eases and reversals around it, outermost first.
  std::vector<Timing> path;
  std::shared_ptr<const Emission> emission;
  /// When its track is stopped, if ever.
  double stop = ENDLESS;
  /// What its copies share, if they can.
  CopyProgramPtr program{};

  double longestLife() const { return emission->sample->formulas->longest(); }
  /// `count` is the Emit's.
  Result<CopyProgramPtr> compileCopy(const CopySeed& seed, double count) const;
};

/// Null if the copies differ in more than a table's numbers.
CopyProgramPtr sharedProgramOf(const Emission& emission);

}  // namespace actionline
