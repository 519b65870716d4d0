#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <type_traits>
#include <vector>

#include "json.h"
#include "result.h"

namespace actionline {

/// A number or a text.
struct ParamValue {
  ParamValue() = default;
  template <class Number, class = std::enable_if_t<std::is_arithmetic_v<Number>>>
  ParamValue(Number value) : number(static_cast<double>(value)) {}
  ParamValue(std::string value) : isText(true), text(std::move(value)) {}
  ParamValue(const char* value) : ParamValue(std::string(value)) {}
  explicit ParamValue(const Json& value) : isText(value.isText()), number(value.number()), text(value.text()) {}

  bool operator==(const ParamValue& other) const {
    return isText == other.isText && (isText ? text == other.text : number == other.number);
  }
  const char* typeName() const { return isText ? "string" : "number"; }

  bool isText = false;
  double number = 0;
  std::string text;
};

std::string quote(const ParamValue& value);

struct Param {
  std::string name;
  ParamValue value;

  bool operator==(const Param& other) const { return name == other.name && value == other.value; }
};

/// Values by name, in the order in which they were first set: `{{"stars", 2}, {"name", "Ada"}}`.
class Params {
 public:
  Params() = default;
  Params(std::initializer_list<Param> params);
  explicit Params(const Json& object);

  const ParamValue* find(std::string_view name) const;
  void set(std::string_view name, ParamValue value);

  std::vector<Param>::const_iterator begin() const { return params_.begin(); }
  std::vector<Param>::const_iterator end() const { return params_.end(); }
  size_t size() const { return params_.size(); }
  bool operator==(const Params& other) const { return params_ == other.params_; }

 private:
  std::vector<Param> params_;
  std::map<std::string, size_t, std::less<>> places_;
};

/// A clip's parameters with some replaced.
Result<Params> withParams(const Params& defaults, const Params& given);

}  // namespace actionline
