// What OpenType's GSUB and GPOS tables have in common. Neither engine's FreeType reads them, and neither has HarfBuzz.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace actionline::scene {

/// Any bytes will do. What lies outside them reads as 0. Places count from the table's start.
class FontTable {
 public:
  static constexpr size_t NONE = SIZE_MAX;

  struct Subtable {
    size_t type;
    size_t at;
  };
  using Lookup = std::vector<Subtable>;

  /// `extension` is the type of the lookups that only point to others.
  FontTable(std::string bytes, size_t extension);

  /// The indices of the lookups of some features, in order. With `isLatin`, only those for Latin in no particular
  /// language.
  std::vector<size_t> lookupsOf(std::initializer_list<const char*> features, bool isLatin) const;
  const Lookup& lookup(size_t index) const { return lookups_[index < lookups_.size() ? index : lookups_.size() - 1]; }

  size_t word(size_t at) const;
  /// Where an offset leads that counts from `base`, and lies `field` bytes after it.
  size_t follow(size_t base, size_t field) const { return base + word(base + field); }
  /// Where the record of a glyph, or of the range that has it, lies in a sorted list that begins with its length.
  size_t search(size_t list, size_t step, bool hasRanges, size_t glyph) const;
  /// A glyph's index in a coverage table, or NONE.
  size_t coverageOf(size_t table, size_t glyph) const;
  size_t classOf(size_t table, size_t glyph) const;

 private:
  bool hasTag(size_t at, const char* tag) const { return at <= bytes_.size() && bytes_.compare(at, 4, tag) == 0; }

  std::string bytes_;
  /// The last is empty, and stands for any that the table lacks.
  std::vector<Lookup> lookups_;
};

}  // namespace actionline::scene
