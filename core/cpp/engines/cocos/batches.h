#pragma once

#include "backend.h"

namespace actionline::cocos {

/// What quads must share to be one command.
struct Material {
  cc::Texture2D* texture = nullptr;
  cc::BlendFunc blend{};
  /// Null for the engine's own.
  cc::backend::Program* effect = nullptr;
  uint32_t flashColour = 0;

  bool operator==(const Material& other) const {
    return texture == other.texture && blend == other.blend && effect == other.effect &&
           flashColour == other.flashColour;
  }
};

/// Gathers quads into the engine's triangle commands, which it batches with one another and with the game's sprites.
class Batches {
 public:
  Batches();
  ~Batches();

  /// The commands so far have been drawn, and may be used again.
  void rewind() { used_ = {}; }
  /// For the quads that follow, up to the next `flush`.
  void begin(cc::Renderer& renderer, float order, const cc::Mat4& projection, const cc::Mat4& modelView);
  /// Four vertices to fill in: top left, top right, bottom left, bottom right.
  cc::V3F_C4B_T2F* addQuad(const Material& material);
  void flush();

 private:
  class Command;

  cc::Renderer* renderer_ = nullptr;
  float order_ = 0;
  cc::Mat4 projection_;
  cc::Mat4 modelView_;
  std::vector<unsigned short> indices_;
  /// Plain ones, and those with the effect.
  std::array<std::vector<std::unique_ptr<Command>>, 2> commands_;
  std::array<size_t, 2> used_{};
  Command* open_ = nullptr;
};

}  // namespace actionline::cocos
