#pragma once

#include "placed.h"

namespace actionline::scene {

/// One step of drawing.
/// - Part draws an art.
/// - Clip cuts all up to its End to a square of side 1, from 0, 0.
/// - Masked draws all before `maskAt` apart, and keeps of it what those from there to `endAt` cover.
struct Draw : Part {
  enum class Op : uint8_t { Part, Clip, End, Masked };

  Op op = Op::End;
  Blend blend = Blend::Normal;
  bool isInverted = false;
  size_t maskAt = 0;
  size_t endAt = 0;
};

/// All that a frame draws, from back to front. A draw's matrix leads to the stage. Draws are copies, so one tree can be
/// posed and added any number of times.
class DrawList {
 public:
  /// Adds an arranged node, and all inside it.
  void add(Placed& item);
  void addAll(const std::vector<Placed*>& siblings);
  /// Adds the mask of a node, of which only the alpha counts. It may be hidden, and its ancestors may be faded.
  void addMaskOf(const Placed& item);

  std::vector<Draw> draws;

 private:
  void addNode(Placed& item, const Placed* user, double outerAlpha);
  void addChild(Placed& child, const Placed* user, double alpha);
  void addParts(Placed& item, const Placed* user, double alpha);
  Draw& next(Draw::Op op);

  /// How many masked nodes are being added.
  size_t depth_ = 0;
};

}  // namespace actionline::scene
