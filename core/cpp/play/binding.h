#pragma once

#include "../model/copies.h"
#include "../model/game_objects.h"
#include "../model/layout.h"
#include "../model/pose.h"
#include "../model/span.h"

namespace actionline {

/// One actor's pose in a play.
struct PoseRow {
  /// Null if the game has no object for the actor.
  Object object = nullptr;
  const Actor* actor = nullptr;
  /// Where its pose begins among the cells.
  int pose = 0;
  /// The properties that the play drives, as `bitOf` gives them. All others are the game's, and have no cell.
  uint32_t driven = 0;
  /// Those of them that may differ from what the last `write` had.
  uint32_t changed = 0;
  int firstChannel = 0;
  int endChannel = 0;
};

/// The poses of one play, as a binding reads them. It lasts for the call that it is given to.
struct PoseBuffer {
  Span<PoseRow> rows;
  const double* cells;
  const Property* channels;
  const Strings& strings;

  /// A driven number by its index, such as X. A level is not clamped yet, and a flag is 0 or not.
  double number(const PoseRow& row, int index) const { return cells[row.pose + index]; }
  /// A driven FRAME or TEXT.
  const Text& text(const PoseRow& row, int index) const { return stringAt(strings, number(row, index)); }
  /// All that the row may drive, with the game's own numbers by name. Test each against `row.driven`.
  Span<Property> properties(const PoseRow& row) const {
    return {channels + row.firstChannel, static_cast<size_t>(row.endChannel - row.firstChannel)};
  }
  PoseValue value(const PoseRow& row, const Property& property) const {
    return decode(property, number(row, property.index), strings);
  }
};

/// Joins plays to the game's objects. It must outlive them, and must not call them back.
class Binding : public GameObjects {
 public:
  /// Gives the objects their driven fields. It is called once a step.
  virtual void write(const PoseBuffer& poses) = 0;
  /// Moves and stretches the objects of pinned nodes, by `layout.shiftOf(node)` less what it has given them before.
  virtual void pin(const Layout& /*layout*/) {}
};

/// What an object has now, else what its node has. Any of the pointers may be null.
PoseValue liveValue(Binding* binding, Object object, const SceneNode* node, const Property& property,
                    const Layout& layout);

/// The fields of a node's pose: those that every pose has, and a size that the screen has changed.
std::vector<Property> fieldsShown(const SceneNode* node, const Layout& layout);

/// Whether a number that was written has come back changed. An engine rounds it a little as it converts its units, or
/// keeps it as a float.
inline bool differs(double live, double written) {
  return std::abs(live - written) > 1e-6 && !(std::abs(written) < 1e38 && live == static_cast<float>(written));
}

/// An object that is nothing but a pose.
struct PlainObject {
  Pose pose;
  /// If it has them, a Stagger runs over these and not over the file's.
  std::optional<std::vector<PlainObject*>> children;
  /// What pins have added to it so far.
  Shift shift{};
  /// By unit: the parts of its text that a Stagger has found. The first `partCounts` are in the text now.
  std::array<std::vector<std::shared_ptr<PlainObject>>, 3> parts{};
  std::array<size_t, 3> partCounts{};
};

/// For games and tests that keep poses of their own. It is simple, and slower than a binding that calls setters.
class PlainBinding : public Binding {
 public:
  /// By node id.
  std::map<std::string, PlainObject, std::less<>> objects;

  Object find(const SceneNode& node) override;
  bool childrenOf(Object object, std::vector<Object>& children) override;
  std::optional<PoseValue> read(Object object, const Property& property) override;
  void write(const PoseBuffer& poses) override;
  void pin(const Layout& layout) override;
  Object findPart(Object text, TextUnit unit, size_t index) override;
  void restParts(Object text, const SplitText& split) override;
};

}  // namespace actionline
