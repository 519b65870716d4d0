#include "retime.h"

#include <algorithm>

#include "overlap.h"

namespace actionline {

void Retimer::patch(int address, Cell cell) {
  if (!formulas_.isFixed(cell)) program_.patches.push_back({address, cell});
}

Cell Retimer::startWithin(const Plan* plan, const Plan* around) {
  if (!plan || plan == around) return zero_;
  if (const auto known = starts_.find(plan); known != starts_.end()) return known->second;
  return starts_[plan] = formulas_.apply(Operation::Add, startWithin(plan->note->parent, around), plan->note->start);
}

bool Retimer::isFixed(const Items& items, const Item* around) {
  return std::all_of(items.begin(), items.end(), [&](const Item* item) {
    // What a RemoveSelf has cut is only sound where no time varies. A From's hold has the plan of the From.
    if (item->kind == ItemKind::Cut || item->order < 0) return true;
    return formulas_.isFixed(startOf(*item, around)) && formulas_.isFixed(item->plan->note->length) &&
           isFixed(item->items, item);
  });
}

int Retimer::writeLane(const Lane& lane) {
  if (isFixed(lane.items, nullptr) && isFixed(lane.shakes, nullptr)) return emitLane(program_.clip, lane, pool_);
  const Stretch main = series(lane.items, lane.property.isAdditive(), nullptr);
  return lane.shakes.empty() ? main.address : sum({main, series(lane.shakes, true, nullptr)}).address;
}

Cell Retimer::minus(Cell a, Cell b) {
  return formulas_.apply(Operation::Add, a, formulas_.apply(Operation::Multiply, b, formulas_.constant(-1)));
}

void Retimer::guard(Cell gap, double smallest) {
  if (!formulas_.isFixed(gap))
    program_.guards.push_back(smallest != 0 ? minus(gap, formulas_.constant(smallest)) : gap);
}

int Retimer::join(int kind, Cell length, Cell detail, const Stretches& pieces) {
  Pieces children;
  for (const Stretch& each : pieces) children.push_back({formulas_.sample(each.start), each.address});
  const int address = writeComposite(program_.clip, kind, formulas_.sample(length), formulas_.sample(detail), children);
  patch(address + cell::LENGTH, length);
  patch(address + cell::DETAIL, detail);
  int start = address + cell::STARTS;
  for (const Stretch& each : pieces) patch(start++, each.start);
  return address;
}

/// One piece that starts at 0, and runs `pieces` one after another.
Retimer::Stretch Retimer::inTurn(const Stretches& pieces) {
  if (pieces.size() == 1 && formulas_.isFixed(pieces[0].start) && formulas_.sample(pieces[0].start) == 0)
    return pieces[0];
  const Cell end = pieces.empty() ? zero_ : pieces.back().end;
  return {join(SERIES, end, formulas_.constant(1), pieces), zero_, end};
}

Retimer::Stretch Retimer::sum(const Stretches& pieces) {
  Cell start = pieces[0].start;
  Cell end = pieces[0].end;
  for (size_t index = 1; index < pieces.size(); index++) {
    start = formulas_.apply(Operation::Min, start, pieces[index].start);
    end = formulas_.apply(Operation::Max, end, pieces[index].end);
  }
  Stretches added;
  for (const Stretch& each : pieces)
    added.push_back(inTurn({{each.address, minus(each.start, start), minus(each.end, start)}}));
  return {join(SUM, minus(end, start), zero_, added), start, end};
}

Retimer::Stretch Retimer::series(const Items& items, bool isAdditive, const Item* around) {
  Stretches pieces;
  int lastOrder = 0;
  for (const Items& set : clusters(items)) {
    if (set.size() > 1 && !(isAdditive && std::all_of(set.begin(), set.end(), isOffset))) isSound = false;
    Stretches own;
    for (const Item* item : set) own.push_back(item->order < 0 ? hold(*item, items) : piece(*item, isAdditive, around));
    const Stretch next = own.size() > 1 ? sum(own) : own[0];
    // At one time things happen in graph order, so one that is earlier in the graph must start later.
    if (!pieces.empty()) guard(minus(next.start, pieces.back().end), set[0]->order >= lastOrder ? 0 : 3 * EPSILON);
    pieces.push_back(next);
    lastOrder = set.back()->order;
  }
  return inTurn(pieces);
}

Retimer::Stretch Retimer::hold(const Item& item, const Items& items) {
  const int address = writeLeaf(program_.clip, item);
  const bool isAtTop = std::any_of(items.begin(), items.end(),
                                   [&](const Item* other) { return other->plan == item.plan && other->order >= 0; });
  const Cell end = isAtTop ? startOf(item, nullptr) : zero_;
  isSound = isSound && isAtTop;
  patch(address + cell::LENGTH, end);
  return {address, zero_, end};
}

Retimer::Stretch Retimer::piece(const Item& item, bool isAdditive, const Item* around) {
  const CopyNote& times = *item.plan->note;
  const ItemKind kind = item.kind;
  const Cell start = startOf(item, around);
  const Cell end = formulas_.apply(Operation::Add, start, times.length);
  // With no length, a From holds nothing and a container eases nothing.
  if (kind != ItemKind::Leaf || item.motion->holds)
    guard(kind == ItemKind::Loop ? times.period : times.length, 3 * EPSILON);
  if (kind == ItemKind::Leaf) {
    // No ease here overshoots, and a leaf that is the last to end in the sample need not be in another copy.
    Item plain = item;
    plain.flags &= RESTORES_AT_START;
    const int address = writeLeaf(program_.clip, plain);
    patch(address + cell::LENGTH, times.length);
    return {address, start, end};
  }
  // Which actions an overshoot reaches depends on their lengths.
  if (kind == ItemKind::Cut || (kind == ItemKind::Warp && item.ease->curve().mayOvershoot())) isSound = false;
  if (kind == ItemKind::Loop) guard(times.laps, 1);
  const Stretches inner{series(item.items, isAdditive, &item)};
  if (kind == ItemKind::Loop) return {join(SERIES, times.period, times.laps, inner), start, end};
  return {join(kind == ItemKind::Warp ? EASED : REVERSED, times.length, formulas_.constant(easeIndex(item)), inner),
          start, end};
}

}  // namespace actionline
