#include "animator_inputs.h"

#include "fault.h"
#include "project.h"

namespace actionline {

AnimatorInputs::AnimatorInputs(const std::vector<Clip>& clips, const std::vector<Machine>& machines) {
  for (const Clip& clip : clips) {
    for (const Param& param : clip.params) {
      addType(param.name, param.value.isText);
      if (!defaults.find(param.name)) defaults.set(param.name, param.value);
    }
  }
  const auto addConditions = [this](const std::vector<SignalTransitions>& on, const Transitions& next) {
    const auto add = [this](const Transitions& transitions) {
      for (const Transition& transition : transitions)
        if (const auto& test = transition.condition) addType(test->param, test->value.isText);
    };
    for (const SignalTransitions& signal : on) add(signal.transitions);
    add(next);
  };
  for (const Machine& machine : machines) {
    addConditions(machine.on, {});
    for (const State& state : machine.states) {
      addConditions(state.on, state.next);
      for (const SignalTransitions& signal : state.on) signals.add(signal.name);
    }
    for (const SignalTransitions& signal : machine.on) signals.add(signal.name);
  }
  for (const Param& param : firstTypes_) {
    const ParamValue* usual = defaults.find(param.name);
    all.set(param.name, usual ? *usual : ofBothTypes_.count(param.name) ? ParamValue(0) : param.value);
  }
}

void AnimatorInputs::addType(std::string_view name, bool isText) {
  const ParamValue* first = firstTypes_.find(name);
  if (!first)
    firstTypes_.set(name, isText ? ParamValue("") : ParamValue(0));
  else if (first->isText != isText)
    ofBothTypes_.insert(name);
}

Result<> AnimatorInputs::checkParam(std::string_view name, const ParamValue& value) const {
  const ParamValue* first = firstTypes_.find(name);
  if (!first) return refusal(unknownName("parameter", name, namesOf(firstTypes_)));
  const bool takesBoth = ofBothTypes_.count(name);
  if ((takesBoth || first->isText == value.isText) && std::isfinite(value.number)) return {};
  const std::string other = !takesBoth ? "" : first->isText ? " or a number" : " or a string";
  return refusal("parameter " + quote(name) + " " + mustBe(std::string("a ") + first->typeName() + other, value));
}

}  // namespace actionline
