#include "plan.h"

#include <utility>

#include "../math/random.h"
#include "../math/time.h"
#include "../model/limits.h"
#include "../model/text.h"
#include "definition.h"
#include "sampler.h"

namespace actionline {
namespace {

/// Written so that the NaN of 0 / 0, from speeds that underflow, is no length too.
double settledLength(double length) { return length > EPSILON ? length : 0; }

std::optional<Motion> straightMotion(Mode mode, const Property& property, double amount) {
  switch (mode) {
    case Mode::By: return motion::by(property, amount);
    case Mode::To: return motion::to(property, amount);
    case Mode::From: return motion::from(property, amount);
    default: return std::nullopt;
  }
}

void addMotions(Plan& plan, const Definition& definition, const Resolved& action, const Scope& scope) {
  for (const Drive& drive : definition.drives) {
    // An axis that is left out is untouched.
    if (!drive.field.empty() && !action[drive.field].isSet) continue;
    const double amount = drive.field.empty() ? 0 : action.number(drive.field);
    const std::string_view name = drive.property.empty() ? action.text("property") : drive.property;
    const Property property = propertyOf(name, scope.world->project.version);
    auto made = definition.motion ? definition.motion(property, amount, action, scope)
                                  : straightMotion(definition.mode, property, amount);
    if (made) plan.motions.push_back(std::move(*made));
  }
}

bool mayPlan(const Json& action, const Definition& definition, const Scope& scope) {
  World& world = *scope.world;
  if (world.faults.any()) return false;
  if (scope.expansion && ++world.expanded > limits::EXPANSION) {
    const Expansion* outermost = scope.expansion.get();
    while (outermost->outer) outermost = outermost->outer.get();
    return world.faults.fail("expands " + pastLimit(limits::EXPANSION, "actions"), *outermost->action);
  }
  if (++world.depth > limits::NESTING)
    return world.faults.fail("nested " + pastLimit(limits::NESTING, "levels"), action);
  if (definition.since <= world.project.version) return true;
  const std::string needs = " needs \"version\": " + std::to_string(definition.since) + " at the top of the file";
  return world.faults.fail(std::string(definition.type) + needs, action, "type");
}

/// Returns its place among the variables. `draws` are as they stood before it.
int addVariable(Plan& plan, const Scope& scope, Draws draws) {
  World& world = *scope.world;
  const int index = static_cast<int>(world.variables.size());
  world.variables.push_back({plan.action, plan.actor, draws, scope.speed, scope.item, scope.clip, plan.signal,
                             structureOf(plan, world), world.motionSlots});
  for (Motion& each : plan.motions) each.slot = static_cast<int>(world.motionSlots++);
  return index;
}

void refuseEndless(const Plan& plan, Faults& faults) {
  if (plan.isReversed) faults.fail("ReverseTime cannot hold an endless action", *plan.action, "child");
  if (plan.ease) faults.fail("an endless action cannot have an ease", *plan.action, "ease");
}

}  // namespace

const Actor* Scope::find(std::string_view id) const {
  for (const Casting* at = casting.get(); at; at = at->outer.get()) {
    const Json& target = at->targets[id];
    if (!target) continue;
    id = target.text();
    if (id.empty()) return at->actor;
  }
  return &world->project.findNode(id)->actor;
}

uint32_t hashSeed(double seed) { return hashText(toUtf16(numberText(seed))); }

Plan planOwn(const Definition& definition, Resolved& resolved, const Scope& scope) {
  World& world = *scope.world;
  Plan plan;
  if (world.faults.any()) return plan;
  plan.action = &resolved.written();
  plan.actor = scope.actor;
  plan.isDisabled = resolved.written()["disabled"].boolean();
  movePlaces(definition, resolved, scope);
  if (!world.used.empty() && (!definition.shape || definition.passesParams())) world.used.assign(1, 0);
  const double length = definition.length ? definition.length(resolved) : resolved.number("duration");
  plan.length = settledLength(length / scope.speed);
  plan.ease = resolveEase(resolved.written()["ease"], scope);
  addMotions(plan, definition, resolved, scope);
  if (definition.signal) {
    plan.signal = static_cast<int>(world.signals.size());
    world.signals.push_back(definition.signal(resolved));
  }
  return plan;
}

std::vector<ParamValue> structureOf(const Plan& plan, World& world) {
  std::vector<ParamValue> structure = std::exchange(world.used, {});
  structure.emplace_back(plan.length);
  for (const Motion& each : plan.motions) structure.emplace_back(each.property.index);
  return structure;
}

Plan planAction(const Json& action, const Scope& outer) {
  World& world = *outer.world;
  const Definition& definition = *definitionOf(action["type"].text());
  if (!mayPlan(action, definition, outer)) return {};
  const Draws draws = *outer.draws;
  Resolved resolved(action, definition.fields, outer);
  Plan plan = planOwn(definition, resolved, outer);
  if (world.faults.any()) return plan;

  const SceneNode* node = outer.actor->node;
  const bool removes = !plan.motions.empty() && plan.motions[0].property.index == REMOVED;
  if (outer.actor != outer.owner || (removes && node && !node->children.empty())) world.isLinked = true;
  if (draws.copy) plan.note = draws.copy->planned(resolved, outer);
  Scope scope = outer;
  if (definition.passesParams()) scope.clipNote = plan.note.get();
  if (!world.used.empty() || outer.draws->count != draws.count || definition.passesParams()) {
    const int variable = addVariable(plan, outer, draws);
    if (definition.passesParams()) scope.clip = variable;
  }

  const size_t endlessSkipped = world.endlessSkipped;
  std::vector<Written>& written = scope.track->written;
  const size_t writtenBefore = written.size();
  if (resolved["text"].isSet) written.push_back({plan.actor, "text", {0, Text(resolved.text("text"))}});
  if (resolved["property"].isSet) written.push_back({plan.actor, resolved.text("property"), {resolved.number("to")}});
  if (definition.shape) definition.shape(plan, resolved, scope);
  if (plan.isDisabled) written.resize(writtenBefore);
  plan.length = settledLength(plan.length);
  // Refused whichever branch is taken, or a file that loads would fail in a game with other parameters.
  if (plan.length == ENDLESS || world.endlessSkipped > endlessSkipped) refuseEndless(plan, world.faults);
  world.depth--;
  return plan;
}

Plan planTrack(World& world, const Track& track, const Params& params, uint32_t nth, const Clip* source) {
  Draws draws{hashText(toUtf16(track.target->id)), nth};
  Scope scope{&world, &draws, &params};
  TrackSoFar soFar{&params};
  scope.track = &soFar;
  scope.source = source;
  scope.owner = scope.actor = &track.target->actor;
  world.depth = 0;
  return planAction(*track.action, scope);
}

}  // namespace actionline
