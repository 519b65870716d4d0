// The "Order and overlap" rules of docs/format.md, for the actions that are under way on one property.
#pragma once

#include "writer.h"

namespace actionline {

/// In the order of their turns.
using Writers = std::vector<std::shared_ptr<Writer>>;

struct Sweep {
  Evaluator& reader;
  bool isAdditive;

  /// What shows at a time. `base` is what the writers that have ended left.
  double show(const Writers& writers, double base, double time) const;

  /// Closes the moment that was last shown: what has ended goes into `base`. Returns those that go on.
  Writers retire(const Writers& writers, double& base, double shown, double time) const;

 private:
  double blend(const Writers& writers, double base, bool withNew) const;
  double takeTurns(const Writers& writers, double passed) const;
};

}  // namespace actionline
