#include "check.h"

#include <algorithm>

#include "../model/language.h"
#include "../model/limits.h"

namespace actionline {
namespace {

const Field* findRule(Fields rules, Fields more, std::string_view name) {
  const Field* rule = findField(rules, name);
  return rule ? rule : findField(more, name);
}

bool isColour(std::string_view text) {
  return text.size() == 7 && text[0] == '#' && text.find_first_not_of("0123456789abcdefABCDEF", 1) == text.npos;
}

bool checkChoice(Checker& checker, const Json& value, Span<std::string_view> choices) {
  const bool isKnown = value.isText() && std::find(choices.begin(), choices.end(), value.text()) != choices.end();
  return isKnown || checker.refuseName(value, value.key(), Names(choices.begin(), choices.end()));
}

constexpr Field ANY_POINT = field::of("", FieldKind::Point);
constexpr Field ANY_ACTION = field::of("", FieldKind::Action);
constexpr Field ANY_FRAME = field::custom("", checkFrame);

}  // namespace

bool checkLanguage(Checker& checker, const Json& tag) {
  return checker.expect(isLanguageTag(tag.text()), A_LANGUAGE, tag);
}

bool Checker::expect(bool holds, std::string_view what, const Json& value) {
  return holds || faults.fail(mustBe(what, value), value);
}

bool Checker::expectField(bool holds, std::string_view what, const Json& owner, std::string_view key, Fields rules,
                          Fields more) {
  if (holds) return true;
  if (const Json& value = owner[key]) return expect(false, what, value);
  Names others;
  for (const Json& member : owner)
    if (!findRule(rules, more, member.key())) others.push_back(member.key());
  std::string hint = what.empty() ? "" : ": it must be " + std::string(what);
  if (const auto typed = nearest(key, others)) hint = "; found " + quote(*typed) + ", did you mean " + quote(key) + "?";
  return faults.fail("is missing" + hint, owner, key);
}

bool Checker::count(const Json& part) {
  return ++parts_ <= limits::PARTS || faults.fail("the file is " + pastLimit(limits::PARTS, "parts"), part);
}

bool Checker::enter(const Json& owner) {
  return ++depth_ <= limits::NESTING || faults.fail("nested " + pastLimit(limits::NESTING, "levels"), owner);
}

bool Checker::leave() {
  if (!--depth_) isInAction = false;
  return true;
}

bool Checker::checkFields(const Json& record, Fields rules, Fields more) {
  if (!count(record)) return false;
  for (const Json& member : record) {
    const Field* rule = findRule(rules, more, member.key());
    const bool isNewer = rule && rule->since > version;
    if (isNewer) member.isNewer_ = true;
    if (!(rule && !isNewer ? check(member, *rule) : checkJson(member))) return false;
  }
  for (const Field& rule : rules)
    if (!rule.isOptional && !record[rule.name]) return expectField(false, "", record, rule.name, rules, more);
  return true;
}

bool Checker::checkRecord(const Json& value, Fields rules) {
  return expect(value.isObject(), "an object", value) && checkFields(value, rules);
}

bool Checker::openList(const Json& value, size_t length) {
  if (value.isList() && (!length || value.size() == length)) return count(value);
  return expect(false, length ? "a list of " + std::to_string(length) + " numbers" : "a list", value);
}

bool Checker::checkList(const Json& value, const Field& item, size_t length, Fields places) {
  if (!openList(value, length)) return false;
  for (size_t index = 0; index < value.size(); index++)
    if (!check(value.at(index), index < places.size() ? places[index] : item)) return false;
  return true;
}

bool Checker::checkNamed(const Json& value, Fields rules, std::string_view nameKey, NameSet& taken) {
  if (!openList(value)) return false;
  for (const Json& record : value) {
    if (!checkRecord(record, rules)) return false;
    const Json& name = record[nameKey];
    if (!expect(!name.text().empty(), "a name", name)) return false;
    if (!taken.add(name.text())) return faults.fail("duplicate " + std::string(nameKey) + " " + quote(name), name);
  }
  return true;
}

bool Checker::checkMap(const Json& value, Field::Check each) {
  if (!expect(value.isObject(), "an object", value)) return false;
  for (const Json& member : value)
    if (!each(*this, member)) return false;
  return true;
}

bool Checker::refuseName(const Json& value, std::string_view what, const Names& known) {
  return expect(value.isText(), "a name", value) && faults.fail(unknownName(what, value.text(), known), value);
}

bool Checker::checkName(const Json& value, std::string_view what, const NameSet& known) {
  return (value.isText() && known.has(value.text())) || refuseName(value, what, known.list());
}

bool Checker::checkJson(const Json& value) {
  if (!value.isNested()) return true;
  if (!count(value) || !enter(value)) return false;
  for (const Json& inner : value)
    if (!checkJson(inner)) return false;
  return leave();
}

bool Checker::checkTargets(const Json& value) {
  return checkMap(value, [](Checker& checker, const Json& target) {
    const NameSet& ids = checker.nodeIds;
    if (!ids.has(target.key())) return checker.faults.fail(unknownName("node", target.key(), ids.list()), target);
    return target.text("?").empty() || checker.checkName(target, "node", ids);
  });
}

bool Checker::check(const Json& value, const Field& rule) {
  switch (rule.kind) {
    case FieldKind::Number: return checkNumber(value, rule);
    case FieldKind::Boolean: return expect(value.isBoolean(), "true or false", value);
    case FieldKind::Text: return expect(value.isText(), "text", value);
    case FieldKind::Label: return checkLabel(*this, value);
    case FieldKind::Choice: return checkChoice(*this, value, rule.choices);
    case FieldKind::Color: return expect(isColour(value.text()), "a colour such as \"#ff8800\"", value);
    case FieldKind::Node: return checkName(value, "node", nodeIds);
    case FieldKind::Clip: return checkName(value, "clip", clipNames);
    case FieldKind::Point: return checkList(value, field::ANY_NUMBER, 2);
    case FieldKind::Points: return checkList(value, ANY_POINT) && expect(value.size(), "at least one point", value);
    case FieldKind::Box: return checkList(value, field::ANY_NUMBER, 4, rule.fields);
    case FieldKind::Range: return checkList(value, rule.fields[0], 2);
    case FieldKind::Frames: return checkList(value, ANY_FRAME);
    case FieldKind::Params: return checkMap(value, checkArgument);
    case FieldKind::Targets: return checkTargets(value);
    case FieldKind::Json: return checkJson(value);
    case FieldKind::Condition: return checkCondition(value);
    case FieldKind::Action: return checkAction(value);
    case FieldKind::Actions: return checkList(value, ANY_ACTION);
    case FieldKind::Record: return checkRecord(value, rule.fields);
    case FieldKind::Custom: return rule.check(*this, value);
    case FieldKind::Records: break;
  }
  if (!rule.nameKey.empty()) {
    NameSet names;
    return checkNamed(value, rule.fields, rule.nameKey, names);
  }
  if (!openList(value)) return false;
  for (const Json& record : value)
    if (!checkRecord(record, rule.fields)) return false;
  return expect(rule.mayBeEmpty || value.size(), "a list of at least one", value);
}

}  // namespace actionline
