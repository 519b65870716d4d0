#pragma once

#include "../../model/fault.h"
#include "../../scene/bitmap.h"
#include "load.h"

namespace actionline::cocos {

/// What to tell someone whose export has what the engine cannot read.
constexpr std::string_view NATIVE_EXPORT = "export it as a folder, with \"For cocos2d-x or Axmol\" ticked";

// An error's reason goes on from the name of what was asked for.

Result<std::string> readFile(const std::string& path);

/// Where a linked asset is. Empty for an embedded one.
std::string pathOfAsset(const LoadedExport& loaded, const Json& asset);
Result<std::string> bytesOf(const LoadedExport& loaded, const Json& asset);
/// `isPremultiplied`: the file's colours are already multiplied by their alpha.
Result<scene::Bitmap> imageOf(const LoadedExport& loaded, const Json& asset, bool isPremultiplied = false);

/// Gives `loaded.pictures` the frames of every image.
Result<> loadSheets(LoadedExport& loaded);
/// One that fails is left out with a warning, and its texts fall back.
void loadFonts(LoadedExport& loaded);

}  // namespace actionline::cocos
