// An Emit's child is compiled once, with formulas in place of the numbers that differ from copy to copy. They work like
// a spreadsheet: each gives one cell from two earlier ones.
#pragma once

#include <memory>
#include <set>
#include <vector>

#include "random.h"

namespace actionline {

/// The index of a number among a copy's.
using Cell = size_t;

enum class Operation {
  Add,
  /// 0 times infinity is 0 here, as no laps of an endless action have no length.
  Multiply,
  Divide,
  Max,
  Min,
  /// Of the first cell, in degrees, times the second.
  Sine,
  Cosine,
  /// Of a flight of so many seconds, with such a drag.
  Glide,
  Fall,
  /// 1 if the first cell is less than the second, 2 if they are equal, 4 if it is greater.
  Compare,
  /// 1 if the two cells have a bit in common, else 0.
  Match,
  /// The length of an Emit inside the copy, from its count and its `each`.
  Nested,
};

/// In place of a draw: the copy's index.
constexpr int BY_INDEX = -1;

/// A number of the file that differs from copy to copy: `offset + scale *` a draw from 0 to 1, or the index.
struct FormulaInput {
  int draw;
  double scale;
  double offset;
  /// Its field's rules.
  double low;
  double high;
  bool isWhole = false;
  bool isPositive = false;
  /// The value that makes a life longest.
  double worst = 0;
  bool isTiming = false;
  Cell cell = 0;
};

/// What tells one copy's random numbers from another's.
struct CopySeed {
  /// `salt` stands for the laps of the Repeats around the Emit, and is 0 in their first.
  CopySeed(uint32_t emitKey, uint32_t ofLaps, double nth) : key(hashWhole(emitKey, nth)), salt(ofLaps), index(nth) {}

  /// A draw that decides a time is the same in every lap, since all laps have one length.
  uint32_t draw(int ordinal, bool isTiming) const {
    const uint32_t bits = hashPair(key, static_cast<uint32_t>(ordinal));
    return salt && !isTiming ? hashPair(bits, salt) : bits;
  }

  uint32_t key;
  uint32_t salt;
  double index;
};

/// The salt inside one more Repeat.
inline uint32_t saltAfter(uint32_t salt, double lap) { return salt || lap != 0 ? hashWhole(salt, lap) : 0; }

/// They change only while a clip is compiled. Working them out for a copy allocates nothing, once `cells` has grown.
class Formulas {
 public:
  using Cells = std::vector<double>;

  Cell constant(double value);
  Cell input(FormulaInput input, double sample);
  /// A result that is the same for every copy is worked out here and now.
  Cell apply(Operation operation, Cell a, Cell b);
  /// The length of an Emit inside the copy, whose key is the copy's draw of that number.
  Cell nest(std::shared_ptr<const Formulas> inner, int draw, Cell count, Cell each, double sample);
  /// Call once the formulas for a life are in.
  void setLife(Cell cell);

  bool isFixed(Cell cell) const { return !varies_[cell]; }
  /// Its value in the copy that the child was planned for.
  double sample(Cell cell) const { return sample_[cell]; }
  Cell life() const { return life_; }
  /// No copy lives longer.
  double longest() const { return longest_; }

  /// Works out all the cells of a copy.
  void run(const CopySeed& seed, Cells& cells) const { run(seed, code_.size(), cells, 0); }
  /// Works out only those of its life, from `base` on in `cells`.
  double lifeOf(const CopySeed& seed, Cells& cells, size_t base = 0) const;

  /// When the last copy of an Emit ends. Only those that are born within a life of it can be the last.
  template <class LifeOf>
  double measure(uint32_t emitKey, double count, double each, LifeOf lifeOfCopy) const {
    double length = count < ENDLESS ? 0 : count;
    for (double index = count - 1; index >= 0 && length < ENDLESS && index * each + longest_ > length; index--)
      length = most(length, index * each + lifeOfCopy(CopySeed(emitKey, 0, index)));
    return length;
  }

  /// The draws that decide a time.
  std::set<int> timing;

 private:
  struct Formula {
    Operation operation;
    Cell result;
    Cell a;
    Cell b;
    std::shared_ptr<const Formulas> inner{};
    int draw = 0;
  };

  Cell varying(double sample);
  void run(const CopySeed& seed, size_t formulas, Cells& cells, size_t base) const;

  Cells sample_;
  std::vector<char> varies_;
  std::vector<FormulaInput> inputs_;
  std::vector<Formula> code_;
  /// The formulas that a life needs come first.
  size_t timingEnd_ = 0;
  Cell life_ = 0;
  double longest_ = 0;
};

}  // namespace actionline
