#include "builtin_values.h"
#include "definition.h"

namespace actionline {
namespace {

/// `index` is that of the pinned field which the number is a value of.
void movePlace(FieldValue& value, const Json& written, size_t index, const Scope& scope) {
  for (size_t axis = 0; axis < value.items.size(); axis++) movePlace(value.items[axis], written.at(axis), axis, scope);
  if (!written || written.isList()) return;
  const Layout& layout = scope.world->layout;
  // A copy lies where it is emitted, and not where its template is pinned.
  const Actor standIn{"", nullptr, scope.copyParent};
  const Actor& actor = scope.actor == scope.copied ? standIn : *scope.actor;
  const SceneNode* node = actor.node;
  if (isScreenEdge(written)) {
    if (index < 2) value.number = layout.fromStage(actor, index, value.number);
  } else if (node && (*node)["pin"]) {
    // A size grows in proportion, so that a bar that fills from 0 still starts empty.
    const double size = (*node)[PINNED_FIELDS[index]].number();
    const double share = index < 2 ? 1 : size != 0 ? value.number / size : 0;
    value.number = useScreen(scope, value.number + layout.shiftOf(node)[index] * share);
  }
}

}  // namespace

void movePlaces(const Definition& definition, Resolved& action, const Scope& scope) {
  if (definition.mode != Mode::To && definition.mode != Mode::From) return;
  const auto move = [&](std::string_view key, size_t index) {
    if (findField(definition.fields, key)) movePlace(action[key], action.written()[key], index, scope);
  };
  if (definition.drives[0].property == "x") {
    for (const std::string_view key : {"x", "y", "c1", "c2", "points"}) move(key, key == "y");
  } else if (const auto tweened = pinnedIndex(action.text("property"))) {
    for (const std::string_view key : {"from", "to"}) move(key, *tweened);
  }
}

}  // namespace actionline
