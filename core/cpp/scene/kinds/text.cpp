#include "../../model/text.h"

#include "../text/art.h"
#include "kind.h"

namespace actionline::scene {
namespace {

void measureText(Figure& figure, const Context& context) {
  const FullPose& pose = figure.pose;
  const bool isSameSource =
      figure.layout && figure.revision == context.wording.revision() && figure.spoken == pose.text;
  if (!isSameSource || figure.showsPose || figure.spokenNumbers != pose.numbers) {
    // A placeholder such as {x} can change with no Tween.
    figure.showsPose = false;
    const auto read = [&figure](std::string_view name) {
      figure.showsPose = figure.showsPose || propertyOf(name).index < CUSTOM;
      return figure.look.drivenValue(figure.pose, name);
    };
    std::u16string text = toUtf16(context.wording.textOf(&figure.look.node, pose.text, read));
    const bool followsScript = textStyleOf(figure.look, pose, !context.wording.language().empty()).followsScript;
    const auto isKept = [&](std::string_view name, std::optional<double> own, std::optional<double> side) {
      const std::optional<double> wanted = pose.number(name) ? pose.number(name) : own;
      return !figure.look.hasTextBox || wanted == side;
    };
    const TextLayout* old = figure.layout.get();
    if (!old || old->text != text || old->style.followsScript != followsScript ||
        !isKept("width", figure.look.width, old->style.width) ||
        !isKept("height", figure.look.height, old->style.height))
      figure.layout = std::make_shared<const TextLayout>(layoutOf(std::move(text), figure, context));
    figure.revision = context.wording.revision();
    figure.spoken = pose.text;
    figure.spokenNumbers = pose.numbers;
  }
  figure.anchorX = figure.look.anchorX.value_or(0.5);
  figure.anchorY = figure.look.anchorY.value_or(0.5);
  figure.width = figure.layout->width;
  figure.height = figure.layout->height;
}

std::vector<Part> textParts(const Figure& figure) {
  const ArtPtr art = textArt(figure.look, figure.layout);
  return {partOf(figure, art, art->text->x, art->text->y)};
}

}  // namespace

const Kind TEXT_KIND{HitShape::Box, measureText, textParts};

std::string textOf(const Look& look, const FullPose& pose, const Wording& wording) {
  return wording.textOf(&look.node, pose.text, [&](std::string_view name) { return look.drivenValue(pose, name); });
}

TextLayout layoutOf(std::u16string text, const Figure& figure, const Context& context) {
  const Pictures& pictures = context.pictures;
  const auto named = pictures.fonts.find(figure.look.node["font"].text());
  const Font& font = named == pictures.fonts.end() ? *pictures.defaultFont : *named->second;
  return layoutText(std::move(text), textStyleOf(figure.look, figure.pose, !context.wording.language().empty()), font);
}

}  // namespace actionline::scene
