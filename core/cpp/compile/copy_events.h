// An Emit stands in a timetable as one item. A search that reaches it looks into those copies that live at its times.
#pragma once

#include <tuple>

#include "emitter.h"

namespace actionline {

/// An event of a copy.
struct CopyEvent {
  double index;
  Signal signal;
  const Actor* target;
  /// What owns the target, if the clip that is played does not.
  CopyProgramPtr program;
};

/// What the searches of one play keep of its copies.
class CopyEvents {
 public:
  /// Adds to a search the events of the copies of one run of an Emit.
  void search(Search& outer, const Occurrence& run);

  /// Why a copy could not be compiled. The search has then given up.
  Result<> outcome;

 private:
  struct Run;
  struct OneCopy;

  void visit(Run& run, double low, double high);
  void visitCopy(Run& run, double index);
  CopyProgramPtr programFor(const Emitter& emitter, const CopySeed& seed);

  /// Copies that were compiled by themselves, by their Emit, index and salt.
  std::map<std::tuple<const Emitter*, double, uint32_t>, CopyProgramPtr> compiled_;
  /// By how many copies lie around the one being searched.
  std::deque<Formulas::Cells> cells_;
  size_t depth_ = 0;
};

}  // namespace actionline
