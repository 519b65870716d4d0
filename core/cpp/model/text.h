// Text is UTF-8 here. Hashes, lengths and sort orders are those of UTF-16, so that they agree with JavaScript's.
#pragma once

#include <string>
#include <string_view>

namespace actionline {

/// A byte that is not UTF-8 gives U+FFFD.
std::u16string toUtf16(std::string_view text);
/// Half of a surrogate pair gives U+FFFD.
std::string toUtf8(std::u16string_view text);

/// Of the letters A to Z only.
std::string lowerCase(std::string_view text);

/// As JavaScript prints it: the fewest digits that read back as the same number.
std::string numberText(double value);
/// Reads a decimal such as `-1.5e3` to the nearest double, in any locale.
double parseDecimal(std::string_view text);

/// As JSON.stringify writes it, with its quotes.
std::string jsonString(std::string_view text);

}  // namespace actionline
