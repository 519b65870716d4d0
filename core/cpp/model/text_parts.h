#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "letters.h"

namespace actionline {

/// From the largest to the smallest.
enum TextUnit : size_t { LINES, WORDS, LETTERS };

inline constexpr std::string_view TEXT_UNITS[] = {"lines", "words", "letters"};

/// A letter, a word or a line that a Stagger runs on. Its pose counts from its laid-out place.
struct TextPart {
  TextUnit unit;
  /// In the whole text, in reading order.
  size_t index;
  /// Where it lies in what the text says.
  TextRange range;
  std::shared_ptr<const std::u16string> whole;
};

/// By unit: what each part says, if a clip splits the text that way.
using SplitText = std::array<std::optional<std::vector<std::string>>, 3>;

/// A text's lines, but for blank ones. `wraps` are the offsets at which lines begin because the text wraps.
std::vector<TextRange> linesOf(std::u16string_view text, std::vector<size_t> wraps = {});

}  // namespace actionline
