// The table is one list of numbers. An entry is a leaf, or a composite that holds other entries by their address.
// docs/pipeline.md works through an example.
#pragma once

#include <vector>

#include "../actions/motion.h"

namespace actionline {

using Table = std::vector<double>;

/// The cells of an entry.
namespace cell {
/// A curve for a leaf, or one of the composites below; and any flags.
constexpr int KIND = 0;
/// In seconds. For a SERIES it is one lap's, as its gain and shift are.
constexpr int LENGTH = 1;
/// An index into the clip's eases. A SERIES has its laps here, and an OVERLAP an index into the clip's overlaps.
constexpr int DETAIL = 2;
/// It takes its start value v to GAIN * v + SHIFT. A leaf's other numbers follow.
constexpr int GAIN = 3;
constexpr int SHIFT = 4;
constexpr int NUMBERS = 5;
/// A composite goes on with how many children it has, their start times, and then three cells for each.
constexpr int COUNT = 5;
constexpr int STARTS = 6;

constexpr int CHILD = 0;
/// The child starts from FROM_GAIN * v + FROM_SHIFT, where v is the value at the start of the lap.
constexpr int FROM_GAIN = 1;
constexpr int FROM_SHIFT = 2;
constexpr int PER_CHILD = 3;
}  // namespace cell

/// Children that do not overlap, in time order, for some number of laps.
constexpr int SERIES = 16;
/// Its child sees eased time, time running backwards, or time that stops.
constexpr int EASED = 17;
constexpr int REVERSED = 18;
constexpr int STOPPED = 19;
/// The first child, plus what each of the others does to the same start value.
constexpr int SUM = 20;
constexpr int OVERLAP = 21;
constexpr int KIND_BITS = 31;

/// Its end is not gain * start + shift, because something in it wraps an angle or follows a node.
constexpr int WRAPS = 32;
/// Its gain and shift take work to find, which is put off until a time after its end is asked for.
constexpr int UNMEASURED = 64;
/// An irregular SERIES ends with one more cell: where a play remembers the start values that it has worked out.
constexpr int IRREGULAR = WRAPS | UNMEASURED;
/// A leaf runs on when an ease around it goes below 0, or past 1.
constexpr int UNDERSHOOTS = 128;
constexpr int OVERSHOOTS = 256;
/// Played backwards, a Blink stops at its start, so that is where it gives the value back.
constexpr int RESTORES_AT_START = 512;

/// A cell that holds a kind, a count or an address.
constexpr int asInt(double number) { return static_cast<int>(number); }

inline int flagsOf(const double* entry) { return asInt(entry[cell::KIND]); }
inline double lapsOf(const double* entry) { return (flagsOf(entry) & KIND_BITS) == SERIES ? entry[cell::DETAIL] : 1; }
inline double lengthOf(const double* entry) { return entry[cell::LENGTH] * lapsOf(entry); }

/// The three cells of a composite's child.
template <class Number>
Number* childCells(Number* entry, int index) {
  return entry + cell::STARTS + asInt(entry[cell::COUNT]) + index * cell::PER_CHILD;
}

inline int childOf(const double* entry, int index) { return asInt(childCells(entry, index)[cell::CHILD]); }

void writeMotion(double* leaf, const Motion& motion);

/// Works out a composite's gain and shift, and what each child starts from, given its children's.
void compose(double* table, int address);

}  // namespace actionline
