#include "resolve.h"

#include <algorithm>

#include "../math/random.h"
#include "../model/limits.h"
#include "../model/text.h"
#include "builtin_values.h"
#include "sampler.h"

namespace actionline {
namespace {

/// One of a Clip's `params`, which may be a number or text.
constexpr Field ARGUMENT = field::of("", FieldKind::Json);

FieldValue resolve(const Json& value, const Field& rule, const Scope& scope);

FieldValue numberValue(double number) {
  FieldValue value;
  value.isSet = true;
  value.number = number;
  return value;
}

FieldValue textValue(std::string_view text) {
  FieldValue value;
  value.isSet = value.isText = true;
  value.text = text;
  return value;
}

ParamValue asParam(const FieldValue& value) {
  return value.isText ? ParamValue(std::string(value.text)) : ParamValue(value.number);
}

/// The parameter that `use` names, or null after a fault. Without `isText`, it may hold either type.
const ParamValue* paramOf(const Json& use, const Scope& scope, std::optional<bool> isText) {
  const std::string_view name = use["param"].text();
  const ParamValue* given = scope.params->find(name);
  if (given && given->isText == isText.value_or(given->isText)) return given;
  const std::string reason = given ? quote(name) + " must hold a " + (*isText ? "string" : "number") + " here"
                                   : unknownName("parameter", name, namesOf(*scope.params));
  scope.world->faults.fail(reason, use, "param");
  return nullptr;
}

FieldValue resolveCondition(const Json& written, const Scope& scope) {
  const FieldValue value = resolve(written["value"], field::ANY_NUMBER, scope);
  paramOf(written, scope, value.isText);
  const bool holds = Condition{written["param"].text(), written["is"].text(), asParam(value)}.holds(*scope.params);
  // Plays that take the same branch share a compiled clip, whatever values led them there.
  scope.world->used.assign(1, holds);
  FieldValue outcome = numberValue(holds);
  outcome.items.push_back(value);
  return outcome;
}

FieldValue resolveArguments(const Json& params, const Scope& scope) {
  // By name, so that the order of keys in a file does not change which number gets which draw.
  std::map<std::u16string, const Json*> sorted;
  for (const Json& member : params) sorted.emplace(toUtf16(member.key()), &member);
  FieldValue all = numberValue(0);
  for (const auto& entry : sorted)
    all.items.emplace_back(resolve(*entry.second, ARGUMENT, scope)).key = entry.second->key();
  return all;
}

FieldValue keptToRules(double result, const Json& written, const Field& rule, const Scope& scope) {
  World& world = *scope.world;
  if (Sampler* copy = scope.draws->copy) result = copy->resolved(written, rule, result, scope);
  if (rule.isWhole) result = roundHalfUp(result);
  std::string fault = numberFault(rule, result);
  if (fault.empty()) return numberValue(result);
  // A file that loads must not fail on one shape of phone.
  if (!world.isSkipped && !(world.layout.screen() && isScreenEdge(written)))
    world.faults.fail(std::move(fault), written);
  const double low = most(rule.low, -limits::MAGNITUDE);
  return numberValue(rule.isPositive ? 1 : most(low, least(least(rule.high, limits::MAGNITUDE), result)));
}

uint32_t numberedDraw(int ordinal, const Scope& scope) {
  const Draws& draws = *scope.draws;
  if (draws.copy) return draws.copy->draw(ordinal);
  return hashPair(hashPair(hashPair(scope.world->seed, draws.target), draws.nth + 1), static_cast<uint32_t>(ordinal));
}

/// The bits that all ranges with this link have: in one copy, else in one item of a Stagger, else in the track.
uint32_t drawLinked(std::string_view link, const Scope& scope) {
  const uint32_t bits = numberedDraw(linkedDraw(toUtf16(link)), scope);
  return scope.item.key && !scope.draws->copy ? hashPair(bits, *scope.item.key) : bits;
}

FieldValue resolveNumber(const Json& value, const Field& rule, const Scope& scope) {
  World& world = *scope.world;
  const auto scaled = [&](double number) { return number * value["times"].number(1) + value["plus"].number(0); };
  if (value["param"]) {
    std::optional<bool> isText;
    if (&rule != &ARGUMENT) isText = rule.kind == FieldKind::Frames || rule.kind == FieldKind::Label;
    const ParamValue* given = paramOf(value, scope, isText);
    if (!given) return {};
    world.used.push_back(*given);
    return given->isText ? textValue(given->text) : keptToRules(scaled(given->number), value, rule, scope);
  }
  if (const Json& range = value["random"]) {
    const std::string_view link = value["link"].text();
    const double low = range.at(0).number();
    const double drawn =
        low + (range.at(1).number() - low) * (link.empty() ? draw(scope) : drawLinked(link, scope)) / 0x1p32;
    world.used.emplace_back(drawn);
    return keptToRules(drawn, value, rule, scope);
  }
  return keptToRules(scaled(builtinValue(value["builtin"].text(), scope)), value, rule, scope);
}

FieldValue resolve(const Json& value, const Field& rule, const Scope& scope) {
  if (!value) return std::isnan(rule.fallback) ? FieldValue() : numberValue(rule.fallback);
  if (value.isText()) return textValue(value.text());
  if (!value.isNested()) return numberValue(value.number(value.boolean()));
  if (rule.kind == FieldKind::Params) return resolveArguments(value, scope);
  if (rule.kind == FieldKind::Condition) return resolveCondition(value, scope);
  FieldValue list = numberValue(0);
  if (value.isList()) {
    weigh(value.size(), scope);
    for (size_t index = 0; index < value.size(); index++)
      list.items.push_back(resolve(value.at(index), index < rule.fields.size() ? rule.fields[index] : rule, scope));
    return list;
  }
  if (rule.kind != FieldKind::Frames || value["param"]) return resolveNumber(value, rule, scope);
  for (const Field& part : field::HELD_FRAME) list.items.push_back(resolve(value[part.name], part, scope));
  return list;
}

bool holdsNoNumbers(FieldKind kind) {
  return kind == FieldKind::Action || kind == FieldKind::Actions || kind == FieldKind::Json ||
         kind == FieldKind::Targets;
}

}  // namespace

Resolved::Resolved(const Json& owner, Fields fields, const Scope& scope)
    : owner_(owner), fields_(fields), values_(fields.size() + 1) {
  // In the order of `fields`, so that the order of keys in a file does not change which number gets which draw.
  for (size_t index = 0; index < fields.size(); index++)
    if (!holdsNoNumbers(fields[index].kind)) values_[index] = resolve(owner[fields[index].name], fields[index], scope);
}

size_t Resolved::indexOf(std::string_view name) const {
  const Field* found = findField(fields_, name);
  return found ? static_cast<size_t>(found - fields_.begin()) : fields_.size();
}

uint32_t draw(const Scope& scope) { return numberedDraw(scope.draws->count++, scope); }

void weigh(size_t listSize, const Scope& scope) {
  if (scope.expansion) scope.world->expanded += listSize / 2;
}

std::optional<EaseCurve> resolveEase(const Json& ease, const Scope& scope) {
  if (!ease.isObject()) return ease ? namedEase(ease.text()) : std::nullopt;
  const std::string_view type = ease["type"].text();
  const Resolved settings(ease, easeFields(type), scope);
  if (const auto mode = easeModeNamed(type)) return rateCurve(*mode, settings.number("rate"));
  if (type == "CubicBezier") {
    EaseCurve bezier{EaseFamily::CubicBezier};
    for (size_t index = 0; index < 4; index++) bezier.points[index] = settings["points"].items[index].number;
    return bezier;
  }
  std::optional<EaseCurve> named = namedEase(type);
  if (!named) return named;
  if (settings["overshoot"].isSet) return backCurve(named->mode, settings.number("overshoot"));
  if (settings["period"].isSet && named->family == EaseFamily::Elastic) named->setting = settings.number("period");
  return named;
}

Params paramsPassed(const Resolved& action, const Scope& scope) {
  Params given;
  for (const FieldValue& argument : action["params"].items) given.set(argument.key, asParam(argument));
  Result<Params> params = withParams(scope.world->project.findClip(action.text("clip"))->params, given);
  if (!params) scope.world->faults.fail(params.error().reason, action.written(), "params");
  return std::move(params).value();
}

}  // namespace actionline
