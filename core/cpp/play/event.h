#pragma once

#include <functional>

#include "../model/game_objects.h"

namespace actionline {

/// A CallFunc or a Sound. Its texts last for the call of the handler.
struct Event {
  /// A CallFunc's `event`, or "sound".
  std::string_view event;
  /// The node's id, or what a Stagger calls a child of the game's own object.
  std::string_view target;
  /// The target's, or null.
  Object object;
  /// When it was due, not when the step ended. An animator's counts from its start.
  double time;
  /// A CallFunc's, or missing.
  const Json& data;
  /// A Sound's.
  std::optional<std::string_view> asset;
  double volume;
  /// Of the copy that fired it, if one did.
  std::optional<double> index;
  /// From an animator.
  std::string_view layer{};
  std::string_view clip{};
};

using EventHandler = std::function<void(const Event&)>;

/// Called once, at the end of the step or other call that decides it: true if the play got there.
using Completion = std::function<void(bool)>;

}  // namespace actionline
