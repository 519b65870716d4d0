#include "kind.h"

namespace actionline::scene {
namespace {

std::vector<Part> shapeParts(const Figure& figure, double radiusX, double radiusY) {
  const Look& look = figure.look;
  const auto partWith = [&figure](const ShapeArt& shape) {
    Art art{figure.width, figure.height};
    art.shape = shape;
    return partOf(figure, std::make_shared<const Art>(std::move(art)));
  };
  ShapeArt fill{radiusX, radiusY, look.colour, look.gradient};
  fill.isResized = figure.pose.number("width") || figure.pose.number("height");
  const double depth = look.outlineWidth;
  if (depth == 0) return {partWith(fill)};
  ShapeArt line{radiusX, radiusY, look.outlineColour, nullptr, 0, depth, fill.isResized};
  line.colour.alpha = 1;
  // The fill ends just under a solid outline, so that it shows neither at the outer edge nor through a fade.
  if (look.outlineColour.alpha >= 1) fill.fromDepth = depth - least(1, depth / 2);
  std::vector<Part> parts{partWith(fill), partWith(line)};
  parts[1].tint.alpha = look.outlineColour.alpha;
  return parts;
}

std::vector<Part> rectParts(const Figure& figure) {
  const double radius = least(figure.look.cornerRadius, least(figure.width, figure.height) / 2);
  return shapeParts(figure, radius, radius);
}

std::vector<Part> ellipseParts(const Figure& figure) { return shapeParts(figure, figure.width / 2, figure.height / 2); }

}  // namespace

const Kind RECT_KIND{HitShape::Box, measureBox, rectParts};
const Kind ELLIPSE_KIND{HitShape::Ellipse, measureBox, ellipseParts};

}  // namespace actionline::scene
