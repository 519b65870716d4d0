#pragma once

#include "placed.h"

namespace actionline::scene {

struct HitLimit;

struct HitBox {
  /// From a square of side 1 at 0, 0 to the stage.
  Matrix matrix;
  bool isRound = false;
  std::shared_ptr<const HitLimit> limit{};

  bool covers(Point point) const;
  Point centre() const { return matrix.apply(0.5, 0.5); }
};

/// A box that clips, or the boxes of a mask.
struct HitLimit {
  std::vector<HitBox> shapes;
  bool isInverted;
  std::shared_ptr<const HitLimit> outer;
};

/// The box of one node that is drawn.
struct HitArea : HitBox {
  /// The nodes with signals that it is a part of, the innermost first.
  std::vector<const SceneNode*> owners;
};

inline bool hasSignals(const SceneNode& node) { return node["signals"].size() != 0; }

/// The areas of the nodes with signals and of all inside them, from front to back. The nodes must be arranged.
std::vector<HitArea> hitAreas(const std::vector<Placed*>& roots);

}  // namespace actionline::scene
