#pragma once

#include <optional>

#include "../math/number.h"

namespace actionline::scene {

struct Point {
  double x = 0;
  double y = 0;
};

/// x' = a·x + c·y + e, y' = b·x + d·y + f.
struct Matrix {
  double a = 1;
  double b = 0;
  double c = 0;
  double d = 1;
  double e = 0;
  double f = 0;

  Matrix operator*(const Matrix& inner) const {
    return {a * inner.a + c * inner.b, b * inner.a + d * inner.b,     a * inner.c + c * inner.d,
            b * inner.c + d * inner.d, a * inner.e + c * inner.f + e, b * inner.e + d * inner.f + f};
  }

  Point apply(double x, double y) const { return {a * x + c * y + e, b * x + d * y + f}; }

  /// Nothing if it is flat.
  std::optional<Matrix> inverse() const {
    const double size = a * d - b * c;
    if (!(std::abs(size) > 1e-18)) return std::nullopt;
    return Matrix{d / size, -b / size, -c / size, a / size, (c * f - d * e) / size, (b * e - a * f) / size};
  }
};

}  // namespace actionline::scene
