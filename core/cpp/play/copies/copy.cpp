#include "copy.h"

#include <algorithm>

#include "emit_run.h"

namespace actionline {

Copy::Copy(const CopyBatch& batch, const std::vector<double>& rest, Budget& shared)
    : Evaluator(shared), batch_(batch), rest_(rest) {}

Copy::~Copy() = default;

void Copy::fill(const CopyProgramPtr& next, const Formulas::Cells& cells) {
  const CompiledClip& compiled = next->clip;
  if (next != program) own_ = compiled.numbers.table;
  for (const CopyProgram::Patch& patch : next->patches) own_[static_cast<size_t>(patch.address)] = cells[patch.cell];
  if (!next->patches.empty())
    for (const int address : compiled.composites) compose(own_.data(), address);
  load(compiled, own_.data());
  if (next != program) program = next;
}

double Copy::valueAt(int channel, double age, Onward& onward) {
  const double start = startOf(static_cast<size_t>(program->places[static_cast<size_t>(channel)]));
  return evaluateChannel(channel, age, propertyAt(channel).kind == PropertyKind::String ? -1 - start : start, onward);
}

Place Copy::placeOf(const Actor& actor, double age) {
  size_t node = 0;
  while (node + 1 < batch_.actors.size() && batch_.actors[node]->id != actor.id) node++;
  const std::vector<int>& places = program->places;
  Place place;
  for (size_t axis = X; axis <= Y; axis++) {
    const size_t cell = node * batch_.width + axis;
    const auto driven = std::find(places.begin(), places.end(), static_cast<int>(cell));
    Onward unused;
    place[axis] =
        driven == places.end() ? startOf(cell) : valueAt(static_cast<int>(driven - places.begin()), age, unused);
  }
  return place;
}

}  // namespace actionline
