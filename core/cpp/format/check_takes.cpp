#include "check_machines.h"
#include "check_scene.h"

namespace actionline {
namespace take_rules {
namespace {

using namespace field;

constexpr Field WHEN = size("time");
constexpr Field SEND[] = {WHEN, text("send")};
constexpr Field SET[] = {WHEN, text("set"), custom("value", checkParamValue)};
constexpr Field PLAY[] = {WHEN, text("play")};
constexpr Field QUEUE[] = {WHEN, text("queue")};
constexpr Field CLEAR[] = {WHEN, text("clear"), MIX};
constexpr Field ON_LAYER[] = {
    text("layer").optional(), MIX, boolean("additive").optional(), PLAY_LOOP, PLAY_PARAMS, PLAY_FROM};

/// An input's fields, by the key that says which call it is.
struct Call {
  std::string_view name;
  Fields fields;
  Fields more{};
};

constexpr Call CALLS[] = {
    {"send", SEND}, {"set", SET}, {"play", PLAY, ON_LAYER}, {"queue", QUEUE, ON_LAYER}, {"clear", CLEAR}};

bool checkInput(Checker& checker, const Json& input) {
  if (!checker.expect(input.isObject(), "an object", input)) return false;
  const Call* found = nullptr;
  for (const Call& call : CALLS) {
    if (!input[call.name]) continue;
    if (found)
      return checker.faults.fail("has both " + quote(found->name) + " and " + quote(call.name) + "; make it two inputs",
                                 input);
    found = &call;
  }
  if (found) return checker.checkFields(input, found->fields, found->more);
  const std::string_view typed = input.at(input.at(0).key() == "time").key();
  return checker.faults.fail(
      typed.empty() ? "must have one of send, set, play, queue, clear" : unknownName("input", typed, namesOf(CALLS)),
      input);
}

bool checkInputs(Checker& checker, const Json& inputs) { return checker.checkList(inputs, custom("", checkInput)); }

constexpr Field TAKE[] = {text("name"), size("duration").optional(), PLAY_PARAMS, custom("inputs", checkInputs)};

}  // namespace
}  // namespace take_rules

bool checkTakes(Checker& checker, const Json& takes) {
  return checker.check(takes, field::named("takes", take_rules::TAKE));
}

}  // namespace actionline
