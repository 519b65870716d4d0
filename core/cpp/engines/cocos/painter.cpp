#include "painter.h"

#include "../../model/fault.h"
#include "effects.h"

namespace actionline::cocos {
namespace {

using Factor = cc::backend::BlendFactor;

/// Each takes two textures of the screen's size.
constexpr size_t MOST_NESTED_MASKS = 16;

cc::BlendFunc blendFuncOf(scene::Blend blend) {
  switch (blend) {
    case scene::Blend::Add: return {Factor::ONE, Factor::ONE};
    case scene::Blend::Multiply: return {Factor::DST_COLOR, Factor::ONE_MINUS_SRC_ALPHA};
    case scene::Blend::Screen: return {Factor::ONE, Factor::ONE_MINUS_SRC_COLOR};
    default: return {Factor::ONE, Factor::ONE_MINUS_SRC_ALPHA};
  }
}

const cc::Mat4& projectionNow() {
  return cc::Director::getInstance()->getMatrix(cc::MATRIX_STACK_TYPE::MATRIX_STACK_PROJECTION);
}

scene::Point projected(const cc::Mat4& toClip, scene::Point at) {
  const float* m = toClip.m;
  const double w = most(1e-9, m[3] * at.x + m[7] * at.y + m[15]);
  return {(m[0] * at.x + m[4] * at.y + m[12]) / w, (m[1] * at.x + m[5] * at.y + m[13]) / w};
}

/// From a space to the viewport's pixels, near its origin.
scene::Matrix pixelsOf(const cc::Mat4& toClip, const cc::Renderer& renderer) {
  const double across = renderer.getViewport().w / 2.0;
  const double up = renderer.getViewport().h / 2.0;
  const scene::Point origin = projected(toClip, {0, 0});
  const scene::Point right = projected(toClip, {1, 0});
  const scene::Point above = projected(toClip, {0, 1});
  return {(right.x - origin.x) * across, (right.y - origin.y) * up, (above.x - origin.x) * across,
          (above.y - origin.y) * up};
}

double lengthOf(double x, double y) { return std::sqrt(x * x + y * y); }

size_t endOfClip(Span<scene::Draw> draws, size_t at) {
  for (size_t open = 1; open;) {
    const scene::Draw::Op op = draws[++at].op;
    if (op == scene::Draw::Op::Clip) open++;
    if (op == scene::Draw::Op::End) open--;
  }
  return at;
}

}  // namespace

struct Painter::Bounds {
  void add(const cc::Mat4& toClip, const scene::Matrix& matrix, const scene::Box& box) {
    for (const double x : {box.x, box.x + box.width}) {
      for (const double y : {box.y, box.y + box.height}) {
        const scene::Point at = projected(toClip, matrix.apply(x, y));
        *this = {least(left, at.x), least(bottom, at.y), most(right, at.x), most(top, at.y)};
      }
    }
  }

  /// It stays inside the viewport.
  Bounds grown(double by) const {
    return {most(-1, left - by), most(-1, bottom - by), least(1, right + by), least(1, top + by)};
  }
  bool isEmpty() const { return !(left < right && bottom < top); }

  double left = ENDLESS;
  double bottom = ENDLESS;
  double right = -ENDLESS;
  double top = -ENDLESS;
};

cc::Mat4 mat4Of(const scene::Matrix& matrix) {
  cc::Mat4 whole = cc::Mat4::IDENTITY;
  const std::pair<int, double> cells[] = {{0, matrix.a}, {1, matrix.b},  {4, matrix.c},
                                          {5, matrix.d}, {12, matrix.e}, {13, matrix.f}};
  for (const auto& [at, value] : cells) whole.m[at] = static_cast<float>(value);
  return whole;
}

cc::backend::Program* Painter::effectProgram() {
  if (!effectProgram_ && !*(effectProgram_ = loadEffectProgram()))
    warnings_->once(
        "flash and saturation are not shown, since the game's build has no custom/actionline_effect shaders");
  return *effectProgram_;
}

void Painter::beginFrame() {
  const unsigned frame = cc::Director::getInstance()->getTotalFrames();
  if (frame_ == frame) return;
  frame_ = frame;
  batches_.rewind();
  callbacks_.rewind();
  retain();
  autorelease();
}

void Painter::begin(const Canvas& canvas) {
  beginFrame();
  batches_.begin(canvas.renderer, canvas.order, projectionNow(), canvas.modelView);
  canvas_ = &canvas;
  toPixels_.reset();
}

void Painter::paint(const Canvas& canvas, const std::vector<scene::Part>& parts, const scene::Colour& tint,
                    scene::Blend blend) {
  if (parts.empty()) return;
  begin(canvas);
  for (const scene::Part& part : parts) addPart(part, part.matrix, tint * part.tint, effect * part.effect, blend);
  batches_.flush();
}

void Painter::paint(const Canvas& canvas, Span<scene::Draw> draws, size_t from, size_t to) {
  begin(canvas);
  for (size_t at = from; at < to; at++) {
    const scene::Draw& draw = draws[at];
    if (draw.op == scene::Draw::Op::Part) {
      addPart(draw, draw.matrix, draw.tint, draw.effect, draw.blend);
      continue;
    }
    batches_.flush();
    const bool isClip = draw.op == scene::Draw::Op::Clip;
    const size_t end = isClip ? endOfClip(draws, at) : draw.maskAt;
    const auto content = [&] { paint(canvas, draws, at + 1, end); };
    if (isClip)
      clip(canvas, draw.matrix, content);
    else
      mask(canvas, draws, draw.maskAt, draw.endAt, draw.isInverted, draw.blend, content);
    at = isClip ? end : draw.endAt - 1;
    begin(canvas);
  }
  batches_.flush();
}

void Painter::paint(const Canvas& canvas, scene::CopyTrees& trees, CopyBatches batches, const CopyBatch& batch,
                    const scene::Colour& tint) {
  begin(canvas);
  trees.draw(batches, batch, {{}, true, tint, effect}, [this](scene::Figure& figure, const scene::Space& space) {
    for (const scene::Part& part : scene::partsOf(figure))
      addPart(part, space.matrix * part.matrix, space.tint * part.tint, space.effect * part.effect, figure.look.blend);
  });
  batches_.flush();
}

scene::Point Painter::zoomOf(const scene::Matrix& matrix) {
  if (!toPixels_) toPixels_ = pixelsOf(projectionNow() * canvas_->modelView, canvas_->renderer);
  const scene::Matrix shown = *toPixels_ * matrix;
  return {lengthOf(shown.a, shown.b), lengthOf(shown.c, shown.d)};
}

void Painter::addPart(const scene::Part& part, const scene::Matrix& matrix, const scene::Colour& tint,
                      const scene::ColourEffect& shown, scene::Blend blend) {
  const scene::Art& art = *part.art;
  if (!(tint.alpha > 0) || (!art.text && !(art.width > 0 && art.height > 0))) return;
  if (art.frame && !art.frame->picture) {
    if (art.frame->name)
      warnings_->once("there is no frame " + quote(*art.frame->name) + ", so nothing is drawn for it");
    return;
  }
  const scene::Rastered* rastered = art.frame ? nullptr : &textures_.rasteredOf(art, zoomOf(matrix), *frame_);
  const scene::Region& region = rastered ? *rastered->region : *art.frame->picture->region;
  const scene::Bands across = scene::shownBands(rastered ? rastered->across : art.frame->across, region, part.crop, 0);
  const scene::Bands down = scene::shownBands(rastered ? rastered->down : art.frame->down, region, part.crop, 1);
  scene::Page& page = *region.page;
  page.lastUsed = *frame_;

  Material material{page.texture, blendFuncOf(scene::blendOf(blend, depth_ > 0))};
  if (!shown.isNeutral() && (material.effect = effectProgram())) material.flashColour = flashColourOf(shown);
  const scene::Pixel colour = scene::Pixel::of(art.shape && !art.shape->gradient ? tint * art.shape->colour : tint, 1);
  const auto place = [&](cc::V3F_C4B_T2F& vertex, double x, double y, double u, double v) {
    const scene::Point at = matrix.apply(x, y);
    u /= page.size.x;
    v /= page.size.y;
    vertex.vertices.set(static_cast<float>(at.x), static_cast<float>(at.y), 0);
    vertex.colors.set(colour.red, colour.green, colour.blue, colour.alpha);
    vertex.texCoords.u = static_cast<float>(material.effect ? withLevel(u, shown.flash) : u);
    vertex.texCoords.v = static_cast<float>(material.effect ? withLevel(v, 1 - shown.saturation) : v);
  };
  for (size_t row = 0; row < down.count; row++) {
    for (size_t column = 0; column < across.count; column++) {
      const scene::Band& x = across.list[column];
      const scene::Band& y = down.list[row];
      cc::V3F_C4B_T2F* quad = batches_.addQuad(material);
      place(quad[0], x.toStart, y.toStart, x.fromStart, y.fromStart);
      place(quad[1], x.toEnd, y.toStart, x.fromEnd, y.fromStart);
      place(quad[2], x.toStart, y.toEnd, x.fromStart, y.fromEnd);
      place(quad[3], x.toEnd, y.toEnd, x.fromEnd, y.fromEnd);
    }
  }
}

void Painter::clip(const Canvas& canvas, const scene::Matrix& square, const Content& content) {
  beginFrame();
  const cc::Mat4 toClip = projectionNow() * canvas.modelView;
  const scene::Matrix shown = pixelsOf(toClip * mat4Of(square), canvas.renderer);
  if (least(std::abs(shown.b) + std::abs(shown.c), std::abs(shown.a) + std::abs(shown.d)) < 0.1) {
    Bounds bounds;
    bounds.add(toClip, square, {0, 0, 1, 1});
    enter(canvas, nullptr, bounds.grown(0));
    content();
    return leave(canvas);
  }
  // A box at an angle is a mask, which needs no stencil buffer and has smooth edges.
  scene::Art box{most(1, lengthOf(shown.a, shown.b)), most(1, lengthOf(shown.c, shown.d))};
  box.shape.emplace();
  scene::Draw draw;
  draw.op = scene::Draw::Op::Part;
  draw.matrix = square * scene::Matrix{1 / box.width, 0, 0, 1 / box.height};
  draw.art = std::make_shared<const scene::Art>(std::move(box));
  mask(canvas, {&draw, 1}, 0, 1, false, scene::Blend::Normal, content);
}

void Painter::mask(const Canvas& canvas, Span<scene::Draw> draws, size_t from, size_t to, bool isInverted,
                   scene::Blend blend, const Content& content) {
  beginFrame();
  if (depth_ == MOST_NESTED_MASKS) {
    warnings_->once("what lies inside more than " + std::to_string(MOST_NESTED_MASKS) +
                    " masks is drawn without the inner ones");
    return content();
  }
  const auto width = static_cast<int>(canvas.renderer.getViewport().w);
  const auto height = static_cast<int>(canvas.renderer.getViewport().h);
  if (width <= 0 || height <= 0) return;
  const cc::Mat4 toClip = projectionNow() * canvas.modelView;
  Bounds bounds = isInverted ? Bounds{-1, -1, 1, 1} : Bounds();
  for (size_t at = from; at < to; at++)
    if (const scene::Art* art = draws[at].art.get())
      bounds.add(toClip, draws[at].matrix,
                 {-art->margin, -art->margin, art->width + 2 * art->margin, art->height + 2 * art->margin});
  const double pixel = 2.0 / std::min(width, height);
  bounds = bounds.grown(pixel);

  targets_.resize(std::max(targets_.size(), 2 * depth_ + 2));
  for (const size_t at : {2 * depth_, 2 * depth_ + 1}) {
    const RenderTarget* old = targets_[at].get();
    if (!old || old->texture->getPixelsWide() != width || old->texture->getPixelsHigh() != height)
      targets_[at] = std::make_shared<const RenderTarget>(width, height);
  }
  const std::shared_ptr<const RenderTarget> apart = targets_[2 * depth_];
  const std::shared_ptr<const RenderTarget> alpha = targets_[2 * depth_ + 1];
  const Bounds cleared = bounds.grown(2 * pixel);
  // Clearing is drawing here, so that it costs only the pixels within the mask's bounds.
  const cc::BlendFunc clearing{Factor::ZERO, Factor::ZERO};
  depth_++;
  enter(canvas, apart.get(), cleared);
  cover(canvas, *alpha, cleared, clearing);
  content();
  enter(canvas, alpha.get(), cleared);
  cover(canvas, *apart, cleared, clearing);
  paint(canvas, draws, from, to);
  leave(canvas);
  cover(canvas, *alpha, cleared, {Factor::ZERO, isInverted ? Factor::ONE_MINUS_SRC_ALPHA : Factor::SRC_ALPHA});
  leave(canvas);
  depth_--;
  cover(canvas, *apart, bounds, blendFuncOf(scene::blendOf(blend, depth_ > 0)));
}

/// Limits the commands up to `leave` to some bounds: of a target, or else of what is being drawn on.
void Painter::enter(const Canvas& canvas, const RenderTarget* target, const Bounds& bounds) {
  cc::Renderer& renderer = canvas.renderer;
  const std::optional<RenderTarget> kept = target ? std::optional(*target) : std::nullopt;
  callbacks_.add(
      renderer, canvas.order, [this, &renderer, kept, bounds = bounds.isEmpty() ? Bounds{0, 0, 0, 0} : bounds] {
        const auto outer = renderer.getViewport();
        const auto scissor = renderer.getScissorRect();
        const bool wasCut = renderer.getScissorTest();
        undoing_.push_back([&renderer, outer, scissor, wasCut, leaveTarget = kept ? kept->enter(renderer) : nullptr] {
          if (leaveTarget) leaveTarget();
          renderer.setViewPort(outer.x, outer.y, outer.w, outer.h);
          renderer.setScissorRect(scissor.x, scissor.y, scissor.width, scissor.height);
          renderer.setScissorTest(wasCut);
        });
        if (kept) renderer.setViewPort(0, 0, kept->texture->getPixelsWide(), kept->texture->getPixelsHigh());
        const auto& view = renderer.getViewport();
        const auto across = [&view](double at) { return std::round(view.x + (at + 1) / 2 * view.w); };
        const auto up = [&view](double at) { return std::round(view.y + (at + 1) / 2 * view.h); };
        Bounds cut{most(0, across(bounds.left)), most(0, up(bounds.bottom)), across(bounds.right), up(bounds.top)};
        if (wasCut && !kept)
          cut = {most(cut.left, scissor.x), most(cut.bottom, scissor.y), least(cut.right, scissor.x + scissor.width),
                 least(cut.top, scissor.y + scissor.height)};
        renderer.setScissorRect(static_cast<float>(cut.left), static_cast<float>(cut.bottom),
                                static_cast<float>(most(0, cut.right - cut.left)),
                                static_cast<float>(most(0, cut.top - cut.bottom)));
        renderer.setScissorTest(true);
      });
}

void Painter::leave(const Canvas& canvas) {
  callbacks_.add(canvas.renderer, canvas.order, [this] {
    undoing_.back()();
    undoing_.pop_back();
  });
}

/// Draws a part of a target onto the same part of the viewport.
void Painter::cover(const Canvas& canvas, const RenderTarget& source, const Bounds& bounds,
                    const cc::BlendFunc& blend) {
  if (bounds.isEmpty()) return;
  batches_.begin(canvas.renderer, canvas.order, cc::Mat4::IDENTITY, cc::Mat4::IDENTITY);
  cc::V3F_C4B_T2F* vertex = batches_.addQuad({source.texture, blend});
  for (const double y : {bounds.top, bounds.bottom}) {
    for (const double x : {bounds.left, bounds.right}) {
      vertex->vertices.set(static_cast<float>(x), static_cast<float>(y), 0);
      vertex->colors = cc::Color4B::WHITE;
      vertex->texCoords = {static_cast<float>((1 + x) / 2),
                           static_cast<float>((RenderTarget::IS_BOTTOM_UP ? 1 + y : 1 - y) / 2)};
      vertex++;
    }
  }
  batches_.flush();
}

}  // namespace actionline::cocos
