#include "language.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

#include "text.h"

namespace actionline {
namespace {

struct NumberStyle {
  /// Tags in lower case, each between spaces.
  std::string_view languages;
  std::string_view point = ".";
  std::string_view separator = ",";
  std::string_view minus = "-";
  /// A number with fewer whole digits has no separator.
  size_t leastDigits = 4;
  /// Of each group but the last, which has 3.
  size_t groupSize = 3;
};

constexpr std::string_view NO_BREAK_SPACE = "\u00a0";
constexpr std::string_view MINUS_SIGN = "\u2212";

constexpr NumberStyle NUMBER_STYLES[] = {
    {" en es-419 es-mx es-us "},
    {" ar he ", ".", ",", "\u200e-"},
    {" en-in hi ", ".", ",", "-", 4, 2},
    {" ca da de el id is nl pt ro sr tr vi ", ",", "."},
    {" es it ", ",", ".", "-", 5},
    {" hr ", ",", ".", MINUS_SIGN},
    {" sl ", ",", ".", MINUS_SIGN, 5},
    {" de-ch ", ".", "'"},
    {" fr ", ",", "\u202f"},
    {" cs de-at fr-ca kk ru sk uk ", ",", NO_BREAK_SPACE},
    {" be bg hu lv pl pt-pt ", ",", NO_BREAK_SPACE, "-", 5},
    {" fi lt nb no sv ", ",", NO_BREAK_SPACE, MINUS_SIGN},
    {" et ", ",", NO_BREAK_SPACE, MINUS_SIGN, 5},
};

const NumberStyle& styleOf(std::string_view language) {
  for (; !language.empty(); language = widerLanguage(language))
    for (const NumberStyle& style : NUMBER_STYLES)
      if (style.languages.find(" " + lowerCase(language) + " ") != std::string_view::npos) return style;
  return NUMBER_STYLES[0];
}

/// The digits of a number that is not negative, without a point. A half goes up, where printf would round it to even.
std::string fixedDigits(double value, int decimals) {
  if (std::fmod(std::ldexp(value, decimals + 1), 2) == 1) value = std::nextafter(value, HUGE_VAL);
  char printed[340];
  std::snprintf(printed, sizeof printed, "%.*f", decimals, value);
  std::string digits = printed;
  digits.erase(std::remove_if(digits.begin(), digits.end(), [](char sign) { return sign < '0' || sign > '9'; }),
               digits.end());
  return digits;
}

}  // namespace

bool isLanguageTag(std::string_view tag) {
  constexpr std::string_view ALPHANUMERIC = "abcdefghijklmnopqrstuvwxyz0123456789";
  constexpr std::string_view ALPHABET = ALPHANUMERIC.substr(0, 26);
  const std::string lower = lowerCase(tag) + '-';
  std::string_view rest = lower;
  const auto take = [&rest](std::string_view signs, size_t shortest, size_t longest) {
    const size_t length = rest.find_first_not_of(signs);
    if (length < shortest || length > longest || rest[length] != '-') return false;
    rest.remove_prefix(length + 1);
    return true;
  };
  if (!take(ALPHABET, 2, 3)) return false;
  take(ALPHABET, 4, 4);
  if (!take(ALPHABET, 2, 2)) take(ALPHANUMERIC.substr(26), 3, 3);
  take(ALPHANUMERIC, 5, 8);
  if (take("u", 1, 1)) {
    if (rest.empty()) return false;
    while (take(ALPHANUMERIC, 2, 8)) continue;
  }
  return rest.empty();
}

std::string_view widerLanguage(std::string_view tag) {
  const size_t dash = tag.rfind('-');
  return tag.substr(0, dash == tag.npos ? 0 : dash);
}

std::string formatNumber(double value, std::optional<int> decimals, std::string_view language) {
  if (!std::isfinite(value) || (language.empty() && std::abs(value) >= 1e21)) return numberText(value);
  const int places = std::clamp(decimals.value_or(9), 0, 9);
  std::string whole = fixedDigits(std::abs(value), places);
  const double rounded = parseDecimal(whole + "e-" + std::to_string(places));
  const bool isNegative = value < 0 && rounded != 0;
  if (language.empty() && !decimals) return numberText(isNegative ? -rounded : rounded);

  std::string fraction = whole.substr(whole.size() - static_cast<size_t>(places));
  whole.resize(whole.size() - fraction.size());
  if (!decimals) {
    // Past a double's precision, the digits are those of its binary fraction and not those that were typed.
    const std::string shortest = numberText(rounded);
    if (shortest.find('e') == shortest.npos) fraction = shortest.substr(std::min(whole.size() + 1, shortest.size()));
    fraction.erase(fraction.find_last_not_of('0') + 1);
  }
  const NumberStyle& style = styleOf(language);
  if (!language.empty() && whole.size() >= style.leastDigits)
    for (size_t at = whole.size() - 3; at; at -= std::min(at, style.groupSize)) whole.insert(at, style.separator);
  if (isNegative) whole.insert(0, style.minus);
  return fraction.empty() ? whole : whole.append(style.point) + fraction;
}

}  // namespace actionline
