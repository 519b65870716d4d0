#include "params.h"

#include <cmath>

#include "fault.h"
#include "suggest.h"

namespace actionline {

std::string quote(const ParamValue& value) {
  return value.isText ? quote(std::string_view(value.text)) : quote(value.number);
}

Params::Params(std::initializer_list<Param> params) {
  for (const Param& param : params) set(param.name, param.value);
}

Params::Params(const Json& object) {
  for (const Json& member : object) set(member.key(), ParamValue(member));
}

const ParamValue* Params::find(std::string_view name) const {
  const auto place = places_.find(name);
  return place == places_.end() ? nullptr : &params_[place->second].value;
}

void Params::set(std::string_view name, ParamValue value) {
  if (const auto place = places_.find(name); place != places_.end()) {
    params_[place->second].value = std::move(value);
    return;
  }
  places_.emplace(name, params_.size());
  params_.push_back({std::string(name), std::move(value)});
}

Result<Params> withParams(const Params& defaults, const Params& given) {
  Params params = defaults;
  for (const Param& param : given) {
    const std::string_view name = param.name;
    const ParamValue* usual = defaults.find(name);
    if (!usual) return refusal(unknownName("parameter", name, namesOf(defaults)));
    if (param.value.isText != usual->isText || !std::isfinite(param.value.number))
      return refusal("parameter " + quote(name) + " " + mustBe(std::string("a ") + usual->typeName(), param.value));
    params.set(name, param.value);
  }
  return params;
}

}  // namespace actionline
