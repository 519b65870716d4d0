#include "letters.h"

#include <algorithm>

#include "span.h"

namespace actionline {
namespace {

struct CodeRange {
  char32_t first;
  char32_t last;
};

// clang-format off
/// What belongs to the sign before it.
constexpr CodeRange MARKS[] = {
    // A soft hyphen, and accents.
    {0xad, 0xad}, {0x300, 0x36f}, {0x483, 0x489}, {0x1ab0, 0x1aff}, {0x1dc0, 0x1dff}, {0x20d0, 0x20ff}, {0xfe20, 0xfe2f},
    // Hebrew and Arabic.
    {0x591, 0x5bd}, {0x5bf, 0x5bf}, {0x5c1, 0x5c2}, {0x5c7, 0x5c7},
    {0x610, 0x61a}, {0x64b, 0x65f}, {0x670, 0x670}, {0x6d6, 0x6ed}, {0x200c, 0x200c},
    // The scripts of India and Sri Lanka.
    {0x900, 0x903}, {0x93a, 0x957}, {0x981, 0x983}, {0x9bc, 0x9d7}, {0xa01, 0xa03}, {0xa3c, 0xa51}, {0xa70, 0xa71},
    {0xa81, 0xa83}, {0xabc, 0xacd}, {0xb01, 0xb03}, {0xb3c, 0xb57}, {0xbbe, 0xbd7}, {0xc00, 0xc04}, {0xc3c, 0xc56},
    {0xc81, 0xc83}, {0xcbc, 0xcd6}, {0xd00, 0xd03}, {0xd3b, 0xd57}, {0xd81, 0xd83}, {0xdca, 0xddf},
    // Thai, Lao, Tibetan, Myanmar and Khmer.
    {0xe31, 0xe31}, {0xe33, 0xe3a}, {0xe47, 0xe4e}, {0xeb1, 0xeb1}, {0xeb3, 0xebc}, {0xec8, 0xece},
    {0xf71, 0xfbc}, {0x102b, 0x103e}, {0x17b4, 0x17d3},
    // Hangul's parts, tone marks, and the voicing of kana.
    {0x1160, 0x11ff}, {0x302a, 0x302f}, {0x3099, 0x309a}, {0xff9e, 0xff9f},
    // An emoji's variants.
    {0xfe00, 0xfe0f}, {0x1f3fb, 0x1f3ff}, {0xe0020, 0xe01ef},
};
constexpr CodeRange ALPHABETS[] = {
    {'A', 'Z'}, {'a', 'z'}, {0xc0, 0xd6}, {0xd8, 0xf6}, {0xf8, 0x65f}, {0x66e, 0x6ef}, {0x6fa, 0x1fff},
    {0x3040, 0xd7ff}, {0xf900, 0xfdff}, {0xfe70, 0xfefc},
};
// clang-format on
constexpr CodeRange FLAG_HALVES[] = {{0x1f1e6, 0x1f1ff}};
constexpr CodeRange EMOJI[] = {{0x2190, 0x2bff}, {0x1f000, 0x1faff}};
constexpr CodeRange RIGHT_TO_LEFT[] = {
    {0x590, 0x65f}, {0x66e, 0x6ef}, {0x6fa, 0x8ff}, {0xfb1d, 0xfdff}, {0xfe70, 0xfefc}};
/// The scripts of India and Sri Lanka, Tibetan, Myanmar, Khmer and Mongolian.
constexpr CodeRange SHAPED[] = {{0x900, 0xdff}, {0xf00, 0x109f}, {0x1780, 0x18af}};
/// Chinese and Japanese, which may break between any two signs. Korean breaks at its spaces.
constexpr CodeRange WIDE[] = {{0x2e80, 0x312f}, {0x3190, 0x9fff}, {0xf900, 0xfaff},
                              {0xfe30, 0xfe4f}, {0xff00, 0xff9f}, {0x20000, 0x3ffff}};
constexpr CodeRange THAI_LIKE[] = {{0xe00, 0xeff}, {0x1000, 0x109f}, {0x1780, 0x17ff}};
constexpr CodeRange KANA_OR_HAN[] = {{0x3040, 0x30ff}, {0x3400, 0x9fff}};
constexpr CodeRange SMALL_KANA[] = {{0x31f0, 0x31ff}, {0xff67, 0xff70}};

constexpr char16_t JOINER = 0x200d;
constexpr char16_t SOFT_HYPHEN = 0xad;
constexpr std::u16string_view GLUE = u"\u00a0\u2007\u2011\u202f\u2060\ufeff";
constexpr std::u16string_view NO_START =
    u"!%),.:;?]}»’”…‥°‰℃、。，．・：；？！‼⁇⁈⁉）〕］｝〉》」』】〙〗〟｠｡｣､％～〜゠ー々〻ゝゞヽヾ"
    u"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ";
constexpr std::u16string_view NO_END = u"([{«‘“$£¥（〔［｛〈《「『【〘〖〝｟｢＄￡￥＃";

bool isIn(Span<CodeRange> ranges, char32_t code) {
  return std::any_of(ranges.begin(), ranges.end(),
                     [code](CodeRange range) { return code >= range.first && code <= range.last; });
}

bool hasAny(Span<CodeRange> ranges, std::u16string_view text) {
  return std::any_of(text.begin(), text.end(), [ranges](char16_t unit) { return isIn(ranges, unit); });
}

bool startsWithOneOf(std::u16string_view signs, std::u16string_view letter) {
  return signs.find(letter[0]) != signs.npos;
}

size_t graphemeEnd(std::u16string_view text, size_t at) {
  const auto skip = [&](Span<CodeRange> ranges) {
    const char32_t code = codeAt(text, at);
    if (!isIn(ranges, code)) return false;
    at += code > 0xffff ? 2 : 1;
    return true;
  };
  if (text[at] == u'\n') return at + 1;
  if (text.substr(at, 2) == u"\r\n") return at + 2;
  const char32_t first = codeAt(text, at);
  at += first > 0xffff ? 2 : 1;
  if (isIn(FLAG_HALVES, first) && skip(FLAG_HALVES)) return at;
  for (;;) {
    if (skip(MARKS)) continue;
    if (codeAt(text, at) != JOINER) return at;
    at++;
    skip(EMOJI);
  }
}

/// Chinese and Japanese have no spaces, so a word ends wherever a line may.
bool isWideBreak(std::u16string_view before, std::u16string_view after) {
  return (isIn(WIDE, codeAt(before, 0)) || isIn(WIDE, codeAt(after, 0))) && !startsWithOneOf(NO_START, after) &&
         !isIn(SMALL_KANA, after[0]) && !startsWithOneOf(NO_END, before);
}

}  // namespace

char32_t codeAt(std::u16string_view text, size_t offset) {
  if (offset >= text.size()) return 0;
  const bool isPair =
      (text[offset] & 0xfc00) == 0xd800 && offset + 1 < text.size() && (text[offset + 1] & 0xfc00) == 0xdc00;
  return isPair ? ((text[offset] - 0xd7c0u) << 10) + (text[offset + 1] & 0x3ffu) : text[offset];
}

Letters graphemesOf(std::u16string_view text) {
  Letters letters;
  for (size_t at = 0; at < text.size(); at += letters.back().size())
    letters.push_back(text.substr(at, graphemeEnd(text, at) - at));
  return letters;
}

bool isSpace(char32_t code) {
  constexpr std::u32string_view OTHERS = U" \t\n\v\f\r\u00a0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff";
  return (code >= 0x2000 && code <= 0x200a) || OTHERS.find(code) != OTHERS.npos;
}

bool isBlank(std::u16string_view letter) {
  constexpr std::u16string_view STEERING = u"\u200b\u200e\u200f\u2060";
  const auto isUnseen = [&](char16_t unit) { return isSpace(unit) || STEERING.find(unit) != STEERING.npos; };
  return !letter.empty() && std::all_of(letter.begin(), letter.end(), isUnseen);
}

bool hasLetter(std::u16string_view text) { return hasAny(ALPHABETS, text); }

bool isRightToLeft(std::u16string_view text) { return hasAny(RIGHT_TO_LEFT, text); }

bool isJoined(std::u16string_view text) { return isRightToLeft(text) || hasAny(SHAPED, text); }

bool needsDictionary(std::u16string_view text) { return hasAny(THAI_LIKE, text) || hasAny(KANA_OR_HAN, text); }

bool canBreakAt(const Letters& letters, size_t at) {
  const std::u16string_view earlier = at > 1 ? letters[at - 2] : u"";
  const std::u16string_view before = letters[at - 1];
  const std::u16string_view after = letters[at];
  if (isBlank(after) || startsWithOneOf(GLUE, before)) return false;
  // French sets a space inside « », and before ! ? : ; and %.
  if (isBlank(before)) return earlier != u"«" && !startsWithOneOf(u"!?:;%»", after);
  if (startsWithOneOf(GLUE, after)) return false;
  if (before.back() == SOFT_HYPHEN) return true;
  return isWideBreak(before, after) || (startsWithOneOf(u"-‐–—", before) && hasLetter(earlier) && hasLetter(after));
}

std::vector<TextRange> wordsOf(std::u16string_view text, const std::vector<size_t>* starts) {
  std::vector<TextRange> words;
  std::u16string_view before = u" ";
  size_t at = 0;
  for (const std::u16string_view letter : graphemesOf(text)) {
    if (!isBlank(letter)) {
      const bool mayBreak =
          isWideBreak(before, letter) || (starts && hasAny(THAI_LIKE, before) && hasAny(THAI_LIKE, letter));
      if (isBlank(before) || (mayBreak && (!starts || std::binary_search(starts->begin(), starts->end(), at))))
        words.push_back({at, at});
      words.back().end = at + letter.size();
    }
    at += letter.size();
    before = letter;
  }
  return words;
}

std::vector<TextRange> lettersOf(std::u16string_view text, const std::vector<TextRange>& words) {
  std::vector<TextRange> ranges;
  for (const TextRange word : words) {
    const std::u16string_view own = text.substr(word.start, word.end - word.start);
    size_t at = word.start;
    for (const std::u16string_view letter : isJoined(own) ? Letters{own} : graphemesOf(own)) {
      ranges.push_back({at, at + letter.size()});
      at += letter.size();
    }
  }
  return ranges;
}

}  // namespace actionline
