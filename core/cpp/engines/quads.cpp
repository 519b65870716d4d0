#include "quads.h"

#include "../scene/gradient.h"
#include "../scene/raster.h"
#include "../scene/text/paint.h"

namespace actionline::scene {
namespace {

/// What every phone can take as one texture, less a border.
constexpr double MOST_PIXELS_ACROSS = 2040;

double powerAbove(double value) { return std::exp2(std::ceil(std::log2(value) - 0.002)); }

/// Curves that lie between the screen's pixels stay crisp only if they have more pixels than it does.
double stepFor(double zoom, bool isFine, double limit) {
  const double step = isFine && zoom < 1.99 ? powerAbove(zoom * 1.005) : powerAbove(zoom);
  return step > 0.125 ? least(step, limit) : 0.125;
}

/// How far from its ends a shape differs along an axis. Between those it can be stretched.
double borderOf(const ShapeArt& shape, size_t axis) {
  if (shape.gradient && changesAlong(*shape.gradient, axis)) return ENDLESS;
  return most(axis ? shape.radiusY : shape.radiusX, shape.toDepth < ENDLESS ? shape.toDepth : shape.fromDepth);
}

double drawnLength(const Art& art, size_t axis) {
  return least(axis ? art.height : art.width, 2 * borderOf(*art.shape, axis));
}

void addToKey(std::string& key, std::initializer_list<double> numbers) {
  key.append(reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(double));
}

void planShapeAlong(Rastered& plan, const Art& art, size_t axis) {
  double Point::*const along = axis ? &Point::y : &Point::x;
  const double length = axis ? art.height : art.width;
  const double detail = plan.detail.*along;
  const double border = std::ceil(borderOf(*art.shape, axis) * detail) + 1;
  Bands& bands = axis ? plan.down : plan.across;
  if (length * detail > 2 * border + 2) {
    const double pixels = plan.pixels.*along = 2 * border + 2;
    plan.size.*along = pixels / detail;
    bands = {{{{0, border + 1, -1 / detail, border / detail},
               {border + 1, border + 3, border / detail, length - border / detail},
               {border + 3, pixels + 2, length - border / detail, length + 1 / detail}}},
             3};
    return;
  }
  // A size that changes with every frame goes by the nearest of sixteen to each doubling.
  const double drawn = art.shape->isResized ? std::exp2(std::round(std::log2(length) * 16) / 16) : length;
  const double pixels = plan.pixels.*along = within(std::ceil(drawn * detail - 1e-6), 1, MOST_PIXELS_ACROSS);
  double& radius = axis ? plan.shape.radiusY : plan.shape.radiusX;
  radius = 2 * radius >= length ? drawn / 2 : least(radius, drawn / 2);
  plan.size.*along = drawn;
  bands = {{{{0, pixels + 2, -length / pixels, length + length / pixels}}}, 1};
}

void planShape(Rastered& plan, const Art& art) {
  plan.shape = *art.shape;
  planShapeAlong(plan, art, 0);
  planShapeAlong(plan, art, 1);
  const ShapeArt& shape = plan.shape;
  plan.key = "shape";
  addToKey(plan.key, {plan.size.x, plan.size.y, plan.pixels.x, plan.pixels.y, shape.radiusX, shape.radiusY,
                      shape.fromDepth, shape.toDepth});
  if (!shape.gradient) return;
  addToKey(plan.key, {shape.gradient->isRadial ? ENDLESS : shape.gradient->angle});
  for (const auto& [at, colour] : shape.gradient->stops)
    addToKey(plan.key, {at, colour.red, colour.green, colour.blue, colour.alpha});
}

void planText(Rastered& plan, const Art& art) {
  const TextArt& text = *art.text;
  const double detail = plan.detail.x;
  const auto whole = [&](double length) {
    return Bands{{{{0, (length + 2 * art.margin) * detail, -art.margin, length + art.margin}}}, 1};
  };
  plan.across = whole(art.width);
  plan.down = whole(art.height);
  const SceneNode* node = &text.look->node;
  plan.key.assign("text").append(reinterpret_cast<const char*>(&node), sizeof(void*));
  addToKey(plan.key, {detail, static_cast<double>(text.layer), text.layout->fontSize});
  for (const TextSpan& span : text.spans) {
    const TextSpan& line = text.layout->lines[span.line];
    // A gradient spans the line, so with one it matters where in its line a span is.
    if (text.look->gradient) addToKey(plan.key, {span.x - line.x, line.width});
    addToKey(plan.key, {span.x - text.x, span.width, static_cast<double>(span.text.size())});
    plan.key.append(reinterpret_cast<const char*>(span.text.data()), 2 * span.text.size());
  }
}

/// Keeps of a band what lies between two places, on the side that `start` and `end` name.
bool cutBand(double& start, double& end, double& otherStart, double& otherEnd, double low, double high) {
  if (!(least(end, high) > most(start, low))) return false;
  if (start >= low && end <= high) return true;
  const double rate = (otherEnd - otherStart) / (end - start);
  otherStart += most(0, low - start) * rate;
  otherEnd -= most(0, end - high) * rate;
  start = most(start, low);
  end = least(end, high);
  return true;
}

}  // namespace

Point detailFor(const Art& art, Point zoom) {
  if (art.text) {
    const double side = most(art.width, art.height) + 2 * art.margin;
    const double detail = least(stepFor(most(zoom.x, zoom.y), true, 8), MOST_PIXELS_ACROSS / side);
    return {detail, detail};
  }
  const Point drawn{drawnLength(art, 0), drawnLength(art, 1)};
  const bool isFine = art.shape->radiusX > 0 && drawn.x * drawn.y * zoom.x * zoom.y < 256 * 256;
  const auto along = [isFine](double shown, double length) {
    return least(stepFor(shown, isFine, 1024), (MOST_PIXELS_ACROSS - 8) / length);
  };
  return {along(zoom.x, drawn.x), along(zoom.y, drawn.y)};
}

bool suits(const Art& art, const Rastered& rastered, Point zoom) {
  const auto isAmple = [](double detail, double shown) { return detail > 1.005 * shown && detail < 2.4 * shown; };
  const bool isAcross = isAmple(rastered.detail.x, zoom.x);
  const bool isDown = isAmple(rastered.detail.y, zoom.y);
  if (isAcross && isDown) return true;
  const Point wanted = detailFor(art, zoom);
  return (isAcross || rastered.detail.x == wanted.x) && (isDown || rastered.detail.y == wanted.y);
}

Rastered planRaster(const Art& art, Point detail) {
  Rastered plan{detail, {}, {}, {}};
  if (art.text)
    planText(plan, art);
  else
    planShape(plan, art);
  return plan;
}

Bitmap bitmapOf(const Art& art, const Rastered& plan) {
  if (art.text) return textImage(art, plan.detail.x);
  return drawShape(plan.shape, plan.size.x, plan.size.y, wholeOf(plan.pixels.x), wholeOf(plan.pixels.y));
}

Bands shownBands(const Bands& bands, const Region& region, const std::optional<Box>& crop, size_t axis) {
  const double trim = axis ? region.trim.y : region.trim.x;
  const double first = axis ? region.box.y : region.box.x;
  const double length = axis ? region.box.height : region.box.width;
  Bands shown;
  for (size_t at = 0; at < bands.count; at++) {
    auto [fromStart, fromEnd, toStart, toEnd] = bands.list[at];
    fromStart = first + fromStart * region.detail - trim;
    fromEnd = first + fromEnd * region.detail - trim;
    if (!(toEnd > toStart) || !cutBand(fromStart, fromEnd, toStart, toEnd, first, first + length)) continue;
    const double low = !crop ? -ENDLESS : axis ? crop->y : crop->x;
    const double high = !crop ? ENDLESS : low + (axis ? crop->height : crop->width);
    if (cutBand(toStart, toEnd, fromStart, fromEnd, low, high))
      shown.list[shown.count++] = {fromStart, fromEnd, toStart, toEnd};
  }
  return shown;
}

}  // namespace actionline::scene
