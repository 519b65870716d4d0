#include "backend.h"

#if !ACTIONLINE_AXMOL

#include "base/base64.h"
#include "renderer/CCCallbackCommand.h"
#include "renderer/backend/Device.h"
#if ACTIONLINE_AUDIO
#include "audio/include/AudioEngine.h"
#endif

namespace actionline::cocos {
namespace {

// Axmol's are in shaders/, and must agree with these. effects.h says what they take.
constexpr char EFFECT_VERTEX[] = R"(
attribute vec4 a_position;
attribute vec2 a_texCoord;
attribute vec4 a_color;
uniform mat4 u_MVPMatrix;
uniform vec4 u_levels;
uniform vec4 u_flashColor;
varying vec4 v_color;
varying vec2 v_texCoord;
varying vec4 v_flash;
varying float v_grey;

void main() {
  gl_Position = u_MVPMatrix * a_position;
  vec2 levels = u_levels.xy + u_levels.z * floor(a_texCoord) / 255.0;
  v_color = a_color;
  v_texCoord = mix(a_texCoord, fract(a_texCoord) * 2.0 - 0.5, u_levels.z);
  v_flash = vec4(u_flashColor.rgb, 1.0) * levels.x;
  v_grey = levels.y;
}
)";

constexpr char EFFECT_FRAGMENT[] = R"(
#ifdef GL_ES
precision highp float;
#endif
uniform sampler2D u_texture;
varying vec4 v_color;
varying vec2 v_texCoord;
varying vec4 v_flash;
varying float v_grey;

void main() {
  vec4 tinted = v_color * texture2D(u_texture, v_texCoord);
  vec3 greyed = mix(tinted.rgb, vec3(dot(tinted.rgb, vec3(0.3, 0.59, 0.11))), v_grey);
  gl_FragColor = vec4(greyed * (1.0 - v_flash.a) + v_flash.rgb * tinted.a, tinted.a);
}
)";

cc::Size sizeOf(const scene::Bitmap& pixels) {
  return {static_cast<float>(pixels.width), static_cast<float>(pixels.height)};
}

}  // namespace

Retained<cc::Texture2D> newTexture(const scene::Bitmap& pixels, bool isSmooth) {
  auto texture = adopted(new cc::Texture2D());
  texture->initWithData(pixels.pixels.data(), static_cast<ssize_t>(4 * pixels.pixels.size()),
                        cc::backend::PixelFormat::RGBA8888, pixels.width, pixels.height, sizeOf(pixels), true);
  if (!isSmooth) texture->setAliasTexParameters();
  return texture;
}

void updateTexture(cc::Texture2D& texture, scene::Bitmap& pixels, int x, int y) {
#if !defined(CC_USE_METAL)
  // The engine leaves this as its last whole texture needed it, and 8 would shear a part of odd width.
  glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
#endif
  texture.updateWithData(pixels.pixels.data(), x, y, pixels.width, pixels.height);
}

bool restoreFrom([[maybe_unused]] cc::Texture2D& texture, [[maybe_unused]] scene::Bitmap& pixels) {
#if CC_ENABLE_CACHE_TEXTURE_DATA
  cc::VolatileTextureMgr::addDataTexture(&texture, pixels.pixels.data(), static_cast<int>(4 * pixels.pixels.size()),
                                         cc::backend::PixelFormat::RGBA8888, sizeOf(pixels));
  return true;
#else
  return false;
#endif
}

Retained<cc::backend::ProgramState> newProgramState(cc::backend::Program* program) {
  using namespace cc::backend;
  auto state =
      adopted(new ProgramState(program ? program : Program::getBuiltinProgram(ProgramType::POSITION_TEXTURE_COLOR)));
  const auto add = [&state](const char* name, Attribute attribute, VertexFormat format, size_t offset) {
    const auto location = static_cast<size_t>(state->getAttributeLocation(attribute));
    state->getVertexLayout()->setAttribute(name, location, format, offset, format == VertexFormat::UBYTE4);
  };
  add(ATTRIBUTE_NAME_POSITION, Attribute::POSITION, VertexFormat::FLOAT3, 0);
  add(ATTRIBUTE_NAME_COLOR, Attribute::COLOR, VertexFormat::UBYTE4, offsetof(cc::V3F_C4B_T2F, colors));
  add(ATTRIBUTE_NAME_TEXCOORD, Attribute::TEXCOORD, VertexFormat::FLOAT2, offsetof(cc::V3F_C4B_T2F, texCoords));
  state->getVertexLayout()->setLayout(sizeof(cc::V3F_C4B_T2F));
  return state;
}

Retained<cc::backend::Program> loadEffectProgram() {
  return adopted(cc::backend::Device::getInstance()->newProgram(EFFECT_VERTEX, EFFECT_FRAGMENT));
}

#if defined(CC_USE_METAL)
const bool RenderTarget::IS_BOTTOM_UP = false;
#else
const bool RenderTarget::IS_BOTTOM_UP = true;
#endif

RenderTarget::RenderTarget(int width, int height) : texture(adopted(new cc::Texture2D())) {
  cc::backend::TextureDescriptor descriptor;
  descriptor.width = static_cast<uint32_t>(width);
  descriptor.height = static_cast<uint32_t>(height);
  descriptor.textureUsage = cc::TextureUsage::RENDER_TARGET;
  descriptor.textureFormat = cc::backend::PixelFormat::RGBA8888;
  texture->initWithBackendTexture(adopted(cc::backend::Device::getInstance()->newTexture(descriptor)), true);
  texture->setRenderTarget(true);
}

std::function<void()> RenderTarget::enter(cc::Renderer& renderer) const {
  auto leave = [&renderer, flags = renderer.getRenderTargetFlag(), colour = renderer.getColorAttachment(),
                depth = renderer.getDepthAttachment(), stencil = renderer.getStencilAttachment(),
                testsDepth = renderer.getDepthTest(), testsStencil = renderer.getStencilTest()] {
    renderer.setRenderTarget(flags, colour, depth, stencil);
    // Setting a target switches these off, and a ClippingNode around the scene needs them.
    if (testsDepth) renderer.setDepthTest(true);
    if (testsStencil) renderer.setStencilTest(true);
  };
  renderer.setRenderTarget(cc::RenderTargetFlag::COLOR, texture, nullptr, nullptr);
  return leave;
}

void Callbacks::add(cc::Renderer& renderer, float order, std::function<void()> call) {
  if (used_ == commands_.size()) commands_.push_back(std::make_shared<cc::CallbackCommand>());
  cc::CallbackCommand& command = *commands_[used_++];
  command.init(order);
  command.func = std::move(call);
  renderer.addCommand(&command);
}

std::string writableFolder() {
  std::string folder(cc::FileUtils::getInstance()->getWritablePath());
  cc::FileUtils::getInstance()->createDirectory(folder);
  return folder;
}

std::string decodeBase64(std::string_view text) {
  unsigned char* bytes = nullptr;
  const int size =
      cc::base64Decode(reinterpret_cast<const unsigned char*>(text.data()), static_cast<unsigned>(text.size()), &bytes);
  std::string decoded = bytes ? std::string(bytes, bytes + size) : std::string();
  free(bytes);
  return decoded;
}

cc::Vec2 locationOf(const cc::EventMouse& event) { return {event.getCursorX(), event.getCursorY()}; }

bool playWithAudioEngine([[maybe_unused]] const std::string& file, [[maybe_unused]] float volume) {
#if ACTIONLINE_AUDIO
  cc::AudioEngine::play2d(file, false, volume);
  return true;
#else
  return false;
#endif
}

void logLine(const std::string& line) { cc::log("%s", line.c_str()); }

}  // namespace actionline::cocos

#endif
