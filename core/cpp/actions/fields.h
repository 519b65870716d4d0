#pragma once

#include <string>

#include "../math/number.h"
#include "../model/json.h"
#include "../model/span.h"

namespace actionline {

class Checker;

enum class FieldKind {
  Number,
  Boolean,
  Text,
  /// Text, or a parameter that holds it.
  Label,
  Choice,
  Color,
  Node,
  Clip,
  Point,
  Points,
  Box,
  /// Two numbers, which both keep the one rule in `fields`.
  Range,
  Frames,
  Params,
  Targets,
  Json,
  Condition,
  Action,
  Actions,
  /// An object with `fields`.
  Record,
  /// A list of such objects.
  Records,
  /// It has a `check` of its own.
  Custom,
};

/// One field of an action, or of any other record of a file.
struct Field {
  using Check = bool (*)(Checker&, const Json&);

  std::string_view name;
  FieldKind kind = FieldKind::Number;
  bool isOptional = false;
  /// What an optional number means when left out, where it has such a value.
  double fallback = NOT_A_NUMBER;
  double low = -ENDLESS;
  double high = ENDLESS;
  /// Zero is refused too.
  bool isPositive = false;
  bool isWhole = false;
  /// The version that added it. In an older file, a field of its name is an unknown one.
  int since = 1;
  Span<std::string_view> choices{};
  /// The rules of a record's fields, or of a box's four numbers.
  Span<Field> fields{};
  /// In a list of records, the field that must differ between them.
  std::string_view nameKey{};
  bool mayBeEmpty = true;
  Check check = nullptr;

  template <class Value>
  constexpr Field with(Value Field::*member, Value value) const {
    Field changed = *this;
    changed.*member = value;
    return changed;
  }

  constexpr Field optional(double meaning = NOT_A_NUMBER) const {
    return with(&Field::isOptional, true).with(&Field::fallback, meaning);
  }
  constexpr Field inVersion2(double meaning = NOT_A_NUMBER) const { return optional(meaning).with(&Field::since, 2); }
  constexpr Field atLeast(double limit) const { return with(&Field::low, limit); }
  constexpr Field between(double from, double to) const { return atLeast(from).with(&Field::high, to); }
  constexpr Field positive() const { return with(&Field::isPositive, true); }
  constexpr Field atLeastOne() const { return with(&Field::mayBeEmpty, false); }
  constexpr Field whole() const { return with(&Field::isWhole, true); }
};

using Fields = Span<Field>;

/// Null if there is none.
const Field* findField(Fields fields, std::string_view name);

/// Why `value` does not suit a number field, or an empty text if it does.
std::string numberFault(const Field& field, double value);

/// The fields of an ease in its object form.
Fields easeFields(std::string_view type);

namespace field {

constexpr Field of(std::string_view name, FieldKind kind) { return {name, kind}; }
constexpr Field number(std::string_view name) { return of(name, FieldKind::Number); }
constexpr Field boolean(std::string_view name) { return of(name, FieldKind::Boolean); }
constexpr Field text(std::string_view name) { return of(name, FieldKind::Text); }
constexpr Field color(std::string_view name) { return of(name, FieldKind::Color); }
/// A length or a time.
constexpr Field size(std::string_view name) { return number(name).atLeast(0); }
constexpr Field count(std::string_view name) { return size(name).whole(); }
constexpr Field level(std::string_view name) { return number(name).between(0, 255); }
constexpr Field share(std::string_view name) { return number(name).between(0, 1); }

constexpr Field choice(std::string_view name, Span<std::string_view> choices) {
  return of(name, FieldKind::Choice).with(&Field::choices, choices);
}
constexpr Field box(std::string_view name, Fields numbers) {
  return of(name, FieldKind::Box).with(&Field::fields, numbers);
}
constexpr Field record(std::string_view name, Fields fields) {
  return of(name, FieldKind::Record).with(&Field::fields, fields);
}
constexpr Field records(std::string_view name, Fields fields) {
  return of(name, FieldKind::Records).with(&Field::fields, fields);
}
constexpr Field named(std::string_view name, Fields fields, std::string_view nameKey = "name") {
  return records(name, fields).with(&Field::nameKey, nameKey);
}
constexpr Field custom(std::string_view name, Field::Check check) {
  return of(name, FieldKind::Custom).with(&Field::check, check);
}

inline constexpr Field ANY_NUMBER = number("");
inline constexpr Field DURATION = size("duration");
inline constexpr Field TIMED[] = {DURATION};
/// An action with these needs at least one of the two axes.
inline constexpr Field AXES[] = {DURATION, number("x").optional(), number("y").optional()};
/// A frame that is held for longer.
inline constexpr Field HELD_FRAME[] = {of("frame", FieldKind::Label), size("units").optional()};

}  // namespace field
}  // namespace actionline
