#include "kind.h"

namespace actionline::scene {
namespace {

/// Where three bands begin and end along one side. Borders that do not fit shrink in proportion.
std::array<double, 4> sliceEdges(double length, double first, double last) {
  const double squeeze = least(1, length / (first + last != 0 ? first + last : 1));
  return {0, first * squeeze, length - last * squeeze, length};
}

Bands bandsOf(double own, double length, const std::optional<Slice>& slice, size_t axis) {
  if (!slice) return {{{{0, own, 0, length}}}, 1};
  const auto from = sliceEdges(own, (*slice)[axis], (*slice)[axis + 2]);
  const auto to = sliceEdges(length, (*slice)[axis], (*slice)[axis + 2]);
  Bands bands{{}, 3};
  for (size_t band = 0; band < 3; band++) bands.list[band] = {from[band], from[band + 1], to[band], to[band + 1]};
  return bands;
}

/// The picture stretched over the box, but for its borders if it is given any.
std::vector<Part> frameParts(const Figure& figure, const std::optional<Slice>& slice) {
  const Picture* picture = figure.picture;
  Art art{figure.width, figure.height};
  art.frame = {figure.pose.frame, picture, bandsOf(picture ? picture->width : 0, art.width, slice, 0),
               bandsOf(picture ? picture->height : 0, art.height, slice, 1)};
  return {partOf(figure, std::make_shared<const Art>(std::move(art)))};
}

std::vector<Part> spriteParts(const Figure& figure) { return frameParts(figure, std::nullopt); }

std::vector<Part> panelParts(const Figure& figure) {
  return frameParts(figure, figure.look.slice || !figure.picture ? figure.look.slice : figure.picture->slice);
}

void measureGivenFrame(Figure& figure, const Context& context) { measureBox(figure, context, false); }

}  // namespace

const Kind SPRITE_KIND{HitShape::Box, measureBox, spriteParts};
const Kind PANEL_KIND{HitShape::Box, measureBox, panelParts};
const Kind GIVEN_FRAME_KIND{HitShape::Box, measureGivenFrame, spriteParts};

}  // namespace actionline::scene
