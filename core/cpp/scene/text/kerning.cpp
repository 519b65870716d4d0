#include "kerning.h"

namespace actionline::scene {
namespace {

constexpr size_t PAIR_LOOKUP = 2;
constexpr size_t X_ADVANCE = 4;

/// A value record has two bytes for each bit of its format.
size_t recordSize(size_t format) { return format ? 2 * (format & 1) + recordSize(format >> 1) : 0; }

}  // namespace

int Kerning::between(size_t first, size_t second) const {
  int amount = 0;
  for (const size_t index : lookups_) {
    for (const auto& [type, subtable] : table_.lookup(index)) {
      const size_t value = type == PAIR_LOOKUP ? valueOf(subtable, first, second) : FontTable::NONE;
      if (value == FontTable::NONE) continue;
      const size_t format = table_.word(subtable + 4);
      if (format & X_ADVANCE) amount += static_cast<int16_t>(table_.word(value + recordSize(format & (X_ADVANCE - 1))));
      break;
    }
  }
  return amount;
}

/// Where a subtable has the value record of a pair's first glyph.
size_t Kerning::valueOf(size_t subtable, size_t first, size_t second) const {
  const size_t index = table_.coverageOf(table_.follow(subtable, 2), first);
  if (index == FontTable::NONE) return index;
  const size_t size = recordSize(table_.word(subtable + 4)) + recordSize(table_.word(subtable + 6));
  if (table_.word(subtable) == 1) {
    const size_t record = table_.search(table_.follow(subtable, 10 + 2 * index), 2 + size, false, second);
    return record == FontTable::NONE ? record : record + 2;
  }
  const size_t row = table_.classOf(table_.follow(subtable, 8), first);
  const size_t column = table_.classOf(table_.follow(subtable, 10), second);
  const size_t columns = table_.word(subtable + 14);
  return row < table_.word(subtable + 12) && column < columns ? subtable + 16 + size * (row * columns + column)
                                                              : FontTable::NONE;
}

}  // namespace actionline::scene
