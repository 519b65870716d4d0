#pragma once

#include "../binding.h"

namespace actionline {

/// An animator's rest pose and mixed pose, and their way to the game's objects.
///
/// Each actor has a block of cells: its pose as the layers have mixed it, and then its rest pose. A number of the
/// game's own has a block and a row to itself, so that no block ever has to grow or move.
class Poses {
 public:
  /// From a mixed value to its rest value.
  static constexpr size_t REST = CUSTOM;

  struct Row {
    Actor actor;
    std::string parentId;
    Object object = nullptr;
    size_t block = 0;
    /// That of its number of the game's own, or 0 for a whole pose.
    size_t channel = 0;
    /// The properties that are written. The others are the game's.
    uint32_t driven = 0;
    /// The properties that some clip has driven.
    uint32_t used = 0;
    std::vector<Row*> customs{};

    size_t cellOf(int index) const { return block + (channel ? 0 : static_cast<size_t>(index)); }
  };

  Poses(const Layout& shown, Binding* game);

  /// `child` is the object of an actor that is no node of the file.
  Row& rowOf(const Actor& actor, Object child = nullptr);
  /// Lets go of the children of these parents that a Stagger no longer finds, so that a list whose items come and go
  /// does not grow it.
  void forgetChildren(const std::set<std::string_view>& parents, const std::set<const Row*>& found);

  PoseValue restOf(const Actor& actor, const Property& property);
  /// The cell of a property that a clip drives or follows.
  size_t use(Row& owner, const Property& property);
  const Property& propertyAt(size_t cell) const;
  /// From now on the cell is written to its object.
  void drive(size_t cell);
  /// No cell is written until it is driven again.
  void release();
  /// Puts into `value` what the game has given a field that no layer drives.
  void readUndriven(size_t cell, double& value);
  /// Moves the rest pose by as much as the game has moved the objects. True if it has moved any.
  bool followGame();
  /// Moves the rest pose, and the objects, to where another screen has them.
  void layOut(const Layout& next);

  /// A clip starts from the rest pose, whatever the SetText of the one before it shows.
  Text startingText(const SceneNode& node) const;

  void write();
  Result<Pose> pose(std::string_view id);

  Layout layout;
  Binding* const binding;
  std::vector<double> cells;
  /// Two for each frame or text: the one at rest, and the one that a layer shows.
  Strings strings;
  /// The objects hold what the cells do, so any difference is the game's doing.
  bool isWritten = true;
  /// Some row's `driven` has a property that no layer drives any more.
  bool hasReleased = false;

 private:
  static constexpr size_t BLOCK = 2 * REST;

  Row& addRow(size_t channel);
  Row& customRow(Row& owner, std::string_view name);
  Row* childNamed(std::string_view id);

  PoseValue valueNow(const Row& row, const Property& property) const;
  void readRest(const Row& row, const Property& property);

  /// Every row, by its block.
  std::deque<Row> all_;
  /// Those that a clip has used.
  std::vector<Row*> used_;
  std::vector<PoseRow> written_;
  /// Those of a pose, and then the game's own numbers.
  std::vector<Property> properties_;
  std::map<std::string_view, size_t> channels_;
  std::map<std::pair<const Row*, std::string_view>, Row*> customs_;
  std::map<const SceneNode*, Row*> byNode_;
  std::map<Object, Row*> byChild_;
  /// The parts of texts that the game has no objects for.
  std::map<std::string, Row*> byId_;
  /// The rows of children that have gone.
  std::vector<Row*> spare_;
};

}  // namespace actionline
