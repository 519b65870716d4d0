#include "../../scene/text/glyphs.h"
#include "asset_files.h"
#include "system_font.h"

namespace actionline::cocos {
namespace {

/// The editor writes the weights that an export needs beside it, as `chest-inter-700.ttf` for `chest.json`.
std::string interFile(const LoadedExport& loaded, int weight) {
  return loaded.path.substr(0, loaded.path.find_last_of('.')) + "-inter-" + std::to_string(weight) + ".ttf";
}

Result<FontPtr> loadDefaultFont(const LoadedExport& loaded, const FontPtr& system) {
  const std::string& own = loaded.options.defaultFont;
  std::vector<FontFile> files;
  for (int weight = 100; weight <= (own.empty() ? 900 : 100); weight += 100)
    if (Result<std::string> bytes = readFile(own.empty() ? interFile(loaded, weight) : own))
      files.push_back({std::move(bytes).value(), static_cast<double>(weight)});
  const std::string name = "the default font (" + (own.empty() ? interFile(loaded, 700) : own) + ") ";
  if (files.empty()) return refusal(name + "was not found" + (own.empty() ? "; " + std::string(NATIVE_EXPORT) : ""));
  Result<FontPtr> font = loadOutlineFont(std::move(files), system, system, 0.35,
                                         [&](const std::string& what) { loaded.warnings->once(name + what); });
  return font ? font : refusal(name + font.error().reason);
}

Result<FontPtr> loadFont(const LoadedExport& loaded, std::string_view name, const FontPtr& system) {
  const FontPtr& fallback = loaded.pictures.defaultFont;
  std::vector<scene::BitmapFont::Page> pages;
  for (const Json& asset : (*loaded.project)["assets"]) {
    const Json& font = asset["font"];
    if (!font["name"].isText() || font["name"].text() != name) continue;
    if (!font["size"]) {
      Result<std::string> bytes = bytesOf(loaded, asset);
      const auto warn = [&](const std::string& what) { loaded.warnings->once("the font " + quote(name) + " " + what); };
      return bytes ? loadOutlineFont({{std::move(bytes).value()}}, fallback, system, 0.75, warn) : bytes.error();
    }
    Result<scene::Bitmap> image = imageOf(loaded, asset);
    if (!image) return image.error();
    pages.push_back({&font, std::move(image).value()});
  }
  if (pages.empty()) return refusal("is not among the assets");
  return FontPtr(std::make_shared<scene::BitmapFont>(std::move(pages), fallback,
                                                     !(*loaded.project)["stage"]["pixelArt"].boolean()));
}

}  // namespace

void loadFonts(LoadedExport& loaded) {
  NameSet names;
  bool hasTexts = false;
  for (const SceneNode& node : loaded.project->nodes) {
    if (node["kind"].text() != "text") continue;
    hasTexts = true;
    if (node["font"].isText()) names.add(node["font"].text());
  }
  if (!hasTexts) return;
  const std::string& named = loaded.options.systemFont;
  const std::string systemName = named.empty() ? "sans-serif" : named;
  const FontPtr system = systemFont(systemName, named.empty() ? loaded.warnings : nullptr);
  const Result<FontPtr> inter = loadDefaultFont(loaded, system);
  if (!inter) loaded.warnings->once("texts fall back on the system's font: " + inter.error().reason);
  loaded.pictures.defaultFont = inter ? inter.value() : systemFont(systemName, nullptr);
  for (const std::string_view name : names.list()) {
    if (const Result<FontPtr> font = loadFont(loaded, name, system))
      loaded.pictures.fonts.emplace(name, font.value());
    else
      loaded.warnings->once("texts fall back on the default font: the font " + quote(name) + " " + font.error().reason);
  }
}

}  // namespace actionline::cocos
