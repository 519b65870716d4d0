#pragma once

#include <optional>

#include "condition.h"

namespace actionline {

struct Clip;

/// In seconds.
constexpr double DEFAULT_MIX = 0.1;

/// What a clip is evaluated from: the rest pose, or the pose of the moment at which it starts.
enum class StartPose { Rest, Current };

/// How an animator's `play` or `queue`, or a state, plays its clip.
struct LayerOptions {
  std::string layer = "main";
  /// In seconds. 0.1 if left out, but 0 on an empty layer.
  std::optional<double> mix;
  /// The clip's own if left out.
  std::optional<bool> loop;
  /// It adds its difference from rest to the layers below; for scale it multiplies. As the layer was if left out.
  std::optional<bool> additive;
  Params params;
  StartPose from = StartPose::Rest;
};

/// Reads those of the options that a state or a take's input has.
LayerOptions layerOptionsOf(const Json& record);

struct Transition {
  /// An index into the machine's states.
  size_t to = 0;
  double mix = DEFAULT_MIX;
  std::optional<Condition> condition;
  /// "end", of the clip or its lap, or the name of one of its markers.
  std::optional<std::string_view> wait;
};

/// The first whose condition holds is taken.
using Transitions = std::vector<Transition>;

struct SignalTransitions {
  /// The signal's.
  std::string_view name;
  Transitions transitions;
};

struct State {
  std::string_view name;
  /// Without one it shows the rest pose, and has no length.
  const Clip* clip = nullptr;
  LayerOptions options;
  std::vector<SignalTransitions> on;
  /// Taken when the clip ends.
  Transitions next;
};

/// A layer of the animator that signals move from state to state.
struct Machine {
  std::string_view name;
  size_t start = 0;
  bool additive = false;
  /// From any state. A state's own are tried first.
  std::vector<SignalTransitions> on;
  std::vector<State> states;
};

}  // namespace actionline
