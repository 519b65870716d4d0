#include "backend.h"

#if ACTIONLINE_AXMOL

#include "renderer/CallbackCommand.h"
#include "renderer/backend/DriverBase.h"
#include "renderer/backend/RenderTarget.h"
#if ACTIONLINE_AUDIO && defined(AX_ENABLE_AUDIO)
#include "audio/AudioEngine.h"
#endif

namespace actionline::cocos {

Retained<cc::Texture2D> newTexture(const scene::Bitmap& pixels, bool isSmooth) {
  auto texture = adopted(new cc::Texture2D());
  texture->initWithData(pixels.pixels.data(), static_cast<ssize_t>(4 * pixels.pixels.size()),
                        cc::backend::PixelFormat::RGBA8, pixels.width, pixels.height, true);
  if (!isSmooth) texture->setAliasTexParameters();
  return texture;
}

void updateTexture(cc::Texture2D& texture, scene::Bitmap& pixels, int x, int y) {
#if defined(AX_USE_GL)
  // The engine leaves this as its last whole texture needed it, and 8 would shear a part of odd width.
  glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
#endif
  texture.updateWithSubData(pixels.pixels.data(), x, y, pixels.width, pixels.height);
}

bool restoreFrom([[maybe_unused]] cc::Texture2D& texture, [[maybe_unused]] scene::Bitmap& pixels) {
#if AX_ENABLE_CACHE_TEXTURE_DATA
  cc::VolatileTextureMgr::addDataTexture(&texture, pixels.pixels.data(), static_cast<int>(4 * pixels.pixels.size()),
                                         cc::backend::PixelFormat::RGBA8, cc::Vec2(pixels.width, pixels.height));
  return true;
#else
  return false;
#endif
}

Retained<cc::backend::ProgramState> newProgramState(cc::backend::Program* program) {
  using namespace cc::backend;
  auto state =
      adopted(new ProgramState(program ? program : Program::getBuiltinProgram(ProgramType::POSITION_TEXTURE_COLOR)));
  state->validateSharedVertexLayout(VertexLayoutType::Sprite);
  return state;
}

Retained<cc::backend::Program> loadEffectProgram() {
  constexpr std::string_view VERTEX = "custom/actionline_effect_vs";
  constexpr std::string_view FRAGMENT = "custom/actionline_effect_fs";
  if (!cc::FileUtils::getInstance()->isFileExist(VERTEX)) return nullptr;
  return cc::ProgramManager::getInstance()->loadProgram(VERTEX, FRAGMENT, cc::VertexLayoutType::Sprite);
}

#if defined(AX_USE_GL)
const bool RenderTarget::IS_BOTTOM_UP = true;
#else
const bool RenderTarget::IS_BOTTOM_UP = false;
#endif

RenderTarget::RenderTarget(int width, int height) : texture(adopted(new cc::Texture2D())) {
  cc::backend::TextureDescriptor descriptor;
  descriptor.width = static_cast<uint32_t>(width);
  descriptor.height = static_cast<uint32_t>(height);
  descriptor.textureUsage = cc::TextureUsage::RENDER_TARGET;
  descriptor.textureFormat = cc::backend::PixelFormat::RGBA8;
  texture->updateTextureDescriptor(descriptor, true);
  target_ = adopted<Counted>(cc::backend::DriverBase::getInstance()->newRenderTarget(texture->getBackendTexture()));
}

std::function<void()> RenderTarget::enter(cc::Renderer& renderer) const {
  auto leave = [&renderer, outer = renderer.getRenderTarget(), testsDepth = renderer.getDepthTest(),
                testsStencil = renderer.getStencilTest()] {
    renderer.setRenderTarget(outer);
    renderer.setDepthTest(testsDepth);
    renderer.setStencilTest(testsStencil);
  };
  renderer.setRenderTarget(static_cast<cc::backend::RenderTarget*>(target_.get()));
  renderer.setDepthTest(false);
  renderer.setStencilTest(false);
  return leave;
}

void Callbacks::add(cc::Renderer& renderer, float order, std::function<void()> call) {
  renderer.addCallbackCommand(std::move(call), order);
}

std::string writableFolder() {
  std::string folder(cc::FileUtils::getInstance()->getWritablePath());
  cc::FileUtils::getInstance()->createDirectories(folder);
  return folder;
}

std::string decodeBase64(std::string_view text) {
  const auto bytes = cc::utils::base64Decode(text);
  return {bytes.begin(), bytes.end()};
}

cc::Vec2 locationOf(const cc::EventMouse& event) { return event.getLocation(); }

bool playWithAudioEngine([[maybe_unused]] const std::string& file, [[maybe_unused]] float volume) {
#if ACTIONLINE_AUDIO && defined(AX_ENABLE_AUDIO)
  cc::AudioEngine::play2d(file, false, volume);
  return true;
#else
  return false;
#endif
}

void logLine(const std::string& line) { AXLOGE("{}", line); }

}  // namespace actionline::cocos

#endif
