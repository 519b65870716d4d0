#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../math/number.h"

namespace actionline {

/// The newest version of the format.
constexpr int FORMAT_VERSION = 2;

/// Inside the runtime every value is a number. A level is clamped to its range when it is read, a flag is 0 or 1, and a
/// string is an index into a list of strings.
enum class PropertyKind : uint8_t { Number, Level, Flag, String };

/// Each property's place in a pose.
enum PropertyIndex : int {
  X,
  Y,
  ROTATION,
  SCALE_X,
  SCALE_Y,
  SKEW_X,
  SKEW_Y,
  OPACITY,
  RED,
  GREEN,
  BLUE,
  VISIBLE,
  FLIP_X,
  FLIP_Y,
  FRAME,
  REMOVED,
  DRAW_ORDER,
  FLASH,
  SATURATION,
  TEXT,
  /// The first of a node's numbers of the game's own, which Tweens drive.
  CUSTOM,
};

/// A property's bit in a set of them. The game's own numbers share one.
constexpr uint32_t bitOf(int index) { return 1u << (index < CUSTOM ? index : CUSTOM); }

/// Something of a node that actions drive, in the units of cocos2d-x: y up, degrees clockwise, colours 0-255.
struct Property {
  std::string_view name;
  int index = CUSTOM;
  PropertyKind kind = PropertyKind::Number;
  /// Its value where neither the node nor the game's object gives one.
  double rest = 0;
  /// The version that added it. In an older file its name is that of a number of the game's own.
  int since = 1;

  /// Actions that overlap on it add their offsets. On any other property the later one wins.
  constexpr bool isAdditive() const { return index == X || index == Y; }
  /// A By action multiplies it instead of adding to it.
  constexpr bool multiplies() const { return index == SCALE_X || index == SCALE_Y; }
  /// An action that turns it starts from its value modulo this.
  constexpr double wrap() const { return index == SKEW_X ? 180 : 360; }
  /// The nearest number that it can show.
  constexpr double clamped(double value) const {
    return kind == PropertyKind::Level ? within(value, 0, index <= BLUE ? 255 : 1) : value;
  }
};

inline constexpr Property PROPERTIES[CUSTOM] = {
    {"x", X},
    {"y", Y},
    {"rotation", ROTATION},
    {"scaleX", SCALE_X, PropertyKind::Number, 1},
    {"scaleY", SCALE_Y, PropertyKind::Number, 1},
    {"skewX", SKEW_X},
    {"skewY", SKEW_Y},
    {"opacity", OPACITY, PropertyKind::Level, 255},
    {"r", RED, PropertyKind::Level, 255},
    {"g", GREEN, PropertyKind::Level, 255},
    {"b", BLUE, PropertyKind::Level, 255},
    {"visible", VISIBLE, PropertyKind::Flag, 1},
    {"flipX", FLIP_X, PropertyKind::Flag},
    {"flipY", FLIP_Y, PropertyKind::Flag},
    {"frame", FRAME, PropertyKind::String},
    {"removed", REMOVED, PropertyKind::Flag},
    {"drawOrder", DRAW_ORDER, PropertyKind::Number, 0, 2},
    {"flash", FLASH, PropertyKind::Level, 0, 2},
    {"saturation", SATURATION, PropertyKind::Level, 1, 2},
    {"text", TEXT, PropertyKind::String},
};

/// Any name that is not in the table is a number of the game's own. The result refers to `name`.
constexpr Property propertyOf(std::string_view name, int version = FORMAT_VERSION) {
  for (const Property& known : PROPERTIES)
    if (known.name == name && known.since <= version) return known;
  return {name};
}

/// Whether every pose has it, in a file of this version. A pose has `text` only where a SetText drives it.
constexpr bool isPoseField(const Property& property, int version) {
  return property.index != TEXT && property.since <= version;
}

/// A frame's name or a text. A node with no frame has none.
using Text = std::optional<std::string>;
/// Frame names and texts, which the runtime refers to by index.
using Strings = std::vector<Text>;

/// A property's value outside the runtime: `text` for a string, and `number` for the others.
struct PoseValue {
  double number = 0;
  Text text{};
};

inline double encode(const Property& property, PoseValue value, Strings& strings) {
  if (property.kind != PropertyKind::String) return value.number;
  strings.push_back(std::move(value.text));
  return static_cast<double>(strings.size() - 1);
}

/// The string that a cell refers to. An ease that overshoots can take a cell outside the list, and then it has none.
inline const Text& stringAt(const Strings& strings, double cell) {
  static const Text none;
  const bool isListed = cell >= 0 && cell < static_cast<double>(strings.size());
  return isListed ? strings[static_cast<size_t>(cell)] : none;
}

inline PoseValue decode(const Property& property, double cell, const Strings& strings) {
  switch (property.kind) {
    case PropertyKind::Flag: return {cell != 0 ? 1.0 : 0.0};
    case PropertyKind::String: return {0, stringAt(strings, cell)};
    default: return {property.clamped(cell)};
  }
}

}  // namespace actionline
