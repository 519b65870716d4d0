#include "sampler.h"

#include <utility>

#include "../model/limits.h"
#include "../model/text.h"

namespace actionline {
namespace {

/// No copy has this index. It is a fraction so that no formula of it comes to 0, which would drop a move.
constexpr double SAMPLE_INDEX = 0.6180339887;

bool isATime(const Json& written) {
  const std::string_view key = written.key();
  for (const std::string_view name : {"duration", "each", "count", "frameDuration", "loops", "units", "value"})
    if (key == name) return true;
  const std::string_view type = (*written.parent())["type"].text();
  return (key == "speed" && type == "Speed") || (key == "times" && type == "Repeat");
}

/// What the innermost Clip action passes for a parameter, if that differs between copies.
std::optional<Varying> varyingParam(std::string_view name, const Scope& scope) {
  const CopyNote* clip = scope.clipNote;
  const Varying* use = clip ? clip->useOf(clip->resolved.written()["params"][name]) : nullptr;
  return use ? std::optional(*use) : std::nullopt;
}

}  // namespace

const Varying* CopyNote::useOf(const Json& written) const {
  for (const Varying& use : uses)
    if (use.written == &written) return &use;
  return nullptr;
}

Cell CopyNote::numberAt(Formulas& formulas, const Json& written, double value) const {
  const Varying* use = useOf(written);
  if (!use) return formulas.constant(value);
  // A pin may have moved a place since it was resolved.
  const double moved = value - formulas.sample(use->cell);
  return moved == 0 ? use->cell : formulas.apply(Operation::Add, use->cell, formulas.constant(moved));
}

uint32_t Sampler::draw(int ordinal) const {
  return only_ ? only_->draw(ordinal, timing_->count(ordinal)) : hashPair(1, static_cast<uint32_t>(ordinal));
}

std::optional<Varying> Sampler::sourceOf(const Json& written, const Scope& scope) {
  if (written["param"]) return varyingParam(written["param"].text(), scope);
  if (const Json& range = written["random"]) {
    const std::string_view link = written["link"].text();
    const int ordinal = link.empty() ? scope.draws->count - 1 : linkedDraw(toUtf16(link));
    const double low = range.at(0).number();
    return Varying{this, ordinal, range.at(1).number() - low, low, 1, draw(ordinal) / 0x1p32};
  }
  const std::string_view builtin = scope.item.isCopy ? written["builtin"].text() : "";
  if (builtin == "count" && count_) return *count_;
  if (builtin != "index") return std::nullopt;
  const double highest = scope.item.count != 0 ? scope.item.count - 1 : ENDLESS;
  return Varying{this, BY_INDEX, 1, 0, highest, highest != 0 ? SAMPLE_INDEX : 0};
}

double Sampler::resolved(const Json& written, const Field& rule, double plain, const Scope& scope) {
  std::optional<Varying> use = only_ ? std::nullopt : sourceOf(written, scope);
  const Json& scaling = written["random"] && !written["param"] ? MISSING_JSON : written;
  const double times = scaling["times"].number(1);
  if (!use || use->scale == 0 || times == 0) return plain;
  use->scale *= times;
  use->offset = use->offset * times + scaling["plus"].number(0);
  use->written = &written;
  return addInput(*use, rule, isATime(written), written.key() == "speed");
}

/// Returns its value in the sample.
double Sampler::addInput(Varying use, const Field& rule, bool decidesTime, bool isSpeed) {
  if (decidesTime && use.draw != BY_INDEX) use.sampler->formulas->timing.insert(use.draw);
  if (use.sampler != this) use.sampler->isExact = false;
  FormulaInput input{
      use.draw,     use.scale,      use.offset, most(rule.low, -limits::MAGNITUDE), least(rule.high, limits::MAGNITUDE),
      rule.isWhole, rule.isPositive};
  const auto rounded = [&](double end) { return rule.isWhole ? roundHalfUp(end) : end; };
  const double one = rounded(use.offset);
  const double other = rounded(use.offset + use.scale * use.highest);
  const double high = most(one, other);
  input.worst = isSpeed ? most(least(one, other), 0) : high < ENDLESS ? within(high, input.low, input.high) : high;
  // A count is sampled at its highest, so that the sample has every action that any copy has.
  double sample = within(rule.isWhole ? high : use.offset + use.scale * use.sample, input.low, input.high);
  if (rule.isPositive && sample <= 0) sample = 1;
  use.cell = formulas->input(input, sample);
  uses_.push_back(use);
  return sample;
}

std::shared_ptr<CopyNote> Sampler::planned(const Resolved& action, const Scope& scope) {
  const Json& ease = action.written()["ease"];
  for (const Varying& use : uses_)
    if (use.written->parent() == &ease || use.written->parent() == &ease["points"]) isRegular = false;

  std::optional<Cell> param;
  const Json& name = action.written()["if"]["param"];
  if (const ParamValue* value = action["if"].isSet ? scope.params->find(name.text()) : nullptr;
      value && !value->isText) {
    std::optional<Varying> use = only_ ? std::nullopt : varyingParam(name.text(), scope);
    if (use) {
      use->written = &name;
      addInput(*use, field::ANY_NUMBER, true, false);
    }
    param = use ? uses_.back().cell : formulas->constant(value->number);
  }
  return std::make_shared<CopyNote>(CopyNote{action, std::exchange(uses_, {}), scope.draws->count, scope.speed, param});
}

}  // namespace actionline
