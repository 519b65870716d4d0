// The ligatures and contextual forms in a font's GSUB table, which a browser applies unasked. Inter, for one, raises
// the sign of "+100" to the height of its digits.
#pragma once

#include "font_table.h"

namespace actionline::scene {

class Substitutions {
 public:
  using Glyphs = std::vector<size_t>;

  explicit Substitutions(std::string table = {})
      : table_(std::move(table), 7), lookups_(table_.lookupsOf({"ccmp", "rlig", "liga", "clig", "calt"}, true)) {}

  void apply(Glyphs& glyphs) const;

 private:
  class Pass;

  FontTable table_;
  std::vector<size_t> lookups_;
};

}  // namespace actionline::scene
