// No formula gives the value after a RotateTo, a skew or an overlap. These work it out when it is first asked for, and
// remember it in cells of the play's buffer.
#include "evaluator.h"

namespace actionline {

double* Evaluator::memoryOf(const double* series) {
  return buffer.data() + childOf(series, asInt(series[cell::COUNT]));
}

/// Takes `value` from the start of a series to the start of a child. Memory: how many are known, and each one's start.
double Evaluator::findChildStart(const double* series, int index, double value) {
  double* memory = memoryOf(series);
  double* starts = memory + 1;
  if (starts[0] != value) memory[0] = 0;
  starts[0] = value;
  for (int known = asInt(memory[0]); known < index; memory[0] = ++known) {
    const int child = childOf(series, known);
    starts[known + 1] = evaluate(child, lengthOf(table_ + child), starts[known]);
    if (budget.isSpent()) return value;
  }
  return starts[index];
}

double Evaluator::runLap(const double* loop, double value) {
  spend(2);
  return budget.isSpent() ? value : evaluate(childOf(loop, 0), loop[cell::LENGTH], value);
}

/// Two trial laps give a loop's gain and shift. Memory: those, and whether they are known.
const double* Evaluator::measureLap(const double* loop) {
  double* memory = memoryOf(loop);
  if (memory[2] != 0) return memory;
  const double shift = runLap(loop, 0);
  const double gain = bounded(runLap(loop, 1) - shift);
  memory[0] = std::abs(gain - roundHalfUp(gain)) < 1e-9 ? roundHalfUp(gain) : gain;
  memory[1] = bounded(shift);
  memory[2] = !budget.isSpent();
  return memory;
}

/// Takes `first` from the start of a loop that wraps to the start of a lap. Memory: the former, a lap, and its start.
double Evaluator::findLapStart(const double* loop, double lap, double first) {
  double* memory = memoryOf(loop);
  double at = memory[0] == first && memory[1] <= lap ? memory[1] : 0;
  double value = at != 0 ? memory[2] : first;
  if (at < lap && lap > 2 && loop[cell::GAIN] == 1) {
    // A lap only adds and wraps. The last one is run for real, which wraps the sum as lap after lap would have.
    value = runLap(loop, first) + (lap - 2) * loop[cell::SHIFT];
    at = lap - 1;
  }
  for (double before = NOT_A_NUMBER; at < lap && !budget.isSpent();) {
    const double start = value;
    value = runLap(loop, start);
    at++;
    // Back where it was two laps ago, it will go on alternating.
    if (std::abs(value - before) < EPSILON) at = lap - std::fmod(lap - at, 2);
    before = start;
  }
  if (budget.isSpent()) return first;
  memory[0] = first;
  memory[1] = lap;
  return memory[2] = value;
}

}  // namespace actionline
