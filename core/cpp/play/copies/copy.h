#pragma once

#include "../../compile/emitter.h"
#include "../../model/copies.h"
#include "../evaluator.h"

namespace actionline {

class EmitRun;

using Place = std::array<double, 2>;

/// Knows where the nodes that emit were at any time.
class Locator {
 public:
  virtual Place placeOf(const Actor& actor, double time) = 0;

 protected:
  ~Locator() = default;
};

/// One copy's table. A frame seldom needs it, since the batch keeps how each value goes on. It is reused once its copy
/// has ended.
class Copy final : public Evaluator, public Locator {
 public:
  /// `rest` has the template's poses, laid out as a copy's.
  Copy(const CopyBatch& batch, const std::vector<double>& rest, Budget& shared);
  ~Copy() override;

  /// Takes the numbers that its program's formulas have given.
  void fill(const CopyProgramPtr& next, const Formulas::Cells& cells);
  /// A frame or a text that it has from its template is -1 - the batch's index of that.
  double valueAt(int channel, double age, Onward& onward);
  Place placeOf(const Actor& actor, double age) override;

  CopyProgramPtr program;
  Place birthplace{};
  /// Those of the Emits inside it.
  std::vector<std::unique_ptr<EmitRun>> runs;

 private:
  /// Only a Follow asks, which no copy has.
  double locate(size_t, int, double) override { return 0; }
  double startOf(size_t cell) const { return cell <= Y ? birthplace[cell] : rest_[cell]; }

  const CopyBatch& batch_;
  const std::vector<double>& rest_;
  Table own_;
};

}  // namespace actionline
