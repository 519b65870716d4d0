// Integer arithmetic only, so that a seed gives the same numbers on every machine and in both runtimes.
#pragma once

#include <cstdint>
#include <string_view>

#include "number.h"

namespace actionline {

constexpr uint32_t hashPair(uint32_t a, uint32_t b) {
  uint32_t bits = (a ^ ((b + 1) * 0x9e3779b1u)) * 0x85ebca6bu;
  bits = (bits ^ (bits >> 15)) * 0xc2b2ae35u;
  return bits ^ (bits >> 16);
}

/// With a whole number of any size.
inline uint32_t hashWhole(uint32_t a, double b) { return hashPair(a, lowBits(b + 1) - 1); }

constexpr uint32_t hashText(std::u16string_view text) {
  uint32_t bits = 0;
  for (const char16_t unit : text) bits = hashPair(bits, unit);
  return bits;
}

/// The number of a linked range's draw. It is below -1, so no other draw has it.
constexpr int linkedDraw(std::u16string_view link) { return -2 - static_cast<int>(hashText(link) >> 3); }

}  // namespace actionline
