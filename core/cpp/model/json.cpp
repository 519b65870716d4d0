#include "json.h"

#include <cmath>

#include "text.h"

namespace actionline {

const Json& Json::at(size_t index) const { return index < size() ? items_[index] : MISSING_JSON; }

const Json& Json::written(std::string_view key) const {
  if (!isObject()) return MISSING_JSON;
  for (uint32_t low = 0, high = size_; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    const Json& member = items_[items_[middle].sorted_];
    const int order = member.key().compare(key);
    if (!order) return member;
    if (order < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return MISSING_JSON;
}

const Json& Json::operator[](std::string_view key) const {
  const Json& member = written(key);
  return member.isNewer_ ? MISSING_JSON : member;
}

std::string Json::stringify() const {
  if (isText()) return jsonString(text());
  if (isBoolean()) return boolean() ? "true" : "false";
  if (isNumber() && std::isfinite(number_)) return numberText(number_);
  if (!isNested()) return "null";
  std::string json = isList() ? "[" : "{";
  for (const Json& item : *this) {
    if (&item != items_) json += ',';
    if (isObject()) json += jsonString(item.key()) + ':';
    json += item.stringify();
  }
  return json + (isList() ? ']' : '}');
}

}  // namespace actionline
