#include "emit.h"

#include <algorithm>

#include "overlap.h"

namespace actionline {
namespace {

/// The cells in which a play remembers an irregular loop's lap; see play/irregular.cpp.
constexpr int LOOP_MEMORY = 3;

int wrapsFlag(const Motion& motion) { return motion.curve == TURN || motion.curve == FOLLOW ? WRAPS : 0; }

class TableWriter {
 public:
  /// With `isAdditive`, items that overlap add their offsets.
  TableWriter(CompiledClip& clip, ItemPool& pool, bool isAdditive)
      : clip_(clip), table_(clip.numbers.table), pool_(pool), isAdditive_(isAdditive) {}

  int emit(const Items& items) { return alone(series(piecesOf(items))); }

  int sum(double length, const std::vector<int>& addresses) {
    Pieces children;
    for (const int address : addresses) children.push_back({0, address});
    return composite(SUM, length, 0, children);
  }

 private:
  double* entry(int address) { return table_.data() + address; }

  int composite(int kind, double length, double detail, const Pieces& children) {
    return writeComposite(clip_, kind, length, detail, children);
  }

  /// One piece that runs `pieces` one after another, `laps` times.
  Piece series(const Pieces& pieces, double laps = 1, double period = 0) {
    if (laps > 1) {
      // An irregular loop may have to run whole laps, so it keeps its lap as one child.
      const auto isIrregular = [&](const Piece& piece) { return flagsOf(entry(piece.address)) & IRREGULAR; };
      if (std::none_of(pieces.begin(), pieces.end(), isIrregular)) return {0, composite(SERIES, period, laps, pieces)};
      return {0, composite(SERIES, period, laps, {{0, alone(series(pieces))}})};
    }
    if (pieces.size() == 1) return pieces[0];
    const double length = pieces.empty() ? 0 : pieces.back().start + lengthOf(entry(pieces.back().address));
    return {0, composite(SERIES, length, 1, pieces)};
  }

  /// The address of a piece, with its start taken in.
  int alone(Piece piece) {
    return piece.start == 0 ? piece.address
                            : composite(SERIES, piece.start + lengthOf(entry(piece.address)), 1, {piece});
  }

  /// Gives everything that a sweep treats as one action an address of its own.
  void emitApart(const Items& items) {
    for (Item* item : items) {
      if (item->kind != ItemKind::Leaf && !item->isWhole())
        emitApart(item->items);
      else if (item->address < 0)
        item->address = alone(pieceOf(*item, 0));
    }
  }

  Pieces piecesOf(const Items& items) {
    Pieces pieces;
    if (isSeries(items)) {
      for (Item* item : items) pieces.push_back(pieceOf(*item, item->start));
      return pieces;
    }
    for (Items& set : clusters(items)) {
      if (set.size() > 1)
        addOverlapping(pieces, set);
      else
        pieces.push_back(pieceOf(*set[0], set[0]->start));
    }
    return pieces;
  }

  Piece pieceOf(Item& item, double start) {
    if (item.kind == ItemKind::Leaf)
      return {start, item.address < 0 ? (item.address = writeLeaf(clip_, item)) : item.address};
    const Piece inner = series(piecesOf(item.items), item.laps, item.period);
    if (item.kind == ItemKind::Loop) return {start + inner.start, inner.address};
    const int retimed = item.kind == ItemKind::Warp ? EASED : item.kind == ItemKind::Mirror ? REVERSED : STOPPED;
    return {start, composite(retimed, item.length, easeIndex(item), {{0, alone(inner)}})};
  }

  int sweep(const Items& items) {
    const double length = latestEnd(items);
    emitApart(items);
    clip_.overlaps.push_back({timetableOf(items, true), length, isAdditive_,
                              isAdditive_ ? lookbackOf(items) : std::nullopt, 64 + 4 * items.size()});
    const int address = composite(OVERLAP, length, static_cast<double>(clip_.overlaps.size() - 1), {});
    for (const Item* item : items)
      if (!item->everyLeaf([](const Motion& motion) { return !wrapsFlag(motion); }))
        entry(address)[cell::KIND] = flagsOf(entry(address)) | WRAPS;
    return address;
  }

  void addOverlapping(Pieces& pieces, Items& items) {
    double start = ENDLESS;
    for (const Item* item : items) start = least(start, item->start);
    for (Item*& item : items) (item = pool_.add(*item))->start -= start;
    const double length = latestEnd(items);
    std::vector<int> addresses;
    if (isAdditive_ && std::all_of(items.begin(), items.end(), isOffset)) {
      for (const Items& run : nonOverlappingRuns(items)) addresses.push_back(emit(run));
      return pieces.push_back({start, sum(length, addresses)});
    }
    const Items rest = splitOffLaps(items, isAdditive_, pool_);
    addresses.push_back(sweep(items));
    if (rest.empty() || (rest.size() == 1 && latestEnd(items) <= rest[0]->start + EPSILON)) {
      pieces.push_back({start, addresses[0]});
      if (!rest.empty()) pieces.push_back(pieceOf(*rest[0], rest[0]->start + start));
      return;
    }
    for (Item* item : rest) addresses.push_back(emit({item}));
    pieces.push_back({start, sum(length, addresses)});
  }

  CompiledClip& clip_;
  Table& table_;
  ItemPool& pool_;
  bool isAdditive_;
};

}  // namespace

int writeLeaf(CompiledClip& clip, const Item& item) {
  Table& table = clip.numbers.table;
  const Motion& motion = *item.motion;
  const int address = static_cast<int>(table.size());
  // An ease of its own clamps the overshoot that it is fed.
  const int flags = item.ease ? item.flags & RESTORES_AT_START : item.flags;
  table.insert(table.end(),
               {static_cast<double>(motion.curve | flags | wrapsFlag(motion)), item.length, easeIndex(item), 0, 0});
  table.resize(table.size() + motion.numbers.size());
  writeMotion(table.data() + address, motion);
  if (motion.slot >= 0) clip.motionAddresses[static_cast<size_t>(motion.slot)].push_back(address);
  return address;
}

int writeComposite(CompiledClip& clip, int kind, double length, double detail, const Pieces& children) {
  Table& table = clip.numbers.table;
  const int address = static_cast<int>(table.size());
  const int count = static_cast<int>(children.size());
  int flags = kind == SERIES || kind == EASED ? 0 : UNMEASURED;
  table.insert(table.end(), {0, length, detail, 0, 0, static_cast<double>(count)});
  for (const Piece& child : children) table.push_back(child.start);
  for (const Piece& child : children) {
    table.insert(table.end(), {static_cast<double>(child.address), 0, 0});
    flags |= flagsOf(table.data() + child.address) & IRREGULAR;
  }
  table[static_cast<size_t>(address + cell::KIND)] = kind | flags;
  if (kind > EASED) return address;
  compose(table.data(), address);
  if (!clip.motionAddresses.empty()) clip.composites.push_back(address);
  if (kind == SERIES && flags) {
    table.push_back(clip.size);
    clip.size += detail > 1 ? LOOP_MEMORY : 1 + count;
  }
  return address;
}

int emitLane(CompiledClip& clip, const Lane& lane, ItemPool& pool) {
  const int address = TableWriter(clip, pool, lane.property.isAdditive()).emit(lane.items);
  if (lane.shakes.empty()) return address;
  TableWriter adding(clip, pool, true);
  return adding.sum(most(latestEnd(lane.items), latestEnd(lane.shakes)), {address, adding.emit(lane.shakes)});
}

}  // namespace actionline
