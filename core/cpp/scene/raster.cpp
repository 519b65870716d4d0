#include "raster.h"

#include "gradient.h"

namespace actionline::scene {
namespace {

/// The edge of a shape, or a line some depth inside it.
class Edge {
 public:
  Edge(const ShapeArt& shape, Point half, Point detail, double depth)
      : half_{half.x - depth, half.y - depth},
        radius_{most(0, shape.radiusX - depth), most(0, shape.radiusY - depth)},
        detail_(detail) {}

  /// How much of a pixel lies inside it. `x` and `y` are the distances of its middle from the shape's.
  double coverage(double x, double y) const {
    if (!(half_.x > 0 && half_.y > 0)) return 0;
    const double straight = between(x, half_.x, detail_.x) * between(y, half_.y, detail_.y);
    const double u = (x - half_.x) / radius_.x + 1;
    const double v = (y - half_.y) / radius_.y + 1;
    if (!(radius_.x > 0 && radius_.y > 0 && u > 0 && v > 0)) return straight;
    // In a corner: the distance to the ellipse, in pixels, is about its equation's error over its slope.
    const double reach = std::sqrt(u * u + v * v);
    const double slopeX = u / (radius_.x * detail_.x);
    const double slopeY = v / (radius_.y * detail_.y);
    return within(0.5 - (reach - 1) * reach / std::sqrt(slopeX * slopeX + slopeY * slopeY), 0, straight);
  }

 private:
  static double between(double at, double half, double detail) {
    return within(0.5 + (half - at) * detail, 0, 1) - within(0.5 - (half + at) * detail, 0, 1);
  }

  Point half_;
  Point radius_;
  Point detail_;
};

}  // namespace

Bitmap drawShape(const ShapeArt& shape, double width, double height, int across, int down) {
  const Point half{width / 2, height / 2};
  const Point detail{across / width, down / height};
  const Edge outer(shape, half, detail, shape.fromDepth);
  const Edge inner(shape, half, detail, shape.toDepth);
  std::optional<GradientFill> fill;
  if (shape.gradient) fill.emplace(*shape.gradient, width, height, false);
  Bitmap bitmap(across + 2, down + 2);
  // The four quarters have the same coverage.
  for (int row = 0; 2 * row < down; row++) {
    for (int column = 0; 2 * column < across; column++) {
      const double x = half.x - (column + 0.5) / detail.x;
      const double y = half.y - (row + 0.5) / detail.y;
      const double coverage = outer.coverage(x, y) - inner.coverage(x, y);
      if (!(coverage > 0)) continue;
      for (const int right : {0, 1}) {
        for (const int below : {0, 1}) {
          const Colour colour = fill ? fill->at(half.x + (right ? x : -x), half.y + (below ? y : -y)) : Colour();
          bitmap.at(right ? across - column : column + 1, below ? down - row : row + 1) = Pixel::of(colour, coverage);
        }
      }
    }
  }
  return bitmap;
}

}  // namespace actionline::scene
