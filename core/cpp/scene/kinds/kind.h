#pragma once

#include "../parts.h"

namespace actionline::scene {

/// What all figures of a scene are measured with.
struct Context {
  const Pictures& pictures;
  const Wording& wording;
};

enum class HitShape : uint8_t { None, Box, Ellipse };

/// All that is particular to one kind of node.
struct Kind {
  /// Where the pointer finds it.
  HitShape hit;
  /// Brings a figure's size, anchor and content up to date with its pose. It runs for every frame.
  void (*measure)(Figure&, const Context&);
  /// What a measured figure draws, from back to front.
  std::vector<Part> (*parts)(const Figure&);
};

extern const Kind GROUP_KIND;
extern const Kind SPRITE_KIND;
extern const Kind PANEL_KIND;
/// Any other node, once an Animate gives it a frame. A shape's size is not its frame's.
extern const Kind GIVEN_FRAME_KIND;
extern const Kind RECT_KIND;
extern const Kind ELLIPSE_KIND;
extern const Kind TEXT_KIND;

/// Its size is the one that a Tween drives, else the node's if `isSized`, else its frame's.
void measureBox(Figure& figure, const Context& context, bool isSized);
inline void measureBox(Figure& figure, const Context& context) { measureBox(figure, context, true); }

const Kind& shownKind(const Figure& figure);
inline void measure(Figure& figure, const Context& context) { shownKind(figure).measure(figure, context); }

/// What a measured figure draws. Each frame's parts are kept, so an animation allocates nothing after its first lap.
const std::vector<Part>& partsOf(Figure& figure);

/// What a text node says: translated, and with its placeholders filled.
std::string textOf(const Look& look, const FullPose& pose, const Wording& wording);
TextLayout layoutOf(std::u16string text, const Figure& figure, const Context& context);

}  // namespace actionline::scene
