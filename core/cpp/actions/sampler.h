#pragma once

#include "../math/formulas.h"
#include "resolve.h"

namespace actionline {

/// A number that differs from copy to copy: `offset + scale *` a source, which runs from 0 to `highest`.
struct Varying {
  /// That of the Emit whose copies draw it. It lasts only while that Emit is planned.
  Sampler* sampler;
  int draw;
  double scale;
  double offset;
  double highest;
  /// The source's value in the sample.
  double sample;
  /// Where an action has it, and its cell.
  const Json* written = nullptr;
  Cell cell = 0;
};

/// What an action inside an Emit was planned with.
struct CopyNote {
  Resolved resolved;
  std::vector<Varying> uses;
  /// The number of the draw that follows its own.
  int nextDraw;
  double speed;
  /// For an If: the cell of its parameter, if that holds a number.
  std::optional<Cell> param{};

  // The cells of its times, once `timeCopy` has been there.
  const Plan* parent = nullptr;
  Cell start = 0;
  /// How long after its start it removes the copy.
  Cell removal = 0;
  Cell length = 0;
  Cell period = 0;
  Cell laps = 0;

  /// Null if that part of the action is the same in every copy.
  const Varying* useOf(const Json& written) const;
  /// The cell of a number of the action, which is `value` in the sample.
  Cell numberAt(Formulas& formulas, const Json& written, double value) const;
  Cell field(Formulas& formulas, std::string_view key) const {
    return numberAt(formulas, resolved.written()[key], resolved.number(key));
  }
};

/// Watches a typical copy being planned, and makes an input of the formulas for each number that differs between
/// copies. Given the seed of one copy, it plans just that, and nothing varies.
class Sampler {
 public:
  /// `count` is the Emit's, if that differs between the copies of an Emit around it.
  explicit Sampler(const Varying* count) : count_(count) {}
  /// `timing` are the draws that decide a time.
  Sampler(const CopySeed& seed, const std::set<int>& timing) : only_(seed), timing_(&timing) {}

  bool isOfOneCopy() const { return only_.has_value(); }
  uint32_t salt() const { return only_ ? only_->salt : 0; }
  uint32_t draw(int ordinal) const;
  /// What the sample has in place of `plain`, which `written` has been resolved to.
  double resolved(const Json& written, const Field& rule, double plain, const Scope& scope);
  /// Call when an action has been planned apart from its children.
  std::shared_ptr<CopyNote> planned(const Resolved& action, const Scope& scope);

  const std::shared_ptr<Formulas> formulas = std::make_shared<Formulas>();
  /// The formulas give every copy's life. Otherwise they give only its limit.
  bool isExact = true;
  /// Every copy has the sample's actions and eases.
  bool isRegular = true;

 private:
  std::optional<Varying> sourceOf(const Json& written, const Scope& scope);
  double addInput(Varying use, const Field& rule, bool decidesTime, bool isSpeed);

  const Varying* count_ = nullptr;
  std::optional<CopySeed> only_;
  const std::set<int>* timing_ = nullptr;
  std::vector<Varying> uses_;
};

/// Gives a plan of a copy, and each inside it, the cells of its times. `speed` is the cell of that around it. `removes`
/// is the copy's own node, unless an ease or a ReverseTime makes the time of a RemoveSelf on it no simple sum.
CopyNote& timeCopy(Sampler& sampler, Plan& plan, Cell speed, const Actor* removes);

}  // namespace actionline
