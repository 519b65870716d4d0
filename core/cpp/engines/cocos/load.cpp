#include "load.h"

#include "../../format/load.h"
#include "../../model/asset.h"
#include "../../model/text.h"
#include "asset_files.h"

namespace actionline::cocos {
namespace {

/// AudioEngine plays only files, and tells their formats by their endings. One name stands for one content.
Result<std::string> unpackSound(const std::string& bytes, std::string_view uri) {
  const std::string type = lowerCase(uri.substr(0, uri.find(',')));
  const char* ending = type.find("ogg") != type.npos ? ".ogg" : type.find("wav") != type.npos ? ".wav" : ".mp3";
  cc::FileUtils& files = *cc::FileUtils::getInstance();
  const std::string path = writableFolder() + "actionline-" + std::to_string(std::hash<std::string>()(bytes)) + ending;
  const bool isThere = files.isFileExist(path) && static_cast<size_t>(files.getFileSize(path)) == bytes.size();

  if (!isThere && !files.writeStringToFile(bytes, path)) return refusal("could not be written to " + path);
  return path;
}

Result<std::string> findSound(const LoadedExport& loaded, std::string_view id) {
  for (const Json& asset : (*loaded.project)["assets"]) {
    if (asset["id"].text() != id || !isSound(asset)) continue;
    if (const std::string path = pathOfAsset(loaded, asset); !path.empty())
      return cc::FileUtils::getInstance()->isFileExist(path) ? Result<std::string>(path)
                                                             : refusal("(" + path + ") was not found");
    const Result<std::string> bytes = bytesOf(loaded, asset);
    return bytes ? unpackSound(bytes.value(), asset["uri"].text()) : bytes;
  }
  return refusal("is not among the assets");
}

}  // namespace

cc::Color4B LoadedExport::background() const {
  const scene::Pixel colour = scene::Pixel::of(scene::colourOf((*project)["stage"]["background"].text("#232a42")), 1);
  return {colour.red, colour.green, colour.blue, 255};
}

std::string LoadedExport::soundFile(std::string_view asset) {
  const auto [known, isNew] = soundFiles_.try_emplace(std::string(asset));
  if (!isNew) return known->second;
  const Result<std::string> file = findSound(*this, asset);
  if (!file) warnings->once("the sound " + quote(asset) + " " + file.error().reason);
  return known->second = file.value();
}

cc::SpriteFrame* LoadedExport::spriteFrame(std::string_view name) const {
  const auto found = pictures.frames.find(name);
  if (found == pictures.frames.end()) return nullptr;
  const auto& [page, box, trim, detail] = *found->second.region;
  const double width = found->second.width * detail;
  const double height = found->second.height * detail;
  const auto pair = [](double x, double y) { return cc::Vec2(static_cast<float>(x), static_cast<float>(y)); };
  // The engine counts a trimmed frame's place from the middle of the untrimmed one, with y up.
  const cc::Vec2 offset = pair(trim.x + (box.width - width) / 2, (height - box.height) / 2 - trim.y);
  return cc::SpriteFrame::createWithTexture(page->texture,
                                            cc::Rect(pair(box.x, box.y), cc::Size(pair(box.width, box.height))), false,
                                            offset, cc::Size(pair(width, height)));
}

const std::set<const SceneNode*>& LoadedExport::templatesIn(const Project& played) {
  const auto [known, isNew] = templates_.try_emplace(&played);
  if (!isNew) return known->second;
  // A piece may hold a template whose Emit is in a clip that it has left out.
  for (const SceneNode* node : templatesOf(*project)) known->second.insert(&played.nodes[node->index]);
  return known->second;
}

void LoadedExport::hear(const Event& event) {
  const std::string file = event.asset ? soundFile(*event.asset) : std::string();
  if (file.empty()) return;
  if (options.onSound)
    options.onSound(file, static_cast<float>(event.volume));
  else if (!playWithAudioEngine(file, static_cast<float>(event.volume)))
    warnings->once("sounds are not played, since this build has no AudioEngine; give LoadOptions::onSound");
}

Result<ExportPtr> loadExport(const std::string& file, LoadOptions options) {
  const auto loaded = std::make_shared<LoadedExport>();
  loaded->warnings = std::make_shared<Warnings>(file, options.onWarning);
  loaded->options = std::move(options);
  const auto failure = [&](const Error& error) { return loaded->warnings->noting(Result<ExportPtr>(error)); };
  const Result<std::string> bytes = readFile(file);
  if (!bytes) return failure(refusal("the export " + file + " " + bytes.error().reason));
  const Result<ProjectPtr> project = loadProject(bytes.value());
  if (!project) return failure(project.error());
  loaded->project = project.value();
  loaded->path = cc::FileUtils::getInstance()->fullPathForFilename(file);
  loaded->painter = adopted(new Painter(loaded->warnings));
  for (const Json& asset : (*loaded->project)["assets"])
    if (isSound(asset)) loaded->soundFile(asset["id"].text());
  if (!loaded->options.loadsArt) return loaded;
  if (const Result<> sheets = loadSheets(*loaded); !sheets) return failure(sheets.error());
  loadFonts(*loaded);
  return loaded;
}

}  // namespace actionline::cocos
