#pragma once

#include <map>

#include "properties.h"

namespace actionline {

/// A copy of a node's local state, with the numbers that Tweens drive: `pose.number("x")`, `pose.text("frame")`.
class Pose {
 public:
  struct Entry {
    std::string name;
    PropertyKind kind;
    PoseValue value;
  };

  const PoseValue* find(std::string_view name) const;
  /// A flag is 0 or 1.
  double number(std::string_view name, double otherwise = 0) const;
  Text text(std::string_view name) const;

  void set(const Property& property, PoseValue value);
  void set(std::string_view name, double number) { set(propertyOf(name), {number}); }

  std::vector<Entry>::const_iterator begin() const { return entries_.begin(); }
  std::vector<Entry>::const_iterator end() const { return entries_.end(); }

 private:
  /// The size of `entries_` if it has none.
  size_t placeOf(std::string_view name) const;

  std::vector<Entry> entries_;
  /// Of those past the first few, since a node may have any number of Tweens.
  std::map<std::string, size_t, std::less<>> places_;
};

}  // namespace actionline
