// A compiled clip is plain data, which no play changes.
#pragma once

#include "../actions/plan.h"
#include "table.h"
#include "timetable.h"

namespace actionline {

/// One actor's share of a play's buffer.
struct Row {
  const Actor* actor;
  /// Where its pose begins. A property lies at `pose + property.index`.
  int pose = 0;
  /// A bit for each property that the clip drives.
  uint32_t driven = 0;
  /// A channel is one driven property. The row's are those from `firstChannel` up to `endChannel`.
  int firstChannel = 0;
  int endChannel = 0;
};

/// From `from` to `to`, the value depends only on what started in the last `seconds`.
struct Lookback {
  double from;
  double to;
  double seconds;
};

/// Actions that overlap on one property and do not simply add up, so that their starts and ends must be swept.
struct Overlap {
  TimetablePtr timetable;
  double length;
  bool isAdditive;
  std::optional<Lookback> lookback;
  /// How many moments a play may remember.
  size_t momentsKept;
};

/// What parameters and random numbers fill in. Plays that agree on them share these too.
struct Numbers {
  /// Every channel's motion. No entry has the address 0.
  Table table{0};
  Strings strings;
  std::vector<Signal> signals;
  /// The parameters that each Clip action passes, by its variable.
  std::map<int, Params> passed;
};

/// For `finish()` on an endless clip: when all that ends has ended, and the loops that go on.
struct Ends {
  struct Loop {
    double start;
    double period;
  };

  double settled = 0;
  std::vector<Loop> loops;
};

struct CompiledClip {
  CompiledClip() = default;
  CompiledClip(const CompiledClip&) = delete;
  CompiledClip& operator=(const CompiledClip&) = delete;

  /// The index of an actor's row, which it gets when it is first asked for.
  size_t rowOf(const Actor& actor);
  /// The clip's own copy of an ease. Null for none.
  const Ease* keep(const std::optional<EaseCurve>& curve);

  Numbers numbers;
  double duration = 0;
  std::vector<Row> rows;
  std::map<const Actor*, size_t> rowsByActor;
  /// By channel: what it drives, and its place in the table.
  std::vector<Property> properties;
  std::vector<int> addresses;
  /// By channel, where a seek may have to work through it: the block to name if that takes too long.
  std::map<int, const Json*> blocks;
  /// The length of a play's buffer.
  int size = 0;
  /// By the index that the table has. 0 stands for no ease.
  std::vector<const Ease*> eases{nullptr};
  std::map<EaseCurve, Ease> easesByCurve;
  std::vector<Overlap> overlaps;
  TimetablePtr events;
  Ends ends;
  /// The parameters and the hashed seed that it was compiled with.
  Params params;
  uint32_t seed = 0;
  /// The same for the screen, if any of its numbers come from that.
  std::optional<Layout> layout;
  std::vector<Variable> variables;
  /// By a motion's slot: where the table holds its numbers.
  std::vector<std::vector<int>> motionAddresses;
  std::vector<std::shared_ptr<Emitter>> emitters;
  /// The table's entries that hold others, inner ones first. Their gains and shifts follow from the leaves'.
  std::vector<int> composites;
  std::vector<Family> families;
  /// A Stagger runs over the parts of a text, which depend on too much for another play to share them.
  bool splitsTexts = false;
  std::vector<std::shared_ptr<const Actor>> madeActors;
};

inline size_t CompiledClip::rowOf(const Actor& actor) {
  const auto [entry, isNew] = rowsByActor.try_emplace(&actor, rows.size());
  if (isNew) rows.push_back({&actor});
  return entry->second;
}

inline const Ease* CompiledClip::keep(const std::optional<EaseCurve>& curve) {
  if (!curve) return nullptr;
  const auto [entry, isNew] = easesByCurve.try_emplace(*curve, *curve, static_cast<int>(eases.size()));
  if (isNew) eases.push_back(&entry->second);
  return &entry->second;
}

}  // namespace actionline
