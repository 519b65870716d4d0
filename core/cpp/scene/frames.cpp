#include "frames.h"

namespace actionline::scene {
namespace {

/// Where a frame lies in its image.
struct FramePlace {
  explicit FramePlace(const Json& frame)
      : x(wholeOf(frame["x"].number())),
        y(wholeOf(frame["y"].number())),
        width(wholeOf(frame["w"].number())),
        height(wholeOf(frame["h"].number())),
        isRotated(frame["rotated"].boolean()),
        across(isRotated ? height : width),
        down(isRotated ? width : height) {}

  int x;
  int y;
  int width;
  int height;
  bool isRotated;
  int across;
  int down;
};

bool encloses(const std::vector<Point>& polygon, double x, double y) {
  int winding = 0;
  Point from = polygon.back();
  for (const Point& to : polygon) {
    if ((from.y <= y) != (to.y <= y) && x < from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y))
      winding += to.y > from.y ? 1 : -1;
    from = to;
  }
  return winding != 0;
}

int nearestIn(int at, int length) { return at < 0 ? 0 : at < length ? at : length - 1; }

}  // namespace

Picture metricsOf(const Json& frame) {
  const double scale = frame["scale"].number(1);
  return {frame["sourceW"].number() / scale, frame["sourceH"].number() / scale, numberIn(frame["anchorX"]),
          numberIn(frame["anchorY"]), sliceIn(frame["slice"], scale)};
}

bool liesIn(const Json& frame, const Bitmap& image) {
  const FramePlace place(frame);
  return place.x >= 0 && place.y >= 0 && place.across >= 0 && place.down >= 0 &&
         place.x + place.across <= image.width && place.y + place.down <= image.height;
}

bool isPadded(const Json& frame, const Bitmap& image) {
  const FramePlace place(frame);
  if (place.isRotated || frame["upsideDown"].boolean() || frame["outline"]) return false;
  const auto repeats = [&](int x, int y) {
    const Pixel edge = image.get(place.x + nearestIn(x, place.width), place.y + nearestIn(y, place.height));
    return !image.has(place.x + x, place.y + y) || image.get(place.x + x, place.y + y) == edge;
  };
  for (int x = -1; x <= place.width; x++)
    if (!repeats(x, -1) || !repeats(x, place.height)) return false;
  for (int y = 0; y < place.height; y++)
    if (!repeats(-1, y) || !repeats(place.width, y)) return false;
  return true;
}

Bitmap cutFrame(const Json& frame, const Bitmap& image) {
  const FramePlace place(frame);
  const bool isCounterClockwise = place.isRotated && frame["counterClockwise"].boolean();
  const bool isHalfTurned = frame["upsideDown"].boolean() != isCounterClockwise;
  std::vector<Point> outline;
  for (const Json& corner : frame["outline"]) outline.push_back({corner.at(0).number(), corner.at(1).number()});
  Bitmap cut(place.width + 2, place.height + 2);
  for (int row = 0; row < cut.height && place.width && place.height; row++) {
    for (int column = 0; column < cut.width; column++) {
      const int x = nearestIn(column - 1, place.width);
      const int y = nearestIn(row - 1, place.height);
      int u = place.isRotated ? place.height - 1 - y : x;
      int v = place.isRotated ? x : y;
      if (isHalfTurned) {
        u = place.across - 1 - u;
        v = place.down - 1 - v;
      }
      if (outline.empty() || encloses(outline, u + 0.5, v + 0.5))
        cut.at(column, row) = image.get(place.x + u, place.y + v);
    }
  }
  return cut;
}

}  // namespace actionline::scene
