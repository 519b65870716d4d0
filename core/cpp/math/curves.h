#pragma once

namespace actionline {

/// How a leaf's value goes from its start to its end. Each curve has a gain and a shift, which say that it ends at
/// gain * start + shift, and then the numbers that are listed here.
enum Curve : int {
  /// Straight from the start value to the end.
  LINE,
  /// Straight from a given value: that value.
  LINE_FROM,
  /// Straight from the start value modulo a wrap, by the shift (gain 1) or the short way to it (gain 0): the wrap.
  TURN,
  /// Another node's position, mirrored: the centre, low, high, when the leaf starts, that node's row and the axis.
  FOLLOW,
  /// One value until it ends: that value.
  HOLD,
  /// The height and the number of jumps.
  JUMP,
  /// Two control values.
  BEZIER,
  /// The tension, the index of the last point, and the points.
  SPLINE,
  /// The amount, the number of swings and a seed.
  SHAKE,
  /// The units in one loop, the loops, the seconds in a unit, the index of the last frame, and each frame's end and
  /// string.
  FRAMES,
  /// The number of blinks.
  BLINK,
  /// The velocity and the acceleration along its axis, the drag, and its own seconds.
  LAUNCH,
};

/// The value at the progress `u` of a curve from HOLD on. `numbers` begins with its gain and shift.
double applyCurve(int curve, const double* numbers, double start, double u);

}  // namespace actionline
