#include "kind.h"

#include "../text/posed.h"

namespace actionline::scene {
namespace {

constexpr double DEFAULT_SIZE = 64;

/// A flip mirrors a frame about its pivot, or frames of unlike sizes would no longer line up.
double mirrored(std::optional<double> pivot, double isFlipped) {
  return !pivot ? 0.5 : isFlipped != 0 ? 1 - *pivot : *pivot;
}

void measureGroup(Figure& figure, const Context& context) {
  measureBox(figure, context);
  if (!figure.look.clipsChildren) figure.width = figure.height = 0;
}

}  // namespace

const Kind GROUP_KIND{HitShape::None, measureGroup, [](const Figure&) { return std::vector<Part>(); }};

void measureBox(Figure& figure, const Context& context, bool isSized) {
  const Look& look = figure.look;
  const FullPose& pose = figure.pose;
  if (pose.frame != figure.pictured) {
    const auto& frames = context.pictures.frames;
    const auto found = pose.frame ? frames.find(*pose.frame) : frames.end();
    figure.picture = found == frames.end() ? nullptr : &found->second;
    figure.pictured = pose.frame;
  }
  static const Picture none;
  const Picture& picture = figure.picture ? *figure.picture : none;
  figure.anchorX = look.anchorX.value_or(mirrored(picture.anchorX, pose[FLIP_X]));
  figure.anchorY = look.anchorY.value_or(mirrored(picture.anchorY, pose[FLIP_Y]));
  const auto side = [&](std::string_view name, std::optional<double> own, double pictured) {
    return most(0, pose.number(name).value_or(isSized && own ? *own : pictured != 0 ? pictured : DEFAULT_SIZE));
  };
  figure.width = side("width", look.width, picture.width);
  figure.height = side("height", look.height, picture.height);
}

const Kind& shownKind(const Figure& figure) {
  static constexpr const Kind* KINDS[] = {&GROUP_KIND,   &SPRITE_KIND, &RECT_KIND,
                                          &ELLIPSE_KIND, &TEXT_KIND,   &PANEL_KIND};
  const NodeKind kind = figure.look.kind;
  const bool isFramed = kind == NodeKind::Sprite || kind == NodeKind::Panel;
  return figure.pose.frame && !isFramed ? GIVEN_FRAME_KIND : *KINDS[static_cast<size_t>(kind)];
}

const std::vector<Part>& partsOf(Figure& figure) {
  const FullPose& pose = figure.pose;
  const Kind& kind = shownKind(figure);
  if (&kind == &TEXT_KIND && hasPosedParts(pose)) return posedParts(figure);
  Drawn& drawn = figure.drawn;
  if (drawn.frame != pose.frame) {
    if (drawn.frame) std::swap(figure.drawnFrames[*drawn.frame], drawn);
    drawn = {};
    if (pose.frame) std::swap(figure.drawnFrames[*pose.frame], drawn);
    drawn.frame = pose.frame;
  }
  const std::array<double, 7> box{figure.width, figure.height, figure.anchorX, figure.anchorY,
                                  pose[FLIP_X], pose[FLIP_Y],  fillOf(figure)};
  if (drawn.box != box || drawn.layout != figure.layout.get()) {
    drawn.parts = kind.parts(figure);
    drawn.box = box;
    drawn.layout = figure.layout.get();
  }
  return drawn.parts;
}

}  // namespace actionline::scene
