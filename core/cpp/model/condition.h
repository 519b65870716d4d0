#pragma once

#include "params.h"

namespace actionline {

/// A test of one parameter. Text can only be equal or not.
struct Condition {
  std::string_view param;
  /// One of ==, !=, <, <=, > and >=.
  std::string_view is;
  ParamValue value;

  /// A parameter that has no value, or one of another type, is only ever `!=`.
  bool holds(const Params& params) const {
    const ParamValue* actual = params.find(param);
    if (actual && *actual == value) return is == "==" || is == "<=" || is == ">=";
    if (is == "!=") return true;
    return actual && !actual->isText && !value.isText && is[0] == (actual->number < value.number ? '<' : '>');
  }
};

}  // namespace actionline
