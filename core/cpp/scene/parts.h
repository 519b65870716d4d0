#pragma once

#include "figure.h"

namespace actionline::scene {

/// How much of a figure its `fillBy` lets show, from 0 to 1.
double fillOf(const Figure& figure);

/// Puts an art's top left corner at x, y of a figure's box: cut to its fill, flipped within it, and shifted to its
/// anchor.
Part partOf(const Figure& figure, ArtPtr art, double x = 0, double y = 0);

}  // namespace actionline::scene
