#pragma once

#include "emit.h"
#include "emitter.h"

namespace actionline {

/// Writes the lanes of an Emit's sample copy into a table, and notes which cells hold each time that differs between
/// copies.
class Retimer {
 public:
  Retimer(CopyProgram& program, Formulas& formulas, ItemPool& pool)
      : program_(program), formulas_(formulas), pool_(pool), zero_(formulas.constant(0)) {}

  void patch(int address, Cell cell);
  /// The cell of an item's start within the item around it, which may be null.
  Cell startOf(const Item& item, const Item* around) { return startWithin(item.plan, around ? around->plan : nullptr); }
  int writeLane(const Lane& lane);

  /// False if the table would not be right for other times.
  bool isSound = true;

 private:
  /// An entry of the table, with the cells of its start and its end.
  struct Stretch {
    int address;
    Cell start;
    Cell end;
  };
  using Stretches = std::vector<Stretch>;

  Cell startWithin(const Plan* plan, const Plan* around);
  bool isFixed(const Items& items, const Item* around);
  Cell minus(Cell a, Cell b);
  void guard(Cell gap, double smallest);
  int join(int kind, Cell length, Cell detail, const Stretches& pieces);
  Stretch inTurn(const Stretches& pieces);
  Stretch sum(const Stretches& pieces);
  Stretch series(const Items& items, bool isAdditive, const Item* around);
  Stretch hold(const Item& item, const Items& items);
  Stretch piece(const Item& item, bool isAdditive, const Item* around);

  CopyProgram& program_;
  Formulas& formulas_;
  ItemPool& pool_;
  const Cell zero_;
  std::map<const Plan*, Cell> starts_;
};

}  // namespace actionline
