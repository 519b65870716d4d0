// TTF and OTF fonts, drawn by the engine's FreeType.
#pragma once

#include <functional>

#include "../../model/result.h"
#include "../../scene/text/fonts.h"

namespace actionline::cocos {

using FontPtr = std::shared_ptr<const scene::Font>;

struct FontFile {
  std::string bytes;
  /// Of the files of one font, a text takes the one that is nearest to its weight.
  double weight = 700;
};

/// `fallback` has the letters that it lacks, and `joined` the scripts whose letters change shape by their neighbours.
/// An error's reason goes on from the font's name, and so does what `warn` is told.
Result<FontPtr> loadOutlineFont(std::vector<FontFile> files, FontPtr fallback, FontPtr joined, double reach,
                                const std::function<void(const std::string&)>& warn);

}  // namespace actionline::cocos
