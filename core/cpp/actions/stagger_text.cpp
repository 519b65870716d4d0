#include "../model/text.h"
#include "definition.h"

namespace actionline {
namespace {

/// Leaves in `text` that of the last SetText which an action opens with.
void takeOpeningText(const Json& action, const Params& params, Text& text) {
  if (action["disabled"].boolean()) return;
  const std::string_view type = action["type"].text();
  if (type == "Sequence") takeOpeningText(action["children"].at(0), params, text);
  if (type == "Spawn")
    for (const Json& child : action["children"]) takeOpeningText(child, params, text);
  if (type != "SetText") return;
  const ParamValue* given = action["text"].isText() ? nullptr : params.find(action["text"]["param"].text());
  text = given ? given->text : action["text"].text();
}

/// What a text says once its clip has begun, and the SetTexts and Tweens before this point of the track have played.
std::string textSoFar(const Actor& owner, const Scope& scope) {
  Cast& cast = scope.world->cast;
  Text text = cast.textAtStart(owner);
  if (scope.source)
    for (const Track& track : scope.source->tracks)
      if (scope.find(track.target->id) == &owner) takeOpeningText(*track.action, *scope.params, text);
  std::map<std::string_view, double> numbers;
  for (const Written& written : scope.track->written) {
    if (written.actor != &owner) continue;
    if (written.value.text)
      text = written.value.text;
    else
      numbers[written.property] = written.value.number;
  }
  const auto read = [&](std::string_view name) {
    const auto found = numbers.find(name);
    return found != numbers.end() ? found->second : cast.numberAtStart(owner, name);
  };
  Params params = *scope.track->params;
  for (const Param& param : *scope.params) params.set(param.name, param.value);
  return cast.wording().textOf(owner.node, text, read, params);
}

}  // namespace

std::vector<const Actor*> textPartsOf(TextUnit unit, const Scope& scope) {
  Cast& cast = scope.world->cast;
  const Actor& actor = *scope.actor;
  const Actor& owner = actor.part ? *actor.parent : actor;
  const auto text =
      actor.part ? actor.part->whole : std::make_shared<const std::u16string>(toUtf16(textSoFar(owner, scope)));
  std::vector<const Actor*> inside;
  for (const Actor* part : cast.partsOf(owner, unit, text)) {
    const size_t start = part->part->range.start;
    if (!actor.part || (start >= actor.part->range.start && start < actor.part->range.end)) inside.push_back(part);
  }
  return inside;
}

}  // namespace actionline
