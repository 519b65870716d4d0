// All in which the two engines' renderers and services differ.
#pragma once

#include "../../scene/bitmap.h"
#include "engine.h"

namespace actionline::cocos {

/// Its size is in pixels, whatever the director's content scale.
Retained<cc::Texture2D> newTexture(const scene::Bitmap& pixels, bool isSmooth);
void updateTexture(cc::Texture2D& texture, scene::Bitmap& pixels, int x, int y);
/// Where a graphics context can be lost, has the engine fill the texture again from `pixels`, and returns true. Then
/// they must last as long as it does.
bool restoreFrom(cc::Texture2D& texture, scene::Bitmap& pixels);

/// For triangles with a position, a colour and a place on a texture. Without a program, the engine's own for sprites.
Retained<cc::backend::ProgramState> newProgramState(cc::backend::Program* program);
/// The one that greys and flashes. Null if Axmol's build has not compiled it.
Retained<cc::backend::Program> loadEffectProgram();

/// A texture to draw on.
class RenderTarget {
 public:
  /// Whether its first row is the bottom one.
  static const bool IS_BOTTOM_UP;

  RenderTarget(int width, int height);

  /// While commands run: sends them here, and returns what sends them back.
  std::function<void()> enter(cc::Renderer& renderer) const;

  Retained<cc::Texture2D> texture;

 private:
  Retained<Counted> target_;
};

/// Has the renderer make calls between its commands.
class Callbacks {
 public:
  void add(cc::Renderer& renderer, float order, std::function<void()> call);
  /// Those that were added have run.
  void rewind() { used_ = 0; }

 private:
  /// Axmol keeps these itself.
  std::vector<std::shared_ptr<cc::CallbackCommand>> commands_;
  size_t used_ = 0;
};

/// With its slash. On Linux it may not exist yet, and is then made.
std::string writableFolder();
std::string decodeBase64(std::string_view text);
cc::Vec2 locationOf(const cc::EventMouse& event);
/// False if the adapter was built without AudioEngine.
bool playWithAudioEngine(const std::string& file, float volume);
void logLine(const std::string& line);

}  // namespace actionline::cocos
