// Where a text may be cut: into letters, words and lines. It goes by the same ranges of code points as the TypeScript
// runtime, and not by a Unicode library, so that both cut a text alike.
#pragma once

#include <string_view>
#include <vector>

namespace actionline {

/// A stretch of a text, in UTF-16 units.
struct TextRange {
  size_t start;
  size_t end;
};

using Letters = std::vector<std::u16string_view>;

/// Each is a line's end, a flag, or a sign with its marks and the emoji that are joined to it.
Letters graphemesOf(std::u16string_view text);

/// The code point that begins at an offset.
char32_t codeAt(std::u16string_view text, size_t offset);

/// What JavaScript counts as white space.
bool isSpace(char32_t code);
/// Spaces, line ends, and the marks that only steer wrapping and direction.
bool isBlank(std::u16string_view letter);
/// It has a letter of any script, as against digits, punctuation and symbols.
bool hasLetter(std::u16string_view text);
bool isRightToLeft(std::u16string_view text);
/// Some of its letters change shape or order by their neighbours, so they cannot be drawn one by one.
bool isJoined(std::u16string_view text);
/// It has Thai, Lao, Myanmar, Khmer, kana or Han, whose words only a dictionary can tell apart.
bool needsDictionary(std::u16string_view text);

/// Whether a line may begin at `letters[at]`, which is not the first.
bool canBreakAt(const Letters& letters, size_t at);

/// A text's words, without the spaces. `starts` are the offsets at which a dictionary says that words begin, or null.
std::vector<TextRange> wordsOf(std::u16string_view text, const std::vector<size_t>* starts = nullptr);
/// The letters of those words. A word of a joined script counts as one letter.
std::vector<TextRange> lettersOf(std::u16string_view text, const std::vector<TextRange>& words);

}  // namespace actionline
