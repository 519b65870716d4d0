#pragma once

#include "project.h"

namespace actionline {

/// How far a notch or a system bar reaches in from each edge, in the screen's own units.
struct SafeArea {
  double top = 0;
  double right = 0;
  double bottom = 0;
  double left = 0;
};

/// What a stage is shown on. Any unit will do, as long as all its numbers share it.
struct Screen {
  double width = 0;
  double height = 0;
  SafeArea safeArea{};

  bool operator==(const Screen& other) const;
};

/// Left and right, or bottom and top.
struct Range {
  double low = 0;
  double high = 0;
};

/// A whole stage in the middle of a screen.
struct Fit {
  /// The screen's units in one of the stage's.
  double scale;
  /// By axis, in the stage's units.
  Range edges[2];
  Range insets[2];
};

/// No screen is a sound one too.
Result<> checkScreen(const std::optional<Screen>& screen);

Fit fitOf(const Stage& stage, const Screen& screen);

}  // namespace actionline
