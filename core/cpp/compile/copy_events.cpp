#include "copy_events.h"

namespace actionline {
namespace {

/// How many copies that were compiled by themselves are kept for later searches.
constexpr size_t COPIES_KEPT = 2000;

uint32_t saltWithin(const Lap* lap, uint32_t salt) {
  if (!lap) return salt;
  const uint32_t outer = saltWithin(lap->outer, salt);
  // The clip's own loop has the order 0, and repeats exactly.
  return lap->order ? saltAfter(outer, lap->lap) : outer;
}

}  // namespace

struct CopyEvents::Run {
  Search& search;
  const Occurrence& occurrence;
  const Emitter& emitter;
  uint32_t salt;
  /// The earliest and latest age of a copy's events.
  double first;
  double last;
};

/// Hands what a search finds in one copy to the search around it.
struct CopyEvents::OneCopy final : Search::Finder {
  OneCopy(CopyEvents& all, Run& of, const CopyProgramPtr& compiled, const Formulas::Cells& numbers, double nth,
          double born)
      : events(all), run(of), program(compiled), cells(numbers), index(nth), birth(born) {}

  void found(const Occurrence& inner) override {
    CopyEvent event = inner.copy ? *inner.copy : CopyEvent{index, signalOf(*inner.item), inner.item->actor, nullptr};
    if (!event.program) event.program = program;
    if (event.target == &run.emitter.emission->original()) {
      event.target = run.occurrence.item->actor;
      event.program = nullptr;
    }
    Occurrence fired = run.occurrence;
    fired.start = realTime(fired.map, birth + inner.start);
    fired.copy = &event;
    run.search.add(fired);
  }

  void foundEmit(Search& search, const Occurrence& inner) override { events.search(search, inner); }

  Signal signalOf(const Timing& item) const {
    Signal signal = program->clip.numbers.signals[static_cast<size_t>(item.signal)];
    if (const auto volume = program->volumes.find(item.signal); volume != program->volumes.end())
      signal.volume = cells[volume->second];
    return signal;
  }

  CopyEvents& events;
  Run& run;
  const CopyProgramPtr& program;
  const Formulas::Cells& cells;
  double index;
  double birth;
};

void CopyEvents::search(Search& outer, const Occurrence& occurrence) {
  const Emitter& emitter = *occurrence.item->emitter;
  Run run{outer, occurrence, emitter, saltWithin(occurrence.laps, emitter.emission->salt), 0, emitter.longestLife()};
  if (emitter.program && emitter.program->sharesEvents) {
    run.first = emitter.program->clip.events->first;
    run.last = emitter.program->clip.events->last;
  }
  const double count = emitter.emission->count;
  if (count == 0 || run.first == ENDLESS) return;
  // Each copy that lives and ends within the search counts as an event, so that too long a step is refused at once.
  const auto bornBy = [&](double time) { return (time - occurrence.local) / emitter.emission->each; };
  const double whole =
      least(bornBy(least(outer.to(), occurrence.stop) - run.last), count) - most(bornBy(outer.from() - run.first), 0);
  if (!occurrence.map && whole > outer.room() + 1) return outer.giveUp();
  visit(run, 0, count);
}

void CopyEvents::visit(Run& run, double low, double high) {
  const Occurrence& at = run.occurrence;
  const auto birthOf = [&](double index) { return at.local + (index != 0 ? index * run.emitter.emission->each : 0); };
  while (run.search.mayHold(birthOf(low) + run.first, birthOf(high - 1) + run.last, 1, {at.map, at.stop, nullptr})) {
    // The first part starts small and doubles, so that an endless stream has a middle.
    const double middle = low + least(std::floor((high - low) / 2), most(1, low));
    if (middle == low || middle == high) return visitCopy(run, low);
    visit(run, low, middle);
    low = middle;
  }
}

/// Null after a fault.
CopyProgramPtr CopyEvents::programFor(const Emitter& emitter, const CopySeed& seed) {
  if (emitter.program && (emitter.program->sharesEvents || emitter.program->plainEvents)) return emitter.program;
  // Those further in belong to those further out, so all go together.
  if (!depth_ && compiled_.size() > COPIES_KEPT) compiled_.clear();
  CopyProgramPtr& known = compiled_[{&emitter, seed.index, seed.salt}];
  if (known) return known;
  const Result<CopyProgramPtr> program = emitter.compileCopy(seed, emitter.emission->count);
  if (!program) outcome = program;
  return known = program.value();
}

void CopyEvents::visitCopy(Run& run, double index) {
  Search& outer = run.search;
  const Emission& emission = *run.emitter.emission;
  const CopySeed seed(emission.key, run.salt, index);
  const CopyProgramPtr program = programFor(run.emitter, seed);
  if (!program) return outer.giveUp();
  Formulas::Cells& cells = depth_ < cells_.size() ? cells_[depth_] : cells_.emplace_back();
  program->formulas->run(seed, cells);

  const double birth = run.occurrence.local + (index != 0 ? index * emission.each : 0);
  const double end = cells[program->removal] + EPSILON;
  // The margins leave it to the times as the outer search works them out.
  const double margin = EPSILON + birth * 1e-14;
  const double from = run.occurrence.map ? -1 : outer.from() - birth - margin;
  const double to = run.occurrence.map ? end : least(outer.to() - birth + margin, end);
  OneCopy copy(*this, run, program, cells, index, birth);
  const Timetable nothing;
  depth_++;
  Search inner(program->plainEvents ? nothing : *program->clip.events, from, to, outer.room(), &copy);
  depth_--;
  if (program->plainEvents)
    for (const auto& [item, start] : *program->plainEvents)
      inner.add({&item, cells[start], cells[start], nullptr, ENDLESS, nullptr});

  if (inner.gaveUp()) outer.giveUp();

  if (inner.next() <= end && birth + inner.next() <= run.occurrence.stop + EPSILON)
    outer.noteLater(birth + inner.next());
}

}  // namespace actionline
