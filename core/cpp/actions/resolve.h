#pragma once

#include "fields.h"
#include "plan.h"

namespace actionline {

/// A field with every parameter, random range and built-in value replaced by its value.
struct FieldValue {
  /// It is written, or has a fallback.
  bool isSet = false;
  bool isText = false;
  /// A boolean, or whether a condition holds, is 0 or 1.
  double number = 0;
  std::string_view text;
  /// The name of one of a Clip's `params`.
  std::string_view key;
  /// Those of a list; a Clip's `params`; a condition's value; or a held frame's name and units.
  std::vector<FieldValue> items;
};

/// Of one of an Animate's `frames`.
inline double unitsOf(const FieldValue& entry) {
  return entry.isText || !entry.items[1].isSet ? 1 : entry.items[1].number;
}

/// An action, or an ease, with its fields resolved. Its texts may refer to the scope's parameters.
class Resolved {
 public:
  Resolved(const Json& owner, Fields fields, const Scope& scope);

  const Json& written() const { return owner_; }
  /// Not set if the type has no such field.
  const FieldValue& operator[](std::string_view name) const { return values_[indexOf(name)]; }
  FieldValue& operator[](std::string_view name) { return values_[indexOf(name)]; }
  double number(std::string_view name) const { return (*this)[name].number; }
  std::string_view text(std::string_view name) const { return (*this)[name].text; }

 private:
  size_t indexOf(std::string_view name) const;

  const Json& owner_;
  Fields fields_;
  /// By field, and one more that is never set.
  std::vector<FieldValue> values_;
};

/// The next 32 random bits of the track.
uint32_t draw(const Scope& scope);

/// Counts a list that a Clip or a Stagger copies toward the limit on expansion.
void weigh(size_t listSize, const Scope& scope);

/// Linear has no curve.
std::optional<EaseCurve> resolveEase(const Json& ease, const Scope& scope);

/// The parameters that a Clip action plays its clip with.
Params paramsPassed(const Resolved& action, const Scope& scope);

}  // namespace actionline
