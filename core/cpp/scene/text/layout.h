// Where a text's lines go. Offsets count UTF-16 units.
#pragma once

#include "../look.h"
#include "fonts.h"

namespace actionline::scene {

struct TextStyle {
  double fontSize;
  double fontWeight;
  double letterSpacing;
  double lineHeight;
  /// The shares of the spare room that lie to the left of the lines, and above them.
  Point align;
  bool wraps;
  /// The font size itself, if the text may not shrink.
  double minFontSize;
  /// The box. A side that is left out follows the text.
  std::optional<double> width;
  std::optional<double> height;
  /// A paragraph that begins in Arabic or Hebrew runs from the right. In version 1 none did.
  bool followsScript;
};

/// A line, a word or a letter. Its box counts from the top left of the text's, with y down.
struct TextSpan {
  std::u16string text;
  /// Where it begins in the whole text.
  size_t start = 0;
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
  bool isRightToLeft = false;
  size_t line = 0;
  /// Which part it is, in reading order. Two spans share one where a word was broken over lines.
  size_t index = 0;
};

struct TextLayout : Typeface {
  std::u16string text;
  TextStyle style{};
  double width = 0;
  double height = 0;
  /// One at least.
  std::vector<TextSpan> lines;
  /// The size of the lines alone.
  double textWidth = 0;
  double textHeight = 0;
  /// It stays inside its box, with no word cut between two letters.
  bool fits = true;
};

TextStyle textStyleOf(const Look& look, const FullPose& pose, bool isTranslated);

/// Spacing would tear the letters of a joined script apart.
double spacingIn(std::u16string_view text, const Typeface& face);
double widthOf(std::u16string_view text, const Typeface& face);
std::u16string_view trimmed(std::u16string_view text);

/// Shrinking goes a whole pixel at a time, to the largest size at which the text fits with no word cut.
TextLayout layoutText(std::u16string text, const TextStyle& style, const Font& font);

}  // namespace actionline::scene
