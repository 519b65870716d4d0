#include "font_table.h"

#include <set>

namespace actionline::scene {

// Lists may overlap, so a damaged table could name billions of entries. A sound one has two bytes for each.
FontTable::FontTable(std::string bytes, size_t extension) : bytes_(std::move(bytes)) {
  const size_t list = word(8);
  size_t budget = bytes_.size();
  lookups_.resize(word(list) + 1);
  for (size_t index = 0; index < word(list); index++) {
    const size_t own = follow(list, 2 + 2 * index);
    for (size_t at = 0; at < word(own + 4) && budget; at++, budget--) {
      const size_t subtable = follow(own, 6 + 2 * at);
      const size_t pointed = subtable + (word(subtable + 4) << 16) + word(subtable + 6);
      lookups_[index].push_back(word(own) == extension ? Subtable{word(subtable + 2), pointed}
                                                       : Subtable{word(own), subtable});
    }
  }
}

std::vector<size_t> FontTable::lookupsOf(std::initializer_list<const char*> features, bool isLatin) const {
  const size_t scripts = word(4);
  const size_t list = word(6);
  size_t language = NONE;
  for (size_t index = 0; isLatin && index < word(scripts); index++) {
    const size_t record = scripts + 2 + 6 * index;
    if (hasTag(record, "latn") || (hasTag(record, "DFLT") && language == NONE))
      language = follow(scripts + word(record + 4), 0);
  }
  size_t budget = bytes_.size();
  std::set<size_t> used;
  for (size_t index = 0; index < word(language == NONE ? list : language + 4); index++) {
    const size_t record = list + 2 + 6 * (language == NONE ? index : word(language + 6 + 2 * index));
    const size_t feature = list + word(record + 4);
    for (const char* tag : features)
      for (size_t at = 0; hasTag(record, tag) && at < word(feature + 2) && budget; at++, budget--)
        used.insert(word(feature + 4 + 2 * at));
  }
  return {used.begin(), used.end()};
}

size_t FontTable::word(size_t at) const {
  if (at >= bytes_.size() || at + 1 == bytes_.size()) return 0;
  return size_t{static_cast<uint8_t>(bytes_[at])} << 8 | static_cast<uint8_t>(bytes_[at + 1]);
}

size_t FontTable::search(size_t list, size_t step, bool hasRanges, size_t glyph) const {
  for (size_t low = 0, high = word(list); low < high;) {
    const size_t middle = (low + high) / 2;
    const size_t record = list + 2 + step * middle;
    if (glyph < word(record))
      high = middle;
    else if (glyph > word(record + (hasRanges ? 2 : 0)))
      low = middle + 1;
    else
      return record;
  }
  return NONE;
}

size_t FontTable::coverageOf(size_t table, size_t glyph) const {
  const bool hasRanges = word(table) == 2;
  const size_t record = search(table + 2, hasRanges ? 6 : 2, hasRanges, glyph);
  return record == NONE ? NONE : hasRanges ? word(record + 4) + glyph - word(record) : (record - table - 4) / 2;
}

size_t FontTable::classOf(size_t table, size_t glyph) const {
  if (word(table) == 1) {
    const size_t index = glyph - word(table + 2);
    return index < word(table + 4) ? word(table + 6 + 2 * index) : 0;
  }
  const size_t record = search(table + 2, 6, true, glyph);
  return record == NONE ? 0 : word(record + 4);
}

}  // namespace actionline::scene
