#include "../actions/definition.h"
#include "compile.h"

namespace actionline {

Result<std::shared_ptr<const Numbers>> fillIn(const CompiledClipPtr& clip, const CompileOptions& options) {
  using NumbersPtr = std::shared_ptr<const Numbers>;
  const bool isSameScreen = !clip->layout || clip->layout->screen() == options.layout.screen();
  if ((clip->variables.empty() && clip->emitters.empty()) ||
      (isSameScreen && options.seed == clip->seed && options.params == clip->params))
    return NumbersPtr(clip, &clip->numbers);

  // An Emit's child has the seed and the parameters compiled in.
  if (!clip->emitters.empty()) return NumbersPtr();

  Faults faults;
  Cast nobody(options.layout.project(), nullptr);
  World world(options.layout, nobody, faults, options.seed);
  world.strings = clip->numbers.strings;
  world.signals = clip->numbers.signals;
  Table table = clip->numbers.table;
  // By the variable of a Clip action.
  std::map<int, Params> passed;
  for (const Variable& variable : clip->variables) {
    Draws draws = variable.draws;
    Scope scope{&world, &draws, variable.clip < 0 ? &options.params : &passed[variable.clip], variable.speed,
                variable.item};
    scope.actor = variable.actor;
    const Definition& definition = *definitionOf((*variable.action)["type"].text());
    Resolved resolved(*variable.action, definition.fields, scope);
    const Plan fresh = planOwn(definition, resolved, scope);
    if (faults.any()) return faults.first();
    if (structureOf(fresh, world) != variable.structure) return NumbersPtr();

    for (size_t nth = 0; nth < fresh.motions.size(); nth++)
      for (const int address : clip->motionAddresses[variable.firstSlot + nth])
        writeMotion(table.data() + address, fresh.motions[nth]);
    if (variable.signal >= 0) {
      world.signals[static_cast<size_t>(variable.signal)] = world.signals.back();
      world.signals.pop_back();
    }
    if (definition.passesParams())
      passed[static_cast<int>(&variable - clip->variables.data())] = paramsPassed(resolved, scope);
    if (faults.any()) return faults.first();
  }
  for (const int address : clip->composites) compose(table.data(), address);
  return std::make_shared<const Numbers>(
      Numbers{std::move(table), std::move(world.strings), std::move(world.signals), std::move(passed)});
}

}  // namespace actionline
