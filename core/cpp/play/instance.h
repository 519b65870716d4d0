#pragma once

#include "binding.h"
#include "evaluator.h"
#include "event.h"
#include "event_cursor.h"

namespace actionline {

/// One play of a compiled clip: its starting pose, and its pose buffer.
class Instance final : public Evaluator {
 public:
  /// Gives a Follow the position along an axis of a row, where this play does not drive it.
  using PositionOf = std::function<double(size_t row, int axis)>;

  /// Its rows have no objects yet, and it needs a starting pose.
  Instance(Prepared prepared, Budget& shared, PositionOf positionOf);

  /// Writes the poses of a time into the buffer. It fails if the budget runs out.
  Result<> update(double now);
  /// Call after writing to the buffer or to the starting pose.
  void invalidate() { validFrom_ = ENDLESS; }
  /// The same for one row.
  void invalidate(size_t row) {
    courses_[row].until = -1;
    for (int channel = rows[row].firstChannel; channel < rows[row].endChannel; channel++)
      channels_[static_cast<size_t>(channel)].until = -1;
  }

  /// By a node, or else by the id of a child that a Stagger found. Null if it takes no part.
  const PoseRow* findRow(const SceneNode* node, std::string_view id) const;
  Event eventOf(const DueEvent& due) const;
  PoseBuffer poses() const { return {{rows.data(), rows.size()}, buffer.data(), clip().properties.data(), strings}; }
  const Prepared& prepared() const { return prepared_; }
  /// -1 if the clip does not drive that property of the actor.
  int channelOf(const Actor& actor, std::string_view name) const;
  /// A channel's value at any time. The buffer stays as it is.
  double valueAt(int channel, double time) {
    Onward unused;
    return evaluateChannel(channel, time, startOf(channel), unused);
  }
  double& cellOf(const PoseRow& row, int channel) {
    return buffer[static_cast<size_t>(row.pose + propertyAt(channel).index)];
  }
  double& startOf(int channel) { return channels_[static_cast<size_t>(channel)].start; }

  std::vector<PoseRow> rows;
  /// The clip's own, and then those of the starting pose.
  Strings strings;

 private:
  /// A row's segments, which begin at its first channel.
  struct Course {
    /// They hold up to this time.
    double until = -1;
    int end = 0;
    /// The bits of their properties.
    uint32_t moving = 0;
  };

  /// Only a row's refresh reads it. A frame reads the moving ones' segments, which lie closer together.
  struct Channel {
    uint32_t bit;
    bool isMoving = false;
    double start = 0;
    /// It stands still, or follows its segment, up to this time.
    double until = -1;
    Segment segment{};
  };

  void play(const Segment* first, const Segment* end, double now);
  double locate(size_t row, int axis, double time) override;

  void refresh(PoseRow& row, Course& course, double now, bool isWhole);
  void prefetch(const PoseRow& row) const;

  Prepared prepared_;
  std::vector<Course> courses_;
  std::vector<Segment> segments_;
  /// During an update: the rows whose segments no longer hold.
  std::vector<size_t> stale_;
  std::vector<Channel> channels_;
  PositionOf positionOf_;
  /// The segments hold from this time on.
  double validFrom_ = ENDLESS;
};

/// Gives `next` the objects and the starting pose of a play of the same clip on another screen.
void carryOn(Instance& next, Instance& old, const Layout& layout, const Layout& oldLayout);

}  // namespace actionline
