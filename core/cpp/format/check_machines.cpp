#include "check_machines.h"

#include "../actions/plan.h"

namespace actionline {
namespace machine_rules {
namespace {

using namespace field;

constexpr Field TRANSITION[] = {text("to"), MIX, text("wait").optional(), of("if", FieldKind::Condition).optional()};

bool checkTransition(Checker& checker, const Json& value) {
  if (value.isObject()) return checker.checkFields(value, TRANSITION);
  return checker.expect(value.isText(), "a state's name or an object", value);
}

bool checkTransitions(Checker& checker, const Json& value) {
  return value.isList() ? checker.checkList(value, custom("", checkTransition)) : checkTransition(checker, value);
}

bool checkSignals(Checker& checker, const Json& value) { return checker.checkMap(value, checkTransitions); }

constexpr Field GRAPH_PLACE[] = {number("x").optional(), number("y").optional()};
constexpr Field STATE[] = {
    text("name"),
    of("clip", FieldKind::Clip).optional(),
    PLAY_LOOP,
    PLAY_PARAMS,
    PLAY_FROM,
    boolean("final").optional(),
    custom("on", checkSignals).optional(),
    record("editor", GRAPH_PLACE).optional(),
    custom("next", checkTransitions).optional(),
};
constexpr Field MACHINE[] = {
    text("name"),
    text("start"),
    MIX,
    boolean("additive").optional(),
    custom("on", checkSignals).optional(),
    record("editor", GRAPH_PLACE).optional(),
    named("states", STATE),
};

}  // namespace
}  // namespace machine_rules

namespace {

class MachineReader {
 public:
  MachineReader(const Project& project, const Json& written, Faults& faults)
      : project_(project), written_(written), faults_(faults) {}

  Machine read() {
    machine_.name = written_["name"].text();
    machine_.additive = written_["additive"].boolean();
    for (const Json& state : written_["states"]) {
      indices_.emplace(state["name"].text(), machine_.states.size());
      machine_.states.push_back(
          {state["name"].text(), project_.findClip(state["clip"].text()), layerOptionsOf(state), {}, {}});
    }
    machine_.start = stateNamed(written_["start"]);
    machine_.on = readSignals(written_["on"], waitsOf({machine_.states.data(), machine_.states.size()}));
    for (size_t index = 0; index < machine_.states.size(); index++) {
      State& state = machine_.states[index];
      const NameSet waits = waitsOf({&state, 1});
      state.on = readSignals(writtenState(index)["on"], waits);
      state.next = readTransitions(writtenState(index)["next"], waits);
    }
    if (!faults_.any()) refuseRing();
    return std::move(machine_);
  }

 private:
  const Json& writtenState(size_t index) const { return written_["states"].at(index); }

  size_t stateNamed(const Json& name) {
    const auto found = indices_.find(name.text());
    if (found != indices_.end()) return found->second;
    if (!faults_.any()) faults_.fail(unknownName("state", name.text(), namesOf(machine_.states)), name);
    return 0;
  }

  static NameSet waitsOf(Span<State> states) {
    NameSet waits;
    waits.add("end");
    for (const State& state : states)
      if (state.clip)
        for (const Marker& marker : state.clip->markers) waits.add(marker.name);
    return waits;
  }

  Transitions readTransitions(const Json& written, const NameSet& waits) {
    Transitions transitions;
    for (const Json& each :
         written.isList() ? Span(written.begin(), written.size()) : Span(&written, written ? 1 : 0)) {
      Transition& transition = transitions.emplace_back();
      transition.to = stateNamed(each.isText() ? each : each["to"]);
      transition.mix = each["mix"].number(written_["mix"].number(DEFAULT_MIX));
      if (const Json& test = each["if"])
        transition.condition = Condition{test["param"].text(), test["is"].text(), ParamValue(test["value"])};
      if (const Json& wait = each["wait"]) {
        transition.wait = wait.text();
        if (!waits.has(wait.text()) && !faults_.any())
          faults_.fail(unknownName("marker", wait.text(), waits.list()), wait);
      }
    }
    return transitions;
  }

  std::vector<SignalTransitions> readSignals(const Json& on, const NameSet& waits) {
    std::vector<SignalTransitions> signals;
    for (const Json& signal : on) signals.push_back({signal.key(), readTransitions(signal, waits)});
    return signals;
  }

  /// Also checks its parameters. The answer only counts for a state that has a `next`.
  bool isInstant(const State& state, const Json& written) {
    if (!state.clip) return true;
    const Result<Params> params = withParams(state.clip->params, state.options.params);
    if (!params) return faults_.fail(params.error().reason, written, "params");
    bool hasLength = state.options.loop.value_or(state.clip->loop);
    if (!written["next"] && !written["params"]) return false;
    Cast cast(project_, nullptr);
    World world(Layout(project_), cast, faults_, hashSeed(0));
    for (const Track& track : state.clip->tracks)
      if (planTrack(world, track, params.value()).length != 0) hasLength = true;
    return !hasLength;
  }

  /// A search in depth, with its own stack since a chain may be long.
  void refuseRing() {
    const std::vector<State>& states = machine_.states;
    // By state: how many of its `next` transitions have yet to be followed.
    std::vector<size_t> left;
    for (size_t index = 0; index < states.size() && !faults_.any(); index++)
      left.push_back(isInstant(states[index], writtenState(index)) ? states[index].next.size() : 0);
    std::vector<char> isOnPath(states.size());
    for (size_t first = 0; first < states.size() && !faults_.any(); first++) {
      std::vector<size_t> path{first};
      while (!path.empty()) {
        const size_t state = path.back();
        isOnPath[state] = left[state] != 0;
        if (!left[state]) {
          path.pop_back();
          continue;
        }
        const size_t next = states[state].next[--left[state]].to;
        if (isOnPath[next]) return nameRing(path, next);
        path.push_back(next);
      }
    }
  }

  void nameRing(const std::vector<size_t>& path, size_t first) {
    std::string ring;
    size_t named = 0;
    for (const size_t state : path)
      if ((named || state == first) && named++ < 10) ring += quote(machine_.states[state].name) + " → ";
    ring += quote(machine_.states[first].name);
    faults_.fail("a ring of \"next\" transitions with no length would never end: " + ring, writtenState(path.back()),
                 "next");
  }

  const Project& project_;
  const Json& written_;
  Faults& faults_;
  Machine machine_;
  std::map<std::string_view, size_t> indices_;
};

}  // namespace

bool checkMachineFields(Checker& checker, const Json& machines) {
  return checker.check(machines, field::named("machines", machine_rules::MACHINE));
}

Machine readMachine(const Project& project, const Json& written, Faults& faults) {
  return MachineReader(project, written, faults).read();
}

}  // namespace actionline
