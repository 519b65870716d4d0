// The pair kerning in a font's GPOS table. FreeType reads only the older `kern` table, which most fonts lack.
#pragma once

#include "font_table.h"

namespace actionline::scene {

class Kerning {
 public:
  explicit Kerning(std::string table = {}) : table_(std::move(table), 9), lookups_(table_.lookupsOf({"kern"}, false)) {}

  bool isEmpty() const { return lookups_.empty(); }
  /// What is added to the first glyph's advance, in the font's units.
  int between(size_t first, size_t second) const;

 private:
  size_t valueOf(size_t subtable, size_t first, size_t second) const;

  FontTable table_;
  std::vector<size_t> lookups_;
};

}  // namespace actionline::scene
