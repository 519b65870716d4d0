#include "posed.h"

#include <algorithm>

#include "../parts.h"
#include "art.h"
#include "spans.h"

namespace actionline::scene {

struct TextPieces {
  struct Within {
    TextUnit unit;
    size_t index;
    Point centre;
  };

  /// A span of the smallest unit that is posed.
  struct Piece {
    ArtPtr art;
    /// Its line, its word and itself, as far as those are posed.
    std::vector<Within> within;
  };

  std::shared_ptr<const TextLayout> layout;
  /// A bit for each that is posed.
  unsigned units = 0;
  std::vector<Piece> pieces;
  std::vector<Part> parts;
  std::vector<double> orders;
};

namespace {

void cutIntoPieces(TextPieces& cut, const Look& look) {
  std::array<std::vector<TextSpan>, 3> spans;
  std::vector<TextUnit> units;
  for (const TextUnit unit : {LINES, WORDS, LETTERS}) {
    if (!(cut.units >> unit & 1)) continue;
    units.push_back(unit);
    spans[unit] = spansOf(*cut.layout, unit);
  }
  // Outlines and shadows come first, so that one letter's does not cover its neighbour.
  for (const TextLayer layer : {TextLayer::All, TextLayer::Back, TextLayer::Front}) {
    if (hasBack(look) == (layer == TextLayer::All)) continue;
    std::array<size_t, 3> at{};
    for (const TextSpan& span : spans[units.back()]) {
      cut.pieces.push_back({textArt(look, cut.layout, &span, layer), {}});
      for (const TextUnit unit : units) {
        if (spans[unit].empty()) continue;
        while (at[unit] + 1 < spans[unit].size() && spans[unit][at[unit] + 1].start <= span.start) at[unit]++;
        const TextSpan& outer = spans[unit][at[unit]];
        cut.pieces.back().within.push_back(
            {unit, outer.index, {outer.x + outer.width / 2, outer.y + outer.height / 2}});
      }
    }
  }
}

/// Moves, turns and shades a part, whose matrix is from the text's box, about the centre of a span.
void applyPose(Part& part, const FullPose& pose, Point centre, const Colour& flashColour) {
  const double across = pose[FLIP_X] != 0 ? -1 : 1;
  const double down = pose[FLIP_Y] != 0 ? 1 : -1;
  // The box has y down, and a pose has y up.
  part.matrix = part.matrix * Matrix{1, 0, 0, -1, centre.x, centre.y} * pose.transform() *
                Matrix{across, 0, 0, down, -across * centre.x, -down * centre.y};
  part.tint = part.tint * tintOf(pose.cells);
  if (!pose.isShown()) part.tint.alpha = 0;
  part.effect = ColourEffect::of(1 - (1 - pose[FLASH]) * (1 - part.effect.flash),
                                 pose[SATURATION] * part.effect.saturation, flashColour);
}

}  // namespace

const std::vector<Part>& posedParts(Figure& figure) {
  FullPose& pose = figure.pose;
  unsigned units = 0;
  for (const TextUnit unit : {LINES, WORDS, LETTERS}) units |= pose.partCounts[unit] ? 1u << unit : 0;
  if (!figure.pieces || figure.pieces->layout != figure.layout || figure.pieces->units != units) {
    figure.pieces = std::make_shared<TextPieces>();
    figure.pieces->layout = figure.layout;
    figure.pieces->units = units;
    cutIntoPieces(*figure.pieces, figure.look);
  }
  TextPieces& cut = *figure.pieces;
  cut.parts.clear();
  cut.orders.clear();
  for (const TextPieces::Piece& piece : cut.pieces) {
    Part part = partOf(figure, piece.art);
    double order = 0;
    for (const TextPieces::Within& outer : piece.within) {
      const FullPose& own = pose.part(outer.unit, std::min(outer.index, pose.partCounts[outer.unit] - 1));
      applyPose(part, own, outer.centre, figure.look.flashColour);
      order += own[DRAW_ORDER];
    }
    part.matrix = part.matrix * Matrix{1, 0, 0, 1, piece.art->text->x, piece.art->text->y};
    const auto place = std::upper_bound(cut.orders.begin(), cut.orders.end(), order);
    cut.parts.insert(cut.parts.begin() + (place - cut.orders.begin()), std::move(part));
    cut.orders.insert(place, order);
  }
  return cut.parts;
}

}  // namespace actionline::scene
