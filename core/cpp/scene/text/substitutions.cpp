#include "substitutions.h"

#include <functional>

namespace actionline::scene {

/// Each of its methods returns how many glyphs it has dealt with, or 0 if it does not apply at that place.
class Substitutions::Pass {
 public:
  Pass(const FontTable& table, Glyphs& glyphs) : table_(table), glyphs_(glyphs), budget_(20000 * glyphs.size()) {}

  size_t applyLookup(size_t index, size_t at, int depth) {
    for (const auto& [type, subtable] : table_.lookup(index)) {
      if (at >= glyphs_.size() || depth > MOST_DEPTH || !spend()) break;
      const size_t done = type == SINGLE                       ? single(subtable, at)
                          : type == LIGATURE                   ? ligature(subtable, at)
                          : type == CONTEXT || type == CHAINED ? contextual(subtable, type == CHAINED, at, depth)
                                                               : 0;
      if (done) return done;
    }
    return 0;
  }

 private:
  static constexpr size_t SINGLE = 1, LIGATURE = 4, CONTEXT = 5, CHAINED = 6;
  static constexpr int MOST_DEPTH = 6;
  enum Side : size_t { BEFORE, INPUT, AFTER };
  /// Whether a glyph is what a rule's word asks for.
  using Matcher = std::function<bool(Side, size_t word, size_t glyph)>;

  /// A damaged table must not hang the game.
  bool spend() { return budget_ && budget_--; }
  size_t coverageAt(size_t subtable, size_t at) const {
    return table_.coverageOf(table_.follow(subtable, 2), glyphs_[at]);
  }

  size_t single(size_t subtable, size_t at) {
    const size_t index = coverageAt(subtable, at);
    if (index == FontTable::NONE) return 0;
    glyphs_[at] = table_.word(subtable) == 1 ? (glyphs_[at] + table_.word(subtable + 4)) & 0xffff
                                             : table_.word(subtable + 6 + 2 * index);
    return 1;
  }

  size_t ligature(size_t subtable, size_t at) {
    const size_t index = coverageAt(subtable, at);
    if (index == FontTable::NONE) return 0;
    const size_t set = table_.follow(subtable, 6 + 2 * index);
    for (size_t each = 0; each < table_.word(set) && spend(); each++) {
      const size_t rule = table_.follow(set, 2 + 2 * each);
      size_t count = 1;
      while (count < table_.word(rule + 2) && at + count < glyphs_.size() &&
             glyphs_[at + count] == table_.word(rule + 2 + 2 * count))
        count++;
      if (count != table_.word(rule + 2)) continue;
      glyphs_[at] = table_.word(rule);
      glyphs_.erase(glyphs_.begin() + static_cast<ptrdiff_t>(at + 1),
                    glyphs_.begin() + static_cast<ptrdiff_t>(at + count));
      return 1;
    }
    return 0;
  }

  /// A subtable's rules name glyphs (format 1), classes (2) or coverage tables (3).
  size_t contextual(size_t subtable, bool isChained, size_t at, int depth) {
    const size_t format = table_.word(subtable);
    const auto classOf = [&](Side side, size_t glyph) {
      return table_.classOf(table_.follow(subtable, isChained ? 4 + 2 * side : 4), glyph);
    };
    const auto matches = [&](Side side, size_t word, size_t glyph) {
      return format == 3 ? table_.coverageOf(subtable + word, glyph) != FontTable::NONE
                         : word == (format == 2 ? classOf(side, glyph) : glyph);
    };
    if (format == 3) return applyRule(subtable + 2, isChained, 0, std::ref(matches), at, depth);
    const size_t covered = coverageAt(subtable, at);
    const size_t sets = format != 2 ? 4 : isChained ? 10 : 6;
    const size_t index = format == 2 ? classOf(INPUT, glyphs_[at]) : covered;
    if (covered == FontTable::NONE || index >= table_.word(subtable + sets)) return 0;
    const size_t set = table_.follow(subtable, sets + 2 + 2 * index);
    for (size_t each = 0; set != subtable && each < table_.word(set) && spend(); each++)
      if (const size_t done = applyRule(table_.follow(set, 2 + 2 * each), isChained, 1, std::ref(matches), at, depth))
        return done;
    return 0;
  }

  /// A rule lists its input from the glyph `first` on.
  size_t applyRule(size_t rule, bool isChained, size_t first, const Matcher& matches, size_t at, int depth) {
    size_t next = rule;
    const auto take = [&] { return table_.word((next += 2) - 2); };
    for (size_t step = 0, count = isChained ? take() : 0; step < count; step++)
      if (step >= at || !matches(BEFORE, take(), glyphs_[at - 1 - step])) return 0;
    const size_t length = take();
    size_t records = isChained ? 0 : take();
    if (!length || at + length > glyphs_.size()) return 0;
    for (size_t step = first; step < length; step++)
      if (!matches(INPUT, take(), glyphs_[at + step])) return 0;
    for (size_t step = 0, count = isChained ? take() : 0; step < count; step++)
      if (at + length + step >= glyphs_.size() || !matches(AFTER, take(), glyphs_[at + length + step])) return 0;
    const size_t before = glyphs_.size();
    for (records = isChained ? take() : records; records && spend(); records--) {
      const size_t place = at + take();
      applyLookup(take(), place, depth + 1);
    }
    return length + glyphs_.size() > before ? length + glyphs_.size() - before : 1;
  }

  const FontTable& table_;
  Glyphs& glyphs_;
  size_t budget_;
};

void Substitutions::apply(Glyphs& glyphs) const {
  Pass pass(table_, glyphs);
  for (const size_t index : lookups_) {
    for (size_t at = 0; at < glyphs.size();) {
      const size_t done = pass.applyLookup(index, at, 0);
      at += done ? done : 1;
    }
  }
}

}  // namespace actionline::scene
