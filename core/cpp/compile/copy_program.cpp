#include <algorithm>

#include "../actions/definition.h"
#include "compile.h"
#include "retime.h"

namespace actionline {
namespace {

/// The cells of a motion's gain, its shift and its other numbers, as `writeMotion` lays them out.
using MotionCells = std::vector<std::optional<Cell>>;

MotionCells launchCells(Formulas& formulas, const CopyNote& note, bool isX) {
  const auto field = [&](std::string_view key) { return note.field(formulas, key); };
  const auto multiply = [&](Cell a, Cell b) { return formulas.apply(Operation::Multiply, a, b); };
  const Cell seconds = field("duration");
  const Cell drag = field("drag");
  const Cell velocity = formulas.apply(isX ? Operation::Sine : Operation::Cosine, field("angle"), field("speed"));
  const Cell pull = multiply(field("gravity"), formulas.constant(isX ? 0 : -1));
  Cell shift = multiply(velocity, formulas.apply(Operation::Glide, seconds, drag));
  if (!isX)
    shift = formulas.apply(Operation::Add, shift, multiply(pull, formulas.apply(Operation::Fall, seconds, drag)));
  return {std::nullopt, shift, velocity, pull, drag, seconds};
}

/// What each definition's `motion` does with its fields, as formulas.
MotionCells motionCells(Formulas& formulas, const Plan& plan, const Motion& motion) {
  constexpr auto same = std::nullopt;
  const CopyNote& note = *plan.note;
  const Json& action = *plan.action;
  const Definition& definition = *definitionOf(action["type"].text());
  const int index = motion.property.index;
  const auto field = [&](std::string_view key) { return note.field(formulas, key); };
  const auto along = [&](const Json& point, size_t nth) {
    return note.numberAt(formulas, point.at(index == Y), motion.numbers[nth]);
  };
  const Drive* drive = definition.drives.begin();
  while (!drive->property.empty() && drive->property != motion.property.name) drive++;
  const Cell amount = field(drive->field);

  switch (motion.curve) {
    case LAUNCH: return launchCells(formulas, note, index == X);
    case LINE_FROM: return motion.holds ? MotionCells{same, same, amount} : MotionCells{same, amount, field("from")};
    case JUMP: return {same, amount, field("height"), field("jumps")};
    case BLINK: return {same, same, field("times")};
    case FRAMES: return {same, same, same, same, field("frameDuration")};
    case BEZIER: return {same, amount, along(action["c1"], 0), along(action["c2"], 1)};
    case SPLINE: {
      MotionCells cells{same, same, field("tension"), same};
      for (const Json& point : action["points"]) cells.push_back(along(point, cells.size() - 2));
      cells[1] = cells.back();
      return cells;
    }
    case SHAKE: {
      const Cell cycles = formulas.apply(Operation::Multiply, field("frequency"), field("duration"));
      const Cell swings = formulas.apply(Operation::Multiply, cycles, formulas.constant(index == Y ? 2 * 0.83 : 2));
      // Its three seeds are its last three draws.
      return {same, same, amount, swings,
              formulas.input({note.nextDraw - 3 + index, 0x1p32, 0, 0, 0x1p32}, motion.numbers[2])};
    }
    default:
      return definition.mode == Mode::By && motion.property.multiplies() ? MotionCells{amount}
                                                                         : MotionCells{same, amount};
  }
}

void listPlans(Plan& plan, std::vector<Plan*>& plans) {
  plans.push_back(&plan);
  for (Plan& part : plan.parts) listPlans(part, plans);
}

bool hasVaryingTimes(const Plan& plan, const Formulas& formulas) {
  const auto varies = [&](const Plan& part) { return part.note->parent && hasVaryingTimes(part, formulas); };
  return !formulas.isFixed(plan.note->start) || !formulas.isFixed(plan.note->length) ||
         std::any_of(plan.parts.begin(), plan.parts.end(), varies) ||
         std::any_of(plan.skipped.begin(), plan.skipped.end(), varies);
}

std::vector<int> placesOf(const CompiledClip& clip, const Emission& emission) {
  const Names& customs = emission.customs.list();
  std::vector<int> places;
  for (const Row& row : clip.rows) {
    const auto node = emission.actorsById.find(row.actor->id);
    for (int channel = row.firstChannel; channel < row.endChannel; channel++) {
      const Property& property = clip.properties[static_cast<size_t>(channel)];
      const auto custom =
          static_cast<size_t>(std::find(customs.begin(), customs.end(), property.name) - customs.begin());
      const size_t index = property.index < CUSTOM ? static_cast<size_t>(property.index) : CUSTOM + custom;
      const size_t width = CUSTOM + customs.size();
      places.push_back(
          node == emission.actorsById.end() || index == width ? -1 : static_cast<int>(node->second * width + index));
    }
  }
  return places;
}

void noteEvents(CopyProgram& program, const Lanes& lanes, Retimer& retimer, bool timesVary, bool isSample) {
  const auto& emitters = program.clip.emitters;
  const auto hasSignals = [](const auto& emitter) { return emitter->emission->hasSignals; };
  const auto isPlain = [](const Item* item) { return item->kind == ItemKind::Leaf && !item->emitter; };
  program.clip.events = timetableOf(lanes.signals, false);
  program.sharesEvents = !timesVary && !(isSample && std::any_of(emitters.begin(), emitters.end(), hasSignals));
  if (!timesVary || !std::all_of(lanes.signals.begin(), lanes.signals.end(), isPlain)) return;
  program.plainEvents.emplace();
  for (const Item* item : lanes.signals) program.plainEvents->push_back({*item, retimer.startOf(*item, nullptr)});
}

/// A copy that was planned by itself always has a program.
CopyProgramPtr programOf(const Emission& emission, CopyPlan& copy) {
  const auto program = std::make_shared<CopyProgram>();
  const bool isSample = &copy == emission.sample.get();
  Formulas& formulas = *copy.formulas;
  CompiledClip& clip = program->clip;
  std::vector<Plan*> plans;
  listPlans(copy.plan, plans);
  for (Plan* plan : plans) {
    for (Motion& motion : plan->motions) {
      motion.slot = static_cast<int>(clip.motionAddresses.size());
      clip.motionAddresses.emplace_back();
    }
  }

  Lanes lanes(clip, {&copy.plan, 1});
  Retimer retimer(*program, formulas, lanes.pool);
  compileLanes(clip, {&copy.plan, 1}, lanes, [&](const Lane& lane) { return retimer.writeLane(lane); });
  const bool timesVary = hasVaryingTimes(copy.plan, formulas);
  const bool wrapsEmits =
      std::any_of(clip.emitters.begin(), clip.emitters.end(), [](const auto& each) { return !each->path.empty(); });
  if (!retimer.isSound || (timesVary && (!lanes.removals.empty() || wrapsEmits))) return nullptr;

  for (const Plan* plan : isSample ? plans : std::vector<Plan*>()) {
    for (const Motion& motion : plan->motions) {
      const MotionCells cells = motionCells(formulas, *plan, motion);
      for (const int address : clip.motionAddresses[static_cast<size_t>(motion.slot)])
        for (size_t at = 0; at < cells.size(); at++)
          if (cells[at]) retimer.patch(address + cell::GAIN + static_cast<int>(at), *cells[at]);
    }
    if (const Varying* volume = plan->note->useOf((*plan->action)["volume"]))
      program->volumes[plan->signal] = volume->cell;
  }
  for (const Item* item : lanes.emits) {
    const CopyNote& note = *item->plan->note;
    const Cell each = formulas.apply(Operation::Divide, note.field(formulas, "each"), formulas.constant(note.speed));
    const Cell start = timesVary ? retimer.startOf(*item, nullptr) : formulas.constant(item->start);
    program->inner.push_back({start, note.length, each, note.field(formulas, "count"), note.nextDraw});
  }
  noteEvents(*program, lanes, retimer, timesVary, isSample);
  clip.numbers.strings = copy.strings;
  clip.numbers.signals = copy.signals;
  clip.madeActors = copy.madeActors;
  program->places = placesOf(clip, emission);
  program->formulas = copy.formulas;
  program->removal = copy.removal;
  return program;
}

}  // namespace

CopyProgramPtr sharedProgramOf(const Emission& emission) {
  return emission.isRegular ? programOf(emission, *emission.sample) : nullptr;
}

Result<CopyProgramPtr> Emitter::compileCopy(const CopySeed& seed, double count) const {
  const Result<std::shared_ptr<CopyPlan>> copy = emission->planCopy(seed, count);
  if (!copy) return copy.error();
  return programOf(*emission, *copy.value());
}

}  // namespace actionline
