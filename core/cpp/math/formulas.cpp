#include "formulas.h"

#include <algorithm>

#include "flight.h"

namespace actionline {
namespace {

double calculate(Operation operation, double a, double b) {
  switch (operation) {
    case Operation::Add: return a + b;
    case Operation::Multiply: return a == 0 || b == 0 ? 0 : a * b;
    case Operation::Divide: return a == 0 ? 0 : a / b;
    case Operation::Max: return most(a, b);
    case Operation::Min: return least(a, b);
    case Operation::Sine: return b * std::sin(a * RADIANS);
    case Operation::Cosine: return b * std::cos(a * RADIANS);
    case Operation::Glide: return fly(a, b).glide;
    case Operation::Fall: return fly(a, b).fall;
    case Operation::Compare: return a < b ? 1 : a == b ? 2 : 4;
    default: return (static_cast<int>(a) & static_cast<int>(b)) != 0;
  }
}

double valueOf(const FormulaInput& input, const CopySeed& seed) {
  const double source = input.draw == BY_INDEX ? seed.index : seed.draw(input.draw, input.isTiming) / 0x1p32;
  double value = input.offset + input.scale * source;
  if (input.isWhole) value = roundHalfUp(value);
  const bool isSound = value >= input.low && value <= input.high && (!input.isPositive || value > 0);
  return isSound ? value : input.isPositive ? 1 : value < input.low ? input.low : input.high;
}

}  // namespace

Cell Formulas::constant(double value) {
  sample_.push_back(value);
  varies_.push_back(false);
  return sample_.size() - 1;
}

Cell Formulas::varying(double sample) {
  const Cell cell = constant(sample);
  varies_[cell] = true;
  return cell;
}

Cell Formulas::input(FormulaInput input, double sample) {
  input.cell = varying(sample);
  inputs_.push_back(input);
  return input.cell;
}

Cell Formulas::apply(Operation operation, Cell a, Cell b) {
  const double result = calculate(operation, sample_[a], sample_[b]);
  if (isFixed(a) && isFixed(b)) return constant(result);
  code_.push_back({operation, varying(result), a, b});
  return code_.back().result;
}

Cell Formulas::nest(std::shared_ptr<const Formulas> inner, int draw, Cell count, Cell each, double sample) {
  code_.push_back({Operation::Nested, varying(sample), count, each, std::move(inner), draw});
  return code_.back().result;
}

void Formulas::setLife(Cell cell) {
  life_ = cell;
  timingEnd_ = code_.size();
  Cells worst = sample_;
  for (FormulaInput& each : inputs_) {
    each.isTiming = timing.count(each.draw);
    worst[each.cell] = each.worst;
  }
  // At worst, every condition holds and every inner copy lives its longest.
  for (const Formula& formula : code_) {
    const double a = worst[formula.a];
    const double b = worst[formula.b];
    if (formula.inner)
      worst[formula.result] = a == 0 || a == ENDLESS ? a : (a > 1 ? (a - 1) * b : 0) + formula.inner->longest();
    else
      worst[formula.result] = formula.operation == Operation::Match ? 1 : calculate(formula.operation, a, b);
  }
  longest_ = worst[cell];
}

void Formulas::run(const CopySeed& seed, size_t formulas, Cells& cells, size_t base) const {
  const size_t end = base + sample_.size();
  if (cells.size() < end) cells.resize(end);
  double* own = cells.data() + base;
  std::copy(sample_.begin(), sample_.end(), own);
  for (const FormulaInput& each : inputs_) own[each.cell] = valueOf(each, seed);
  for (const Formula* formula = code_.data(); formula < code_.data() + formulas; formula++) {
    const Formulas* inner = formula->inner.get();
    if (!inner) {
      own[formula->result] = calculate(formula->operation, own[formula->a], own[formula->b]);
      continue;
    }
    const auto lifeOfCopy = [&](const CopySeed& copy) { return inner->lifeOf(copy, cells, end); };
    const double length = inner->measure(seed.draw(formula->draw, true), own[formula->a], own[formula->b], lifeOfCopy);
    // The cells may have grown meanwhile.
    own = cells.data() + base;
    own[formula->result] = length;
  }
}

double Formulas::lifeOf(const CopySeed& seed, Cells& cells, size_t base) const {
  if (isFixed(life_)) return sample_[life_];
  run(seed, timingEnd_, cells, base);
  return cells[base + life_];
}

}  // namespace actionline
