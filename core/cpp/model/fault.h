#pragma once

#include <optional>

#include "json.h"
#include "result.h"

namespace actionline {

/// The JSON path from the top of its file to a value, or to its field `key`, which it may lack.
std::string pathOf(const Json& value, std::optional<std::string_view> key = std::nullopt);

/// Keeps the first fault that is found in a file. The work that follows one only has to end soon.
class Faults {
 public:
  /// Returns false, so that a check can end with it.
  bool fail(std::string reason, const Json& value, std::optional<std::string_view> key = std::nullopt);
  bool any() const { return first_.has_value(); }
  const Error& first() const { return *first_; }

 private:
  std::optional<Error> first_;
};

/// A short description of a value, for messages.
std::string quote(std::string_view text);
inline std::string quote(const std::string& text) { return quote(std::string_view(text)); }
std::string quote(double number);
std::string quote(const Json& value);

template <class Value>
std::string mustBe(std::string_view what, const Value& value) {
  return "must be " + std::string(what) + ", but is " + quote(value);
}

std::string pastLimit(size_t limit, std::string_view unit);

inline Error badArgument(std::string_view name, std::string_view rule, double value) {
  return refusal(std::string(name) + " " + mustBe(rule, value));
}

}  // namespace actionline
