#include "batches.h"

#include <cstring>

#include "effects.h"

namespace actionline::cocos {
namespace {

/// A command must fit in the renderer's buffer of 65,536 vertices.
constexpr size_t MOST_QUADS = 4096;

}  // namespace

class Batches::Command final : public cc::TrianglesCommand {
 public:
  explicit Command(cc::backend::Program* effect)
      : state_(newProgramState(effect)), matrixLocation_(state_->getUniformLocation(cc::backend::Uniform::MVP_MATRIX)) {
    getPipelineDescriptor().programState = state_;
  }

  void submit(Batches& owner) {
    // The state retains its texture, so no other can have come to lie at that address.
    if (cc::backend::TextureBackend* texture = material.texture->getBackendTexture(); texture != texture_)
      state_->setTexture(state_->getUniformLocation(cc::backend::Uniform::TEXTURE), 0, texture_ = texture);
    if (material.effect && material.flashColour != flashColour_)
      setEffectUniforms(*state_, flashColour_ = material.flashColour, nullptr);
    state_->setUniform(matrixLocation_, owner.projection_.m, sizeof owner.projection_.m);
    const auto count = static_cast<unsigned>(vertices.size());
    init(owner.order_, material.texture, material.blend, {vertices.data(), owner.indices_.data(), count, count / 4 * 6},
         owner.modelView_, 0);
    if (material.effect) {
      // The engine batches no shader but its own, since it cannot know which uniforms matter.
      updateMaterialID();
      _materialID ^= (flashColour_ + 1) * 0x9e3779b1u;
    }
    owner.renderer_->addCommand(this);
  }

  Material material;
  std::vector<cc::V3F_C4B_T2F> vertices;

 private:
  Retained<cc::backend::ProgramState> state_;
  cc::backend::UniformLocation matrixLocation_;
  cc::backend::TextureBackend* texture_ = nullptr;
  uint32_t flashColour_ = ~0u;
};

Batches::Batches() {
  for (size_t quad = 0; quad < MOST_QUADS; quad++)
    for (const size_t corner : {0u, 2u, 1u, 3u, 1u, 2u})
      indices_.push_back(static_cast<unsigned short>(4 * quad + corner));
}

Batches::~Batches() = default;

void Batches::begin(cc::Renderer& renderer, float order, const cc::Mat4& projection, const cc::Mat4& modelView) {
  flush();
  renderer_ = &renderer;
  order_ = order;
  projection_ = projection;
  modelView_ = modelView;
}

cc::V3F_C4B_T2F* Batches::addQuad(const Material& material) {
  if (!open_ || !(open_->material == material) || open_->vertices.size() == 4 * MOST_QUADS) {
    flush();
    const size_t pool = material.effect ? 1 : 0;
    if (used_[pool] == commands_[pool].size()) commands_[pool].push_back(std::make_unique<Command>(material.effect));
    open_ = commands_[pool][used_[pool]++].get();
    open_->material = material;
    open_->vertices.clear();
  }
  open_->vertices.resize(open_->vertices.size() + 4);
  return &open_->vertices.back() - 3;
}

void Batches::flush() {
  if (open_) open_->submit(*this);
  open_ = nullptr;
}

}  // namespace actionline::cocos
