// The planner's arithmetic of lengths and starts, as formulas.
#include "emission.h"

namespace actionline {
namespace {

/// The results of Compare for which a comparison holds.
int resultsFor(std::string_view is) {
  if (is == "!=") return 5;
  return (is[0] == '<' ? 1 : is[0] == '>' ? 4 : 0) | (is.back() == '=' ? 2 : 0);
}

class CopyTimer {
 public:
  CopyTimer(Sampler& sampler, Plan& plan, Cell speed, const Actor* removes)
      : sampler_(sampler),
        formulas_(*sampler.formulas),
        plan_(plan),
        note_(*plan.note),
        action_(*plan.action),
        speed_(speed),
        removes_(plan.isDisabled || (plan.isContainer && (plan.ease || plan.isReversed)) ? nullptr : removes),
        zero_(constant(0)),
        never_(constant(ENDLESS)) {}

  void time() {
    const std::string_view type = action_["type"].text();
    note_.start = note_.period = zero_;
    note_.removal = never_;
    note_.laps = constant(plan_.laps);
    if (plan_.emission) {
      timeEmit();
    } else if (type == "If") {
      timeIf();
    } else if (plan_.isContainer) {
      timeParts(type);
    } else if (type == "RemoveSelf" && plan_.actor == removes_) {
      // The copy ends there, which is all that its table would have to show.
      note_.removal = zero_;
      plan_.motions.clear();
    } else if (type == "Animate") {
      timeAnimate();
    } else if (plan_.length != 0 || note_.useOf(action_["duration"])) {
      note_.period = divide(field("duration"), speed_);
    }
    note_.length = type == "RepeatForever" ? never_ : multiply(note_.laps, note_.period);
  }

 private:
  Cell constant(double value) { return formulas_.constant(value); }
  Cell field(std::string_view key) { return note_.field(formulas_, key); }
  Cell add(Cell a, Cell b) { return formulas_.apply(Operation::Add, a, b); }
  Cell multiply(Cell a, Cell b) { return formulas_.apply(Operation::Multiply, a, b); }
  Cell divide(Cell a, Cell b) { return formulas_.apply(Operation::Divide, a, b); }
  Cell later(Cell a, Cell b) { return formulas_.apply(Operation::Max, a, b); }
  Cell matches(Cell order, int results) { return formulas_.apply(Operation::Match, order, constant(results)); }
  void needsFixed(Cell cell) { sampler_.isRegular = sampler_.isRegular && formulas_.isFixed(cell); }

  CopyNote& timePart(Plan& part, Cell speed) {
    part.note->parent = &plan_;
    return timeCopy(sampler_, part, speed, removes_);
  }

  void timeEmit() {
    const std::shared_ptr<Formulas>& inner = plan_.emission->sample->formulas;
    const Cell count = field("count");
    const Cell each = divide(field("each"), constant(note_.speed));
    const bool isFixed = sampler_.isOfOneCopy() ||
                         (formulas_.isFixed(count) && formulas_.isFixed(each) && inner->isFixed(inner->life()));
    formulas_.timing.insert(note_.nextDraw);
    const Cell length =
        isFixed ? constant(plan_.length) : formulas_.nest(inner, note_.nextDraw, count, each, plan_.length);
    note_.period = multiply(length, divide(constant(note_.speed), speed_));
    // Its copies were compiled for the sample's speed.
    needsFixed(speed_);
    if (!plan_.emission->isExact) sampler_.isExact = false;
  }

  void timeIf() {
    const Json& condition = action_["if"];
    const Varying* use = note_.useOf(condition["value"]);
    const Cell value = use ? use->cell : constant(note_.resolved["if"].items[0].number);
    const Cell order = note_.param ? formulas_.apply(Operation::Compare, *note_.param, value) : zero_;
    const auto plays = [&](bool isChild) {
      const int results = resultsFor(condition["is"].text());
      if (formulas_.isFixed(order)) return constant(isChild == (note_.resolved.number("if") != 0));
      return matches(order, isChild ? results : 7 - results);
    };
    needsFixed(order);
    note_.removal = action_["else"] ? zero_ : multiply(plays(false), never_);
    for (std::vector<Plan>* branches : {&plan_.parts, &plan_.skipped}) {
      for (Plan& part : *branches) {
        const CopyNote& branch = timePart(part, speed_);
        const Cell isPlayed = plays(part.action == &action_["child"]);
        note_.period = later(note_.period, multiply(isPlayed, branch.length));
        note_.removal = later(note_.removal, multiply(isPlayed, branch.removal));
      }
    }
  }

  void timeParts(std::string_view type) {
    const Cell speed = type == "Speed" ? multiply(speed_, field("speed")) : speed_;
    const Cell each = type == "Stagger" ? divide(field("each"), speed_) : zero_;
    if (type == "Stagger" && note_.useOf(action_["count"])) sampler_.isExact = false;
    for (Plan& part : plan_.parts) {
      CopyNote& inner = timePart(part, speed);
      const double turn = plan_.isSeries || part.start == 0 ? 0 : roundHalfUp(part.start / formulas_.sample(each));
      inner.start = plan_.isSeries ? note_.period : multiply(constant(turn), each);
      note_.period = later(note_.period, add(inner.start, inner.length));
      if (formulas_.sample(inner.removal) != ENDLESS || !formulas_.isFixed(inner.removal))
        note_.removal = formulas_.apply(Operation::Min, note_.removal, add(inner.start, inner.removal));
    }
    if (type == "Repeat") {
      note_.laps = field("times");
      const Cell hasNoLaps = matches(formulas_.apply(Operation::Compare, note_.laps, zero_), resultsFor("=="));
      note_.removal = later(note_.removal, multiply(never_, hasNoLaps));
    }
    // With no length it would not be eased, or not be a loop, so the sample would not stand for the others.
    if (plan_.length == 0 && (plan_.ease || plan_.laps != 1)) needsFixed(multiply(note_.laps, note_.period));
  }

  void timeAnimate() {
    const std::vector<FieldValue>& frames = note_.resolved["frames"].items;
    Cell units = zero_;
    for (size_t index = 0; index < frames.size(); index++)
      units = add(units, note_.numberAt(formulas_, action_["frames"].at(index)["units"], unitsOf(frames[index])));
    const Cell loops = field("loops");
    needsFixed(units);
    needsFixed(loops);
    note_.period = divide(multiply(multiply(units, field("frameDuration")), loops), speed_);
  }

  Sampler& sampler_;
  Formulas& formulas_;
  Plan& plan_;
  CopyNote& note_;
  const Json& action_;
  const Cell speed_;
  const Actor* const removes_;
  const Cell zero_;
  const Cell never_;
};

}  // namespace

CopyNote& timeCopy(Sampler& sampler, Plan& plan, Cell speed, const Actor* removes) {
  CopyTimer(sampler, plan, speed, removes).time();
  return *plan.note;
}

}  // namespace actionline
