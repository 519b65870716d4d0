#include "../math/random.h"
#include "../math/time.h"
#include "definition.h"

namespace actionline {
namespace flow {
namespace {

using namespace field;

/// Makes the plan a container of its parts, which all run at once.
void together(Plan& plan) {
  plan.isContainer = true;
  plan.length = 0;
  for (const Plan& part : plan.parts) plan.length = most(plan.length, part.start + part.length);
  plan.period = plan.length;
}

void around(Plan& plan, const Scope& scope) {
  plan.parts.push_back(planAction((*plan.action)["child"], scope));
  together(plan);
}

/// Plans an action that does not play, and leaves no trace of it in the clip. It is still checked, and still draws, so
/// that no parameter changes the random numbers of what comes after it.
void skip(Plan& plan, const Json& action, Scope scope) {
  World& outer = *scope.world;
  World apart(outer.layout, outer.cast, outer.faults, outer.seed);
  apart.isSkipped = true;
  apart.expanded = outer.expanded;
  apart.depth = outer.depth;
  scope.world = &apart;
  const size_t written = scope.track->written.size();
  Plan part = planAction(action, scope);
  scope.track->written.resize(written);
  outer.expanded = apart.expanded;
  outer.endlessSkipped += apart.endlessSkipped + (part.length == ENDLESS);
  if (scope.draws->copy) plan.skipped.push_back(std::move(part));
}

void sequence(Plan& plan, const Resolved& action, const Scope& scope) {
  Stopwatch clock;
  for (const Json& child : action.written()["children"]) {
    Plan& part = plan.parts.emplace_back(planAction(child, scope));
    part.start = clock.time();
    clock.add(part.length);
  }
  plan.isContainer = plan.isSeries = true;
  plan.length = plan.period = clock.time();
}

void spawn(Plan& plan, const Resolved& action, const Scope& scope) {
  for (const Json& child : action.written()["children"]) plan.parts.push_back(planAction(child, scope));
  together(plan);
}

void repeat(Plan& plan, const Resolved& action, const Scope& scope) {
  around(plan, scope);
  plan.laps = action.number("times");
  plan.length = plan.laps != 0 ? plan.laps * plan.period : 0;
}

void repeatForever(Plan& plan, const Resolved&, const Scope& scope) {
  around(plan, scope);
  plan.laps = plan.period != 0 ? ENDLESS : 1;
  plan.length = ENDLESS;
}

void reverseTime(Plan& plan, const Resolved&, const Scope& scope) {
  around(plan, scope);
  plan.isReversed = true;
}

void speed(Plan& plan, const Resolved& action, const Scope& scope) {
  Scope inner = scope;
  inner.speed *= action.number("speed");
  around(plan, inner);
}

void targeted(Plan& plan, const Resolved& action, const Scope& scope) {
  Scope inner = scope;
  inner.actor = scope.find(action.text("target"));
  around(plan, inner);
}

/// How many times `each` an item of a Stagger waits.
double turnOf(std::string_view from, StaggerItem item) {
  if (from == "last") return item.count - 1 - item.index;
  return from == "center" ? std::floor(std::abs(item.index - (item.count - 1) / 2)) : item.index;
}

std::vector<const Actor*> staggered(std::string_view over, const Scope& scope) {
  for (const TextUnit unit : {LINES, WORDS, LETTERS})
    if (over == TEXT_UNITS[unit]) return textPartsOf(unit, scope);
  return scope.world->cast.childrenOf(*scope.actor);
}

void stagger(Plan& plan, const Resolved& action, const Scope& scope) {
  const auto actors = staggered(action.text("over"), scope);
  const Json& child = action.written()["child"];
  Scope inner = scope;
  inner.expansion = std::make_shared<const Expansion>(Expansion{plan.action, scope.expansion});
  inner.item = {0, least(static_cast<double>(actors.size()), action.number("count"))};
  for (const Actor* actor : actors) {
    if (scope.world->faults.any()) break;
    inner.actor = actor;
    inner.item.key = hashPair(scope.item.key.value_or(0), static_cast<uint32_t>(inner.item.index));
    if (inner.item.index < inner.item.count) {
      const double wait = turnOf(action.text("from"), inner.item) * action.number("each");
      plan.parts.emplace_back(planAction(child, inner)).start = wait != 0 ? wait / scope.speed : 0;
    } else {
      skip(plan, child, inner);
    }
    inner.item.index++;
  }
  together(plan);
}

void choose(Plan& plan, const Resolved& action, const Scope& scope) {
  bool isTaken = action.number("if") != 0;
  for (const std::string_view key : {"child", "else"}) {
    const Json& branch = action.written()[key];
    if (branch && isTaken)
      plan.parts.push_back(planAction(branch, scope));
    else if (branch)
      skip(plan, branch, scope);
    isTaken = !isTaken;
  }
  together(plan);
}

void playClip(Plan& plan, const Resolved& action, const Scope& scope) {
  const std::string_view name = action.text("clip");
  for (const Expansion* at = scope.expansion.get(); at; at = at->outer.get())
    if (at->action == plan.action)
      scope.world->faults.fail("cycle: clip " + quote(name) + " plays itself", *plan.action, "clip");
  const Params params = paramsPassed(action, scope);
  weigh(params.size(), scope);
  Scope inner = scope;
  inner.params = &params;
  inner.expansion = std::make_shared<const Expansion>(Expansion{plan.action, scope.expansion});
  inner.casting = std::make_shared<const Casting>(Casting{action.written()["targets"], scope.actor, scope.casting});
  inner.source = scope.world->project.findClip(name);
  for (const Track& track : inner.source->tracks) {
    inner.actor = inner.find(track.target->id);
    scope.world->variables[static_cast<size_t>(scope.clip)].played.push_back(inner.actor->node);
    plan.parts.push_back(planAction(*track.action, inner));
  }
  scope.world->passed[scope.clip] = params;
  together(plan);
}

constexpr std::string_view STAGGERED[] = {"children", "letters", "words", "lines"};
constexpr std::string_view STAGGER_ORDERS[] = {"first", "last", "center"};

constexpr Field INNER = of("child", FieldKind::Action);
constexpr Field ONE_CHILD[] = {INNER};
constexpr Field CHILDREN[] = {of("children", FieldKind::Actions)};
constexpr Field REPEAT[] = {count("times"), INNER};
constexpr Field SPEED[] = {number("speed").positive(), INNER};
constexpr Field TARGETED[] = {of("target", FieldKind::Node), INNER};
constexpr Field STAGGER[] = {
    choice("over", STAGGERED).inVersion2(), size("each"), choice("from", STAGGER_ORDERS).optional(),
    count("count").inVersion2(ENDLESS),     INNER,
};
constexpr Field CHOICE[] = {of("if", FieldKind::Condition), INNER, of("else", FieldKind::Action).optional()};
constexpr Field PLAYED_CLIP[] = {
    of("clip", FieldKind::Clip),
    of("params", FieldKind::Params).optional(),
    of("targets", FieldKind::Targets).optional(),
};

constexpr Definition ALL[] = {
    Definition{"Sequence", CHILDREN}.shapedBy(sequence),
    Definition{"Spawn", CHILDREN}.shapedBy(spawn),
    Definition{"Repeat", REPEAT}.shapedBy(repeat),
    Definition{"RepeatForever", ONE_CHILD}.shapedBy(repeatForever),
    Definition{"ReverseTime", ONE_CHILD}.shapedBy(reverseTime),
    Definition{"Speed", SPEED}.shapedBy(speed),
    Definition{"Targeted", TARGETED}.shapedBy(targeted),
    Definition{"Stagger", STAGGER}.shapedBy(stagger),
    Definition{"If", CHOICE}.shapedBy(choose).inVersion2(),
    Definition{"Clip", PLAYED_CLIP}.shapedBy(playClip),
    Definition{"DelayTime", TIMED},
};

}  // namespace
}  // namespace flow

Span<Definition> flowActions() { return flow::ALL; }

}  // namespace actionline
