#include "text.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace actionline {
namespace {

constexpr char32_t REPLACEMENT = 0xfffd;

bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }

/// The shortest digits of a positive number, and how many of them stand before the point.
std::string shortestDigits(double value, int& point) {
  // Any number of 15 digits or fewer shows as itself at 15, but for those too small to be normal.
  for (int precision = std::isnormal(value) ? 15 : 1;; precision++) {
    char printed[40];
    std::snprintf(printed, sizeof printed, "%.*e", precision - 1, value);
    std::string digits;
    const char* at = printed;
    for (; *at != 'e'; at++)
      if (isDigit(*at)) digits += *at;
    point = std::atoi(at + 1) + 1;
    if (precision == 17 || parseDecimal(digits + 'e' + std::to_string(point - precision)) == value)
      return digits.erase(digits.find_last_not_of('0') + 1);
  }
}

}  // namespace

std::u16string toUtf16(std::string_view text) {
  std::u16string units;
  for (size_t at = 0; at < text.size();) {
    char32_t code = static_cast<unsigned char>(text[at++]);
    if (code >= 0x80) {
      int left = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : 1;
      const bool isLead = code >= 0xc2 && code <= 0xf4;
      code &= 0x3fu >> left;
      for (; isLead && left && at < text.size() && (text[at] & 0xc0) == 0x80; left--)
        code = code << 6 | static_cast<char32_t>(text[at++] & 0x3f);
      if (left || code > 0x10ffff) code = REPLACEMENT;
    }
    if (code > 0xffff) units += static_cast<char16_t>(0xd7c0 + (code >> 10));
    units += static_cast<char16_t>(code > 0xffff ? 0xdc00 + (code & 0x3ff) : code);
  }
  return units;
}

std::string toUtf8(std::u16string_view text) {
  std::string bytes;
  for (size_t at = 0; at < text.size(); at++) {
    char32_t code = text[at];
    if ((code & 0xfc00) == 0xd800 && at + 1 < text.size() && (text[at + 1] & 0xfc00) == 0xdc00)
      code = ((code - 0xd7c0) << 10) + (text[++at] & 0x3ffu);
    else if ((code & 0xf800) == 0xd800)
      code = REPLACEMENT;
    int left = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    bytes += static_cast<char>(left ? (0xff80u >> left & 0xff) | code >> 6 * left : code);
    while (left--) bytes += static_cast<char>(0x80 | (code >> 6 * left & 0x3f));
  }
  return bytes;
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower)
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  return lower;
}

double parseDecimal(std::string_view text) {
  // strtod takes the locale's decimal point, so it is given none: 1.5e3 is read as 15e2.
  const size_t end = std::min(text.find_first_of("eE"), text.size());
  std::string plain(text.substr(0, end));
  long long exponent = 0;
  if (end < text.size()) exponent = std::strtoll(std::string(text.substr(end + 1)).c_str(), nullptr, 10);
  exponent = std::clamp(exponent, -1'000'000'000LL, 1'000'000'000LL);
  if (const size_t point = plain.find('.'); point != std::string::npos) {
    plain.erase(point, 1);
    exponent -= static_cast<long long>(plain.size() - point);
  }
  if (exponent) plain += 'e' + std::to_string(exponent);
  return std::strtod(plain.c_str(), nullptr);
}

std::string numberText(double value) {
  if (std::isnan(value)) return "NaN";
  if (value < 0) return '-' + numberText(-value);
  if (std::isinf(value)) return "Infinity";
  if (value < 1e15 && value == std::floor(value)) return std::to_string(static_cast<long long>(value));
  int point = 0;
  std::string digits = shortestDigits(value, point);
  if (point > 21 || point <= -6) {
    if (digits.size() > 1) digits.insert(1, ".");
    return digits + (point > 0 ? "e+" : "e") + std::to_string(point - 1);
  }
  if (point <= 0) return "0." + std::string(static_cast<size_t>(-point), '0') + digits;
  const auto whole = static_cast<size_t>(point);
  return whole < digits.size() ? digits.insert(whole, ".") : digits.append(whole - digits.size(), '0');
}

std::string jsonString(std::string_view text) {
  constexpr std::string_view SPECIAL = "\"\\\b\f\n\r\t";
  constexpr std::string_view ESCAPED = "\"\\bfnrt";
  constexpr std::string_view HEX = "0123456789abcdef";
  std::string json = "\"";
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (code >= 0x20 && letter != '"' && letter != '\\')
      json += letter;
    else if (const size_t at = SPECIAL.find(letter); at != std::string_view::npos)
      json += {'\\', ESCAPED[at]};
    else
      json += {'\\', 'u', '0', '0', HEX[code >> 4], HEX[code & 15]};
  }
  return json + '"';
}

}  // namespace actionline
