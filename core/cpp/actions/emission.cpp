#include "emission.h"

#include "../model/limits.h"

namespace actionline {
namespace {

StaggerItem itemOfCopy(double index, double count) { return {index, count < ENDLESS ? count : 0, std::nullopt, true}; }

bool isWithin(const Actor* actor, const Actor& original) {
  while (actor && actor != &original) actor = actor->parent;
  return actor;
}

}  // namespace

Emission::Emission(const Json& emit, const Scope& scope)
    : action(emit),
      layout_(scope.world->layout),
      depth_(scope.world->depth),
      params_(*scope.params),
      clipParams_(*scope.track->params),
      scope_(scope) {
  scope_.expansion = std::make_shared<const Expansion>(Expansion{&emit, scope.expansion});
}

/// After a fault, which is left in the world, the plan is of no use.
std::shared_ptr<CopyPlan> Emission::planChild(Sampler& sampler, StaggerItem item, World& world,
                                              const CopyNote* clipNote) const {
  Draws draws;
  draws.copy = &sampler;
  TrackSoFar track{&clipParams_};
  Scope scope = scope_;
  scope.world = &world;
  scope.draws = &draws;
  scope.params = &params_;
  scope.track = &track;
  scope.clipNote = clipNote;
  scope.item = item;
  scope.owner = scope.actor = &original();
  world.depth = depth_;
  const auto copy = std::make_shared<CopyPlan>();
  copy->plan = planAction(action["child"], scope);
  copy->strings = std::move(world.strings);
  copy->signals = std::move(world.signals);
  copy->madeActors = world.cast.madeActors();
  copy->formulas = sampler.formulas;
  return copy;
}

void Emission::addTiming(CopyPlan& copy, Sampler& sampler) const {
  Formulas& formulas = *copy.formulas;
  const CopyNote& times = timeCopy(sampler, copy.plan, formulas.constant(scope_.speed), &original());
  const Cell lastEnd = formulas.apply(Operation::Add, times.removal, formulas.constant(lingers));
  formulas.setLife(formulas.apply(Operation::Min, times.length, lastEnd));
  copy.removal = times.removal;
}

/// Null after a fault. In a copy, a number that breaks its field's rules gives way to the nearest that keeps them.
std::shared_ptr<CopyPlan> Emission::planOne(const CopySeed& seed, double of, Faults& faults, size_t& expanded) const {
  // A copy is made from the file's nodes, whatever children the game has given their objects.
  Cast cast(layout_.project(), nullptr);
  World world(layout_, cast, faults, 0);
  world.isSkipped = true;
  world.expanded = expanded;
  Sampler only(seed, sample->formulas->timing);
  const std::shared_ptr<CopyPlan> copy = planChild(only, itemOfCopy(seed.index, of), world, nullptr);
  expanded = world.expanded;
  if (faults.any()) return nullptr;
  addTiming(*copy, only);
  return copy;
}

Result<std::shared_ptr<CopyPlan>> Emission::planCopy(const CopySeed& seed, double of) const {
  Faults faults;
  size_t expanded = 0;
  const std::shared_ptr<CopyPlan> copy = planOne(seed, of, faults, expanded);
  if (!copy) return faults.first();
  return copy;
}

void Emission::addTree(const Actor& actor) {
  if (!actorsById.emplace(actor.id, actors.size()).second) return;
  actors.push_back(&actor);
  if (actor.node)
    for (const SceneNode* child : actor.node->children) addTree(child->actor);
}

/// Finds what a copy is made of, in both branches of every If.
void Emission::survey(const Plan& plan, const Plan& parent, Faults& faults) {
  if ((*plan.action)["type"].text() == "Follow") faults.fail("a copy cannot Follow a node", *plan.action, "type");
  if (!isWithin(plan.actor, original()))
    faults.fail(
        "a copy's actions run on " + quote(original().id) + " and its children, not on " + quote(plan.actor->id),
        *parent.action);
  addTree(*plan.actor);
  for (const Motion& motion : plan.motions) {
    channels.emplace(plan.actor, motion.property.name);
    if (motion.property.index >= CUSTOM) customs.add(motion.property.name);
  }
  motions += plan.motions.size();
  hasSignals = hasSignals || plan.signal >= 0 || (plan.emission && plan.emission->hasSignals);
  if (plan.emission) {
    const double longest = plan.emission->sample->formulas->longest();
    nests = true;
    inside_ += plan.emission->living;
    if (longest < ENDLESS) lingers = most(lingers, longest);
  }
  for (const Plan& part : plan.parts) survey(part, plan, faults);
  for (const Plan& part : plan.skipped) survey(part, plan, faults);
}

void Emission::planSample(const Plan& emit, const Scope& scope) {
  World& outer = *scope.world;
  // Emits may nest as deep as any action, so what is large stays off the stack.
  const auto cast = std::make_unique<Cast>(outer.project, nullptr);
  const auto planWith = [&](Sampler& sampler, bool isTypical) {
    const auto world = std::make_unique<World>(layout_, *cast, outer.faults, 0);
    world->isSkipped = isTypical || outer.isSkipped;
    world->expanded = outer.expanded;
    sample = planChild(sampler, itemOfCopy(0, count), *world, scope.clipNote);
    outer.expanded = world->expanded;
    outer.usesScreen = outer.usesScreen || world->usesScreen;
    return world->endlessSkipped;
  };
  // The first copy keeps its fields' rules, as any action must.
  const std::set<int> noTiming;
  planWith(*std::make_unique<Sampler>(CopySeed(key, 0, 0), noTiming), false);

  const auto typical = std::make_unique<Sampler>(emit.note ? emit.note->useOf(action["count"]) : nullptr);
  const bool hidesEndless = planWith(*typical, true);
  if (!outer.faults.any()) survey(sample->plan, sample->plan, outer.faults);
  if (outer.faults.any()) return;
  addTiming(*sample, *typical);
  isExact = typical->isExact;
  isRegular = typical->isRegular && isExact;
  // An If may hide an endless child, which an ease or a ReverseTime around the Emit must still refuse.
  if (hidesEndless && sample->formulas->longest() == ENDLESS) outer.endlessSkipped++;
}

double Emission::measure(World& outer) const {
  const Formulas& formulas = *sample->formulas;
  Formulas::Cells cells;
  return formulas.measure(key, count, each, [&](const CopySeed& seed) {
    if (isExact) return formulas.lifeOf(seed, cells);
    const std::shared_ptr<CopyPlan> copy = planOne(seed, count, outer.faults, outer.expanded);
    return copy ? copy->formulas->longest() : ENDLESS;
  });
}

void Emission::shape(Plan& plan, const Resolved& action, const Scope& scope) {
  World& outer = *scope.world;
  const auto made = std::make_shared<Emission>(*plan.action, scope);
  const Actor& original = *scope.find(action.text("template"));
  const double count = made->count = action.number("count");
  if (count == ENDLESS && action.number("each") == 0 && !outer.isSkipped)
    outer.faults.fail("must be above 0 where there is no count, or endless copies would be born at once", *plan.action,
                      "each");
  if (!original.node) outer.faults.fail("must be a node of the file", *plan.action, "template");

  made->addTree(original);
  made->isWorld = action.text("space") != "node";
  made->scope_.copied = &original;
  if (scope.actor != scope.copied) made->scope_.copyParent = made->isWorld ? scope.actor->parent : scope.actor;
  made->each = action.number("each") != 0 ? action.number("each") / scope.speed : 0;
  made->key = draw(scope);
  made->salt = scope.draws->copy ? scope.draws->copy->salt() : 0;
  made->planSample(plan, scope);
  if (outer.faults.any()) return;

  const double longest = made->sample->formulas->longest();
  const double atOnce = least(count, made->each != 0 ? std::floor(longest / made->each) + 1 : ENDLESS);
  // A stream of copies that may never end is refused only when it gets there.
  if (atOnce < ENDLESS || longest < ENDLESS)
    made->living = atOnce * (static_cast<double>(made->actors.size()) + made->inside_);
  if (made->living > limits::COPIES && (made->each != 0 || count < ENDLESS)) {
    outer.faults.fail(
        "this Emit would have " + quote(made->living) + " alive at once, " + pastLimit(limits::COPIES, "copies"),
        *plan.action);
    return;
  }
  plan.isContainer = true;
  plan.length = plan.period = made->measure(outer);
  plan.emission = made;
}

}  // namespace actionline
