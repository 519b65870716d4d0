// What the shader that greys and flashes takes. The engine's vertices have no room for more numbers, so a scene's
// quads carry their flash and their grey in the whole parts of their texture coordinates, and stay in one batch.
// A Sprite of the game's has them in a uniform.
#pragma once

#include "../../scene/bitmap.h"
#include "engine.h"

namespace actionline::cocos {

/// As 0xrrggbb.
inline uint32_t flashColourOf(const scene::ColourEffect& effect) {
  if (!(effect.flash > 0)) return 0xffffff;
  const auto level = [&effect](double added) { return uint32_t{scene::levelOf(added / effect.flash)}; };
  return level(effect.red) << 16 | level(effect.green) << 8 | level(effect.blue);
}

/// Without `levels`, they come with the vertices.
inline void setEffectUniforms(cc::backend::ProgramState& state, uint32_t colour, const scene::ColourEffect* levels) {
  const auto share = [colour](int shift) { return static_cast<float>(colour >> shift & 255) / 255; };
  const float flash[4] = {share(16), share(8), share(0), 1};
  const float given[4] = {levels ? static_cast<float>(levels->flash) : 0,
                          levels ? static_cast<float>(1 - levels->saturation) : 0, levels ? 0.0f : 1.0f, 0};
  state.setUniform(state.getUniformLocation("u_flashColor"), flash, sizeof flash);
  state.setUniform(state.getUniformLocation("u_levels"), given, sizeof given);
}

/// A coordinate from 0 to 1, with a level from 0 to 1. It keeps a sixteenth of a pixel on a page of 2048.
inline double withLevel(double coordinate, double level) { return scene::levelOf(level) + 0.25 + coordinate / 2; }

}  // namespace actionline::cocos
