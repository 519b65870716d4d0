#pragma once

#include "machine.h"
#include "suggest.h"

namespace actionline {

/// What an animator takes: the signals of the machines, and the parameters of the clips and of the machines'
/// conditions.
class AnimatorInputs {
 public:
  AnimatorInputs() = default;
  AnimatorInputs(const std::vector<Clip>& clips, const std::vector<Machine>& machines);

  Result<> checkParam(std::string_view name, const ParamValue& value) const;

  NameSet signals;
  /// For conditions: the default of the first clip that has each.
  Params defaults;
  /// Every parameter, with its default, or else with 0 or an empty text.
  Params all;

 private:
  void addType(std::string_view name, bool isText);

  /// One clip may take a number, and another a text, under one name. Each holds the type that came first.
  Params firstTypes_;
  std::set<std::string_view> ofBothTypes_;
};

}  // namespace actionline
