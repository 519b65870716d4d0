#include "definition.h"

namespace actionline {
namespace {

constexpr Span<Definition> (*ACTION_GROUPS[])() = {flowActions,   moveActions,     transformActions, colourActions,
                                                   spriteActions, particleActions, gameActions};

}  // namespace

const Definition* definitionOf(std::string_view type) {
  for (const auto group : ACTION_GROUPS)
    for (const Definition& definition : group())
      if (definition.type == type) return &definition;
  return nullptr;
}

Names actionTypes() {
  Names types;
  for (const auto group : ACTION_GROUPS)
    for (const Definition& definition : group()) types.push_back(definition.type);
  return types;
}

}  // namespace actionline
