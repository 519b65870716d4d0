#include "fault.h"

#include <algorithm>

#include "text.h"

namespace actionline {
namespace {

std::string pathStep(std::string_view key) {
  const auto isLetter = [](char letter) { return letter == '_' || ((letter | 32) >= 'a' && (letter | 32) <= 'z'); };
  const auto isInWord = [&](char letter) { return isLetter(letter) || (letter >= '0' && letter <= '9'); };
  const bool isWord = !key.empty() && isLetter(key[0]) && std::all_of(key.begin(), key.end(), isInWord);
  return isWord ? "." + std::string(key) : "[" + quote(key) + "]";
}

}  // namespace

std::string pathOf(const Json& value, std::optional<std::string_view> key) {
  std::string path = key ? pathStep(*key) : "";
  for (const Json* at = &value; at->parent(); at = at->parent()) {
    const Json& owner = *at->parent();
    path.insert(0, owner.isList() ? "[" + std::to_string(at - owner.begin()) + "]" : pathStep(at->key()));
  }
  path.insert(0, "$");
  const std::u16string units = toUtf16(path);
  return units.size() > 400 ? toUtf8(units.substr(0, 200) + u"…" + units.substr(units.size() - 100)) : path;
}

bool Faults::fail(std::string reason, const Json& value, std::optional<std::string_view> key) {
  if (!first_) first_ = Error{pathOf(value, key), std::move(reason)};
  return false;
}

std::string quote(std::string_view text) {
  constexpr size_t LONGEST = 60;
  const std::u16string units = toUtf16(text.substr(0, 4 * (LONGEST + 1)));
  return jsonString(toUtf8(units.size() > LONGEST ? units.substr(0, LONGEST) + u"…" : units));
}

std::string quote(double number) { return numberText(number); }

std::string quote(const Json& value) {
  if (value.isText()) return quote(value.text());
  if (value.isNumber()) return quote(value.number());
  if (value.isList()) return "a list of " + std::to_string(value.size());
  return value.isObject() ? "an object" : value ? value.stringify() : "undefined";
}

std::string pastLimit(size_t limit, std::string_view unit) {
  return "past the limit of " + std::to_string(limit) + " " + std::string(unit);
}

}  // namespace actionline
