#pragma once

#include "resolve.h"

namespace actionline {

/// Whether an action's numbers are a change, a goal, or where it comes from.
enum class Mode { Unstated, By, To, From };

/// A property that an action drives, and the field that holds its number, where one does.
struct Drive {
  /// Empty for a Tween, whose `property` field names it.
  std::string_view property;
  std::string_view field{};
};

/// One action type: its fields, and what it does.
struct Definition {
  using MakeMotion = std::optional<Motion> (*)(const Property&, double amount, const Resolved&, const Scope&);
  using Shape = void (*)(Plan&, const Resolved&, const Scope&);
  using Length = double (*)(const Resolved&);
  using MakeSignal = Signal (*)(const Resolved&);

  std::string_view type;
  Fields fields{};
  Span<Drive> drives{};
  Mode mode = Mode::Unstated;
  /// What it does to one property that it drives, if that is not the straight line that its mode says.
  MakeMotion motion = nullptr;
  /// Fills in a plan that has parts, or has to do with other nodes.
  Shape shape = nullptr;
  /// Its length, if that is not `duration`.
  Length length = nullptr;
  MakeSignal signal = nullptr;
  /// The version that added it. An older file that has it is refused.
  int since = 1;

  bool passesParams() const { return findField(fields, "params"); }

  template <class Value>
  constexpr Definition with(Value Definition::*member, Value value) const {
    Definition changed = *this;
    changed.*member = value;
    return changed;
  }

  constexpr Definition shapedBy(Shape how) const { return with(&Definition::shape, how); }
  constexpr Definition lasting(Length how) const { return with(&Definition::length, how); }
  constexpr Definition signalling(MakeSignal how) const { return with(&Definition::signal, how); }
  constexpr Definition inVersion2() const { return with(&Definition::since, 2); }
};

/// The motion of an action whose type says its goal, such as FadeIn.
template <int Goal>
std::optional<Motion> toFixedGoal(const Property& property, double, const Resolved&, const Scope&) {
  return motion::to(property, Goal);
}

// One for each file of this folder that defines actions.
Span<Definition> flowActions();
Span<Definition> moveActions();
Span<Definition> transformActions();
Span<Definition> colourActions();
Span<Definition> spriteActions();
Span<Definition> particleActions();
Span<Definition> gameActions();

/// Puts an action's places, as opposed to its offsets, where the screen has them. A button that is pinned 200 further
/// right does all that it did 200 further right, but a place at an edge of the screen is that edge for every node.
void movePlaces(const Definition& definition, Resolved& action, const Scope& scope);

/// The letters, words or lines that a Stagger runs on. Inside another part, those that start within it.
std::vector<const Actor*> textPartsOf(TextUnit unit, const Scope& scope);

/// Null for an unknown type.
const Definition* definitionOf(std::string_view type);
/// Every action type, in the palette's order.
Names actionTypes();

}  // namespace actionline
