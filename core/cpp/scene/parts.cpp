#include "parts.h"

namespace actionline::scene {

double fillOf(const Figure& figure) {
  const Look& look = figure.look;
  return look.fillBy.empty() ? 1 : within(look.drivenValue(figure.pose, look.fillBy).value_or(1), 0, 1);
}

Part partOf(const Figure& figure, ArtPtr art, double x, double y) {
  const bool flipsX = figure.pose[FLIP_X] != 0;
  const bool flipsY = figure.pose[FLIP_Y] != 0;
  const Box box = boxOf(figure);
  Part part{std::move(art)};
  part.matrix = {flipsX ? -1.0 : 1.0,
                 0,
                 0,
                 flipsY ? 1.0 : -1.0,
                 box.x + (flipsX ? box.width - x : x),
                 -box.y - (flipsY ? box.height - y : y)};
  if (figure.look.fillBy.empty()) return part;
  const FillSide side = figure.look.fillFrom;
  const bool isAcross = side == FillSide::Left || side == FillSide::Right;
  const double across = box.width * (isAcross ? fillOf(figure) : 1);
  const double down = box.height * (isAcross ? 1 : fillOf(figure));
  part.crop = {(side == FillSide::Right ? box.width - across : 0) - x,
               (side == FillSide::Bottom ? box.height - down : 0) - y, across, down};
  return part;
}

}  // namespace actionline::scene
