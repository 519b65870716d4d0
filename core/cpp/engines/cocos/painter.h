#pragma once

#include "../../scene/copy_tree.h"
#include "../../scene/draw_list.h"
#include "batches.h"
#include "textures.h"
#include "warnings.h"

namespace actionline::cocos {

/// Turns parts into the renderer's commands, for all scenes of one export. It is counted so that it can outlast them
/// until the frame in which they were visited has been drawn.
class Painter final : public Counted {
 public:
  /// Where some drawing goes.
  struct Canvas {
    cc::Renderer& renderer;
    /// The global z order.
    float order;
    cc::Mat4 modelView;
  };
  using Content = std::function<void()>;

  explicit Painter(std::shared_ptr<Warnings> warnings) : warnings_(std::move(warnings)) {}

  /// A node's own parts, under what its ancestors carry down to it.
  void paint(const Canvas& canvas, const std::vector<scene::Part>& parts, const scene::Colour& tint,
             scene::Blend blend);
  void paint(const Canvas& canvas, Span<scene::Draw> draws, size_t from, size_t to);

  /// The copies of one of `batches`, and those that they emit.
  void paint(const Canvas& canvas, scene::CopyTrees& trees, CopyBatches batches, const CopyBatch& batch,
             const scene::Colour& tint);

  /// Cuts what `content` draws to a square of side 1, from 0, 0.
  void clip(const Canvas& canvas, const scene::Matrix& square, const Content& content);
  /// Draws `content` apart, and keeps of it what the draws from `from` to `to` cover.
  void mask(const Canvas& canvas, Span<scene::Draw> draws, size_t from, size_t to, bool isInverted, scene::Blend blend,
            const Content& content);

  /// Null, with a warning, if the engine does not have it.
  cc::backend::Program* effectProgram();

  /// The flash and the grey of the nodes that are being visited.
  scene::ColourEffect effect;

 private:
  /// In clip space, where the viewport goes from -1 to 1.
  struct Bounds;

  void beginFrame();
  void begin(const Canvas& canvas);
  void addPart(const scene::Part& part, const scene::Matrix& matrix, const scene::Colour& tint,
               const scene::ColourEffect& shown, scene::Blend blend);
  scene::Point zoomOf(const scene::Matrix& matrix);
  void enter(const Canvas& canvas, const RenderTarget* target, const Bounds& bounds);
  void leave(const Canvas& canvas);
  void cover(const Canvas& canvas, const RenderTarget& source, const Bounds& bounds, const cc::BlendFunc& blend);

  std::shared_ptr<Warnings> warnings_;
  Textures textures_;
  Batches batches_;
  Callbacks callbacks_;
  std::optional<Retained<cc::backend::Program>> effectProgram_;
  std::optional<unsigned> frame_;
  /// The canvas that was last begun, and from its space to the screen's pixels once that has been needed.
  const Canvas* canvas_ = nullptr;
  std::optional<scene::Matrix> toPixels_;
  /// Two for each depth of masks: one for what is masked, and one for the mask.
  std::vector<std::shared_ptr<const RenderTarget>> targets_;
  size_t depth_ = 0;
  /// While commands run: what undoes each `enter`.
  std::vector<std::function<void()>> undoing_;
};

cc::Mat4 mat4Of(const scene::Matrix& matrix);

}  // namespace actionline::cocos
