#include "reach.h"

#include <memory>

namespace actionline {
namespace {

/// A multiple of 22, so that the grid holds every cusp of the Bounce eases.
constexpr size_t GRID_STEPS = 1056;
constexpr double ROUNDING = 1e-12;

}  // namespace

/// The inverse of an ease, or of its mirror image.
class EaseInverse {
 public:
  EaseInverse(const EaseCurve& ease, bool isMirrored) : ease_(ease), isMirrored_(isMirrored) {
    for (size_t step = 1; step <= GRID_STEPS; step++) {
      const double level = levelAt(static_cast<double>(step) / GRID_STEPS);
      turnsBack = turnsBack || level < peaks_[step - 1] - 1e-4;
      peaks_[step] = most(peaks_[step - 1], level);
    }
  }

  double first(double wanted) const {
    if (wanted < ROUNDING) return 0;
    // A bounce touches 1 without passing it. That is not yet the end.
    const double level = wanted > 1 - ROUNDING ? 1 + ROUNDING : wanted;
    size_t cell = 0;
    // The margin lets the top of a bounce reach a level that is rounded up.
    for (size_t step = 1024; step; step /= 2)
      if (cell + step <= GRID_STEPS && peaks_[cell + step] < level - 1e-15) cell += step;
    if (cell == GRID_STEPS) return 1;
    double u = static_cast<double>(cell + 1) / GRID_STEPS;
    for (double step = 0.5 / GRID_STEPS; step > 1e-16; step /= 2)
      if (levelAt(u - step) >= level) u -= step;
    return u;
  }

  bool turnsBack = false;

 private:
  double levelAt(double u) const { return isMirrored_ ? 1 - easeAt(ease_, 1 - u) : easeAt(ease_, u); }

  EaseCurve ease_;
  bool isMirrored_;
  double peaks_[GRID_STEPS + 1] = {};
};

struct Reach::Measures {
  explicit Measures(const EaseCurve& ease)
      : forward(ease, false),
        mirrored(forward.turnsBack ? std::make_unique<EaseInverse>(ease, true) : nullptr),
        full(forward.first(1)) {}

  EaseInverse forward;
  std::unique_ptr<EaseInverse> mirrored;
  double full;
};

Reach::~Reach() { delete measures_.load(); }

const Reach::Measures& Reach::measures() const {
  const Measures* known = measures_.load();
  if (known) return *known;
  // Plays on two threads may share the ease. The first to finish measuring wins.
  auto fresh = std::make_unique<const Measures>(ease_);
  return measures_.compare_exchange_strong(known, fresh.get()) ? *fresh.release() : *known;
}

double Reach::first(double level) const { return measures().forward.first(level); }

double Reach::last(double level) const {
  const auto& mirrored = measures().mirrored;
  return mirrored && level > ROUNDING ? 1 - mirrored->first(1 - level) : first(level);
}

double Reach::full() const { return measures().full; }

}  // namespace actionline
