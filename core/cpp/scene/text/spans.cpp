#include "spans.h"

#include <algorithm>

namespace actionline::scene {
namespace {

bool hasDigit(std::u16string_view text) {
  for (const char16_t unit : text)
    if ((unit >= u'0' && unit <= u'9') || (unit >= 0x660 && unit <= 0x669) || (unit >= 0x6f0 && unit <= 0x6f9))
      return true;
  return false;
}

/// The order of a line's pieces from left to right: Unicode's bidirectional algorithm, word by word.
std::vector<size_t> visualOrder(const Letters& pieces, bool isLineFromRight) {
  // Whether each piece counts as right-to-left for the spaces around it. A number goes with the word before it.
  std::vector<std::optional<bool>> sides;
  bool side = isLineFromRight;
  for (const std::u16string_view piece : pieces) {
    if (hasLetter(piece)) side = isRightToLeft(piece);
    sides.push_back(hasLetter(piece) || hasDigit(piece) ? std::optional(side) : std::nullopt);
  }
  const auto nearestSide = [&](size_t at, bool isForward) {
    while (at < sides.size() && !sides[at]) at = isForward ? at + 1 : at - 1;
    return at < sides.size() ? *sides[at] : isLineFromRight;
  };
  std::vector<size_t> order;
  ptrdiff_t runLength = 0;
  for (size_t at = 0; at < pieces.size(); at++) {
    const bool isFromRight = nearestSide(at, false) == nearestSide(at, true) ? nearestSide(at, true) : isLineFromRight;
    // A run against the line's direction is turned round.
    if (isFromRight == isLineFromRight) runLength = 0;
    order.insert(order.end() - runLength, at);
    if (isFromRight != isLineFromRight) runLength++;
  }
  if (isLineFromRight) std::reverse(order.begin(), order.end());
  return order;
}

/// What a span has of a range of the whole text.
TextSpan spanWithin(const TextSpan& outer, TextRange range, size_t index) {
  TextSpan span = outer;
  span.start = std::max(outer.start, range.start);
  const size_t end = std::max(span.start, range.end);
  span.text = outer.text.substr(span.start - outer.start, end - span.start);
  span.index = index;
  return span;
}

/// Goes on from `ranges[index]` through those that begin before a span ends.
std::vector<TextSpan> spansWithin(const TextSpan& outer, const std::vector<TextRange>& ranges, size_t& index) {
  const size_t end = outer.start + outer.text.size();
  std::vector<TextSpan> spans;
  for (; index < ranges.size() && ranges[index].start < end; index++) {
    spans.push_back(spanWithin(outer, ranges[index], index));
    if (ranges[index].end > end) break;
  }
  return spans;
}

void placeWords(std::vector<TextSpan>& words, const TextSpan& line, Typeface face) {
  const std::u16string_view text = line.text;
  // The blanks before the first word, that word, the blanks after it, and so on.
  Letters pieces;
  size_t done = 0;
  for (const TextSpan& word : words) {
    const size_t from = word.start - line.start;
    pieces.push_back(text.substr(done, from - done));
    pieces.push_back(text.substr(from, word.text.size()));
    done = from + word.text.size();
  }
  pieces.push_back(text.substr(done));
  std::vector<size_t> order;
  Letters shown;
  for (const size_t at : visualOrder(pieces, line.isRightToLeft)) {
    if (pieces[at].empty()) continue;
    order.push_back(at);
    shown.push_back(pieces[at]);
  }
  face.letterSpacing = spacingIn(text, face);
  const std::vector<double> offsets = offsetsOf(shown, face, face.letterSpacing);
  for (size_t place = 0; place < order.size(); place++) {
    if (order[place] % 2 == 0) continue;
    words[order[place] / 2].x = line.x + offsets[place];
    words[order[place] / 2].width = widthOf(shown[place], face);
  }
}

void placeLetters(std::vector<TextSpan>& letters, const TextSpan& word, const TextLayout& layout) {
  if (isJoined(word.text)) return;
  Letters texts;
  for (const TextSpan& letter : letters) texts.push_back(letter.text);
  const std::vector<double> offsets = offsetsOf(texts, layout, spacingIn(layout.lines[word.line].text, layout));
  for (size_t at = 0; at < letters.size(); at++) {
    letters[at].x = word.x + offsets[at];
    letters[at].width = widthOf(texts[at], layout);
  }
}

}  // namespace

std::vector<double> offsetsOf(const Letters& pieces, const Typeface& face, double spacing) {
  const auto width = [&face](std::u16string_view text) {
    return face.font->width(text, face.fontSize, face.fontWeight);
  };
  std::vector<double> offsets;
  double x = 0;
  for (size_t at = 0; at < pieces.size(); at++) {
    if (at && !pieces[at - 1].empty()) {
      x += width(std::u16string(pieces[at - 1]).append(pieces[at])) - width(pieces[at]);
      if (spacing != 0) x += spacing * static_cast<double>(graphemesOf(pieces[at - 1]).size());
    }
    offsets.push_back(x);
  }
  return offsets;
}

std::vector<TextSpan> spansOf(const TextLayout& layout, TextUnit unit) {
  std::vector<TextSpan> spans;
  if (unit == LINES) {
    for (const TextSpan& line : layout.lines) {
      if (trimmed(line.text).empty()) continue;
      spans.push_back(line);
      spans.back().index = spans.size() - 1;
    }
    return spans;
  }
  std::vector<TextRange> ranges = wordsOf(layout.text);
  if (unit == LETTERS) ranges = lettersOf(layout.text, ranges);
  size_t index = 0;
  for (const TextSpan& outer : unit == WORDS ? layout.lines : spansOf(layout, WORDS)) {
    std::vector<TextSpan> inner = spansWithin(outer, ranges, index);
    if (unit == WORDS)
      placeWords(inner, outer, layout);
    else
      placeLetters(inner, outer, layout);
    for (TextSpan& span : inner) spans.push_back(std::move(span));
  }
  return spans;
}

}  // namespace actionline::scene
