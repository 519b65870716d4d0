// The checks of actions, and of the values that they take.
#include <algorithm>

#include "../actions/builtin_values.h"
#include "../actions/definition.h"
#include "check.h"

namespace actionline {
namespace action_rules {
namespace {

using namespace field;

bool checkBuiltin(Checker& checker, const Json& name) {
  if (checker.version < 2)
    return checker.faults.fail("a built-in value needs \"version\": 2 at the top of the file", name);
  const Names known(std::begin(BUILTIN_NAMES), std::end(BUILTIN_NAMES));
  return std::count(known.begin(), known.end(), name.text()) || checker.refuseName(name, "built-in value", known);
}

bool isNamedEase(std::string_view name) { return name == "Linear" || namedEase(name); }
bool needsSettings(std::string_view name) { return name == "CubicBezier" || easeModeNamed(name); }

bool checkEase(Checker& checker, const Json& ease) {
  const Json& type = ease.isObject() ? ease["type"] : ease;
  const bool isKnown = isNamedEase(type.text()) || needsSettings(type.text());
  if (isKnown && ease.isObject()) return checker.checkFields(ease, easeFields(type.text()));
  if (isKnown) return checker.expect(!needsSettings(type.text()), "an object with its parameters", ease);
  const std::vector<std::string> named = easeNames();
  Names known(named.begin(), named.end());
  if (ease.isObject()) known.insert(known.end(), {"In", "Out", "InOut", "CubicBezier"});
  return checker.expectField(bool(type), "a name", ease, "type") && checker.refuseName(type, "ease", known);
}

bool checkTweened(Checker& checker, const Json& property) {
  const std::string_view name = property.text();
  const PropertyKind kind = propertyOf(name, checker.version).kind;
  const bool isFree = !name.empty() && name != "children" && kind != PropertyKind::Flag && kind != PropertyKind::String;
  checker.tweened.add(name);
  return checker.expect(isFree, "the name of a number", property);
}

constexpr std::string_view COMPARISONS[] = {"==", "!=", "<", "<=", ">", ">="};
/// A track with one of these has to be planned to be known sound.
constexpr std::string_view PLANNED[] = {"Clip", "Stagger", "If", "Emit", "Speed", "ReverseTime"};

constexpr Field SCALING[] = {number("times").optional(), number("plus").optional()};
constexpr Field PARAM[] = {text("param")};
constexpr Field BUILTIN[] = {custom("builtin", checkBuiltin)};
constexpr Field COMMON[] = {custom("ease", checkEase).optional(), text("name").optional(),
                            boolean("disabled").optional()};

bool checkCompared(Checker& checker, const Json& value) {
  return checker.isInAction ? checkArgument(checker, value) : checkParamValue(checker, value);
}

constexpr Field CONDITION[] = {text("param"), choice("is", COMPARISONS), custom("value", checkCompared)};

}  // namespace
}  // namespace action_rules

bool Checker::checkNumber(const Json& value, const Field& rule) {
  using namespace action_rules;
  using namespace field;
  if (value.isNumber()) {
    std::string fault = numberFault(rule, value.number());
    return fault.empty() || faults.fail(std::move(fault), value);
  }
  if (!expect(isInAction && (value["param"] || value["random"] || value["builtin"]), "a number", value)) return false;
  isInAction = false;
  isUnproven = true;
  bool isSound = true;
  if (value["param"] || !value["random"]) {
    isSound = checkFields(value, value["param"] ? PARAM : BUILTIN, SCALING);
  } else {
    const Field end = rule.with(&Field::isWhole, false);
    const Field range[] = {of("random", FieldKind::Range).with(&Field::fields, Fields(&end, 1)),
                           text("link").inVersion2()};
    isSound = checkFields(value, range);
  }
  isInAction = true;
  return isSound;
}

bool checkParamValue(Checker& checker, const Json& value) {
  return checker.expect(value.isText() || std::isfinite(value.number(ENDLESS)), "a number or text", value);
}

bool checkArgument(Checker& checker, const Json& value) {
  return value.isText() || checker.checkNumber(value, field::ANY_NUMBER);
}

bool checkLabel(Checker& checker, const Json& value) {
  return value["param"] ? checker.checkNumber(value, field::ANY_NUMBER) : checker.expect(value.isText(), "text", value);
}

bool checkFrame(Checker& checker, const Json& value) {
  return value.isObject() && !value["param"] ? checker.checkFields(value, field::HELD_FRAME)
                                             : checkLabel(checker, value);
}

bool Checker::checkCondition(const Json& condition) {
  if (!checkRecord(condition, action_rules::CONDITION)) return false;
  const std::string is(condition["is"].text());
  return expect(!condition["value"].isText() || is == "==" || is == "!=", "a number for " + is, condition["value"]);
}

bool Checker::checkAction(const Json& action) {
  using namespace action_rules;
  if (!expect(action.isObject(), "an object", action)) return false;
  const Json& type = action["type"];
  const Definition* definition = definitionOf(type.text());
  if (!definition)
    return expectField(bool(type), "a name", action, "type") && refuseName(type, "action type", actionTypes());
  if (!enter(action)) return false;
  isInAction = true;
  if (!checkFields(action, definition->fields, COMMON)) return false;

  const bool needsAxis = definition->fields.begin() == field::AXES;
  if (!expectField(!needsAxis || action["x"] || action["y"], "a number, unless y is given", action, "x")) return false;
  if (findField(definition->fields, "property") && !checkTweened(*this, action["property"])) return false;
  const bool isTimed = findField(definition->fields, "duration");
  if (definition->since > version || (!isTimed && action["ease"]) ||
      std::count(std::begin(PLANNED), std::end(PLANNED), definition->type))
    isUnproven = true;
  return leave();
}

}  // namespace actionline
