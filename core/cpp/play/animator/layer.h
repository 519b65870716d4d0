#pragma once

#include "layer_clip.h"
#include "layer_host.h"

namespace actionline {

/// The arithmetic of one layer: its clip, plus a gap that closes, over what lies below.
class Layer {
 public:
  Layer(LayerHost& host, bool isLowest) : host_(host), under_(isLowest ? Poses::REST : 0) {}

  /// Ends a mix that is over. Call before any layer is applied, as it may give cells their rest values back.
  void advance();
  /// Gives all its cells their rest values.
  void reset();
  /// Marks all its cells to be written.
  void drive();
  /// Lays its values over the mixed pose, and puts the results in `into`. An additive layer that does not `add` gives
  /// its own values, as though rest lay below it.
  void apply(std::vector<double>& into, bool adds);
  /// What `apply` would do to an actor's x or y, whose cell that is, at a time since the last switch.
  double positionAt(double time, const Actor& actor, size_t cell, double below) const;

  std::shared_ptr<LayerClip> clip;
  bool isAdditive = false;
  /// The animator's time at which the clip, and the mix, began.
  double start = 0;
  /// The length of the mix, or 0 once it is over.
  double mix = 0;

 protected:
  /// Goes over to `next`, or to nothing. The mixed pose must hold just what lies below the layer.
  void switchTo(std::shared_ptr<LayerClip> next, bool willAdd, bool isFromCurrent, double seconds);

  LayerHost& host_;
  /// From a cell to what lies below the layer. The lowest reads the rest pose, so its cells need no reset.
  const size_t under_;
  /// The share of each gap that shows.
  double weight_ = 0;

 private:
  using Entries = std::vector<MixEntry>;

  double weightAt(double elapsed) const;
  void toRest(const Entries& entries);
  void blend(const Entries& entries, std::vector<double>& into, bool adds);
  double choose(const MixEntry& entry, bool adds);
  void makeOwn(const Entries& entries);
  void begin(bool isFromCurrent);
  void takeGap(MixEntry& entry, double withoutGap);
  void keepLeftovers(const Entries& entries);

  /// For what only earlier clips drove.
  Entries leftovers_;
};

}  // namespace actionline
