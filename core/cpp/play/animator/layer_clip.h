#pragma once

#include "../event_cursor.h"
#include "../instance.h"
#include "poses.h"

namespace actionline {

/// Joins one value that a layer shows to its cell of the mixed pose.
struct MixEntry {
  size_t cell;
  const Property* property;
  /// Its cell in the clip's own buffer, or null if only an earlier clip drove it.
  const double* source;
  /// What the layer showed as the clip started, less what the clip did.
  double gap = 0;
  /// How far from rest the clip starts.
  double offset = 0;

  /// A flag, a frame or a text.
  bool isChoice() const { return property->kind == PropertyKind::Flag || property->kind == PropertyKind::String; }
  /// What has no gap changes at once.
  bool hasGap() const { return !isChoice() && property->index != DRAW_ORDER; }
};

/// A compiled clip joined to one layer. The layer keeps it, so that going back to the clip costs little.
class LayerClip {
 public:
  struct Settings {
    const Clip& source;
    Params params;
    bool loops;
    /// From a cell to what lies below the layer.
    size_t under;
    bool firesEvents;
  };

  LayerClip(Poses& poses, Settings settings, Prepared prepared, const Cast& cast, Budget& budget);

  const CompiledClip& compiled() const { return instance.clip(); }
  Poses::Row& poseRowOf(const Actor& actor) const { return *rows_[compiled().rowsByActor.find(&actor)->second]; }
  /// Puts the clip's own poses into its buffer, `elapsed` seconds after it started.
  Result<> evaluate(double elapsed);
  /// Gives a channel its start value.
  void setStart(size_t channel, double number, const Strings& strings);
  /// Takes over from the same clip for another screen, with its gaps and its starting pose.
  void carryOn(LayerClip& old, const Poses& poses);
  /// Call when the rest pose has moved. Only the rows that it concerns are evaluated afresh.
  void followRest(const std::vector<double>& cells);

  /// When it ends, or else the lap that is under way at `time`.
  double endOfLap(double time) const;
  /// The event belongs to a lap that begins at `time` or later.
  bool isAfterLap(const DueEvent& event, double time) const;

  const Clip& source;
  const Params params;
  const bool loops;
  Instance instance;
  /// Of a lap, if it loops.
  const double length;
  /// 0 if it does not go round.
  const double period;
  /// One for each channel.
  std::vector<MixEntry> entries;
  std::unique_ptr<EventCursor> events;

 private:
  std::vector<Poses::Row*> rows_;
  /// The buffer holds the poses of this time, and they depend on nothing else.
  std::optional<double> current_;
};

}  // namespace actionline
