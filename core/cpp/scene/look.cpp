#include "look.h"

namespace actionline::scene {
namespace {

/// `names` are in the order of the enumeration.
template <class Choice>
Choice choiceOf(const Json& value, std::initializer_list<std::string_view> names, Choice otherwise) {
  for (size_t index = 0; index < names.size(); index++)
    if (names.begin()[index] == value.text()) return static_cast<Choice>(index);
  return otherwise;
}

int versionOf(const Json& value) {
  return value.parent() ? versionOf(*value.parent()) : value["version"].number() < 2 ? 1 : 2;
}

NodeKind kindOf(const SceneNode& node) {
  const NodeKind implied = !node["frame"].text().empty() ? NodeKind::Sprite
                           : node.children.empty()       ? NodeKind::Rect
                                                         : NodeKind::Group;
  return choiceOf(node["kind"], {"group", "sprite", "rect", "ellipse", "text", "panel"}, implied);
}

std::shared_ptr<const Gradient> gradientIn(const Json& value) {
  if (!value["stops"].size()) return nullptr;
  Gradient gradient{value["type"].text() == "radial", value["angle"].number(180), {}};
  for (const Json& stop : value["stops"]) {
    auto place = gradient.stops.end();
    while (place != gradient.stops.begin() && place[-1].at > stop["at"].number()) --place;
    gradient.stops.insert(place, {stop["at"].number(), colourOf(stop["color"].text(), stop["opacity"].number(255))});
  }
  return std::make_shared<const Gradient>(std::move(gradient));
}

}  // namespace

std::optional<double> numberIn(const Json& value) {
  return value.isNumber() ? std::optional(value.number()) : std::nullopt;
}

std::optional<Slice> sliceIn(const Json& value, double scale) {
  if (value.size() != 4) return std::nullopt;
  Slice slice;
  for (size_t side = 0; side < 4; side++) slice[side] = value.at(side).number() / scale;
  return slice;
}

Colour colourOf(std::string_view css, double opacity) {
  const auto digit = [css](size_t at) { return at < css.size() ? (css[at] & 15) + (css[at] > '9' ? 9 : 0) : 15; };
  const auto level = [digit](size_t at) { return (16 * digit(at) + digit(at + 1)) / 255.0; };
  return {level(1), level(3), level(5), opacity / 255};
}

Look::Look(const SceneNode& source)
    : node(source),
      version(versionOf(*node.fields)),
      kind(kindOf(node)),
      width(numberIn(node["width"])),
      height(numberIn(node["height"])),
      anchorX(numberIn(node["anchorX"])),
      anchorY(numberIn(node["anchorY"])),
      slice(sliceIn(node["slice"])),
      colour(colourOf(node["color"].text("#ffffff"))),
      flashColour(colourOf(node["flashColor"].text("#ffffff"))),
      gradient(gradientIn(node["gradient"])),
      outlineWidth(node["outline"]["width"].number()),
      outlineColour(colourOf(node["outline"]["color"].text("#000000"), node["outline"]["opacity"].number(255))),
      cornerRadius(node["cornerRadius"].number()),
      fontSize(node["fontSize"].number(32)),
      hasTextBox(node["wrap"].boolean() || node["shrink"].boolean()),
      clipsChildren(node["clipChildren"].boolean()),
      isMaskInverted(node["maskInverted"].boolean()),
      fillBy(node["fillBy"].text()),
      fillFrom(choiceOf(node["fillFrom"], {"left", "right", "bottom", "top"}, FillSide::Left)),
      blend(choiceOf(node["blend"], {"normal", "add", "multiply", "screen"}, Blend::Normal)) {
  if (const Json& cast = node["shadow"]; cast.isObject())
    shadow = {colourOf(cast["color"].text("#000000"), cast["opacity"].number(128)), cast["x"].number(),
              cast["y"].number(-4), cast["blur"].number()};
}

std::optional<double> Look::drivenValue(const FullPose& pose, std::string_view property) const {
  if (const auto driven = pose.number(property)) return driven;
  const Property known = propertyOf(property, version);
  const bool isNumber = known.kind == PropertyKind::Number || known.kind == PropertyKind::Level;
  if (known.index < CUSTOM && isNumber) return pose[known.index];
  return numberIn(node.fields->written(property));
}

}  // namespace actionline::scene
