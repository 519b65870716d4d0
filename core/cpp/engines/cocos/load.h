#pragma once

#include "../../play/event.h"
#include "painter.h"

namespace actionline::cocos {

struct LoadOptions {
  /// Without it no image or font is read, which is all that clips on the game's own Nodes need.
  bool loadsArt = true;
  /// A TTF or OTF file for the texts that name no font, in place of the export's copy of Inter.
  std::string defaultFont;
  /// The system's font for the letters that all others lack, as a Label would name it.
  std::string systemFont;
  /// Plays a Sound block's file, in place of AudioEngine.
  std::function<void(const std::string& file, float volume)> onSound;
  /// Hears, once each, what cannot be loaded, drawn or played. The engine's log if left out.
  std::function<void(const std::string& message)> onWarning;
};

/// An export with its textures and fonts. Any number of scenes and actions share it, and keep it.
class LoadedExport {
 public:
  /// The stage's colour. A scene does not draw it.
  cc::Color4B background() const;
  /// A sound's file, for preloading. An embedded one is written to the game's writable folder. Empty if there is none.
  std::string soundFile(std::string_view asset);
  /// One of its frames, for a Sprite of the game's. Null if there is none.
  cc::SpriteFrame* spriteFrame(std::string_view name) const;

  ProjectPtr project;

  // The rest is the adapter's.
  /// Plays an event's sound, if it has one.
  void hear(const Event& event);

  /// Of `project`, or of an excerpt.
  const std::set<const SceneNode*>& templatesIn(const Project& played);

  /// The JSON's full path.
  std::string path;
  LoadOptions options;
  std::shared_ptr<Warnings> warnings;
  scene::Pictures pictures;
  Retained<Painter> painter;
  /// By a piece's node.
  std::map<const SceneNode*, ProjectPtr> excerpts;

 private:
  std::map<const Project*, std::set<const SceneNode*>> templates_;
  std::map<std::string, std::string, std::less<>> soundFiles_;
};

using ExportPtr = std::shared_ptr<LoadedExport>;

/// Reads an export's JSON through FileUtils, and the files that lie beside it. It fails for the JSON and for an image;
/// a font or a sound that cannot be read is a warning.
Result<ExportPtr> loadExport(const std::string& file, LoadOptions options = {});

}  // namespace actionline::cocos
