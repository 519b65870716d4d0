// Where each line, word and letter of a laid-out text is.
#pragma once

#include "layout.h"

namespace actionline::scene {

/// Where each of some pieces begins when they are set side by side. Measuring in pairs keeps their kerning.
std::vector<double> offsetsOf(const Letters& pieces, const Typeface& face, double spacing);

/// In reading order. Spaces and empty lines are no part.
std::vector<TextSpan> spansOf(const TextLayout& layout, TextUnit unit);

}  // namespace actionline::scene
