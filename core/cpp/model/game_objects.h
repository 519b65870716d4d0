#pragma once

#include "wording.h"

namespace actionline {

/// One of the game's objects, such as a `cocos2d::Node*`. The runtime only hands it back.
using Object = void*;

/// The game's objects, as far as they decide who takes part in a clip and what they start from.
class GameObjects {
 public:
  virtual ~GameObjects() = default;

  /// Null if the game has no object for the node.
  virtual Object find(const SceneNode& node) = 0;
  /// What the object has now, in the units of a pose. Without an answer the node's value counts, or else the default.
  virtual std::optional<PoseValue> read(Object object, const Property& property) = 0;
  /// Adds the children that a Stagger runs over, and returns true. Otherwise it runs over those in the file.
  virtual bool childrenOf(Object, std::vector<Object>& /*children*/) { return false; }

  /// For objects whose texts all plays share, with their language and parameters. Otherwise each play has its own.
  virtual Wording* wording() { return nullptr; }
  /// The object for a letter, a word or a line of a text's object. It must be the same each time, and must stay valid
  /// when the text gets shorter.
  virtual Object findPart(Object /*text*/, TextUnit, size_t /*index*/) { return nullptr; }
  /// A clip starts that splits the text, so all its parts go back to the default pose.
  virtual void restParts(Object /*text*/, const SplitText&) {}
};

/// A number that an object has, by its name in a placeholder. `object` may be null.
inline std::optional<double> readNumber(GameObjects* game, Object object, const Property& property) {
  const bool isNumber = property.kind == PropertyKind::Number || property.kind == PropertyKind::Level;
  const std::optional<PoseValue> value = object && isNumber ? game->read(object, property) : std::nullopt;
  return value ? std::optional(value->number) : std::nullopt;
}

/// The text that an object has, if it has one. `object` may be null.
inline Text readText(GameObjects* game, Object object) {
  return object ? game->read(object, PROPERTIES[TEXT]).value_or(PoseValue()).text : std::nullopt;
}

}  // namespace actionline
