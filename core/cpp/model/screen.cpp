#include "screen.h"

#include "fault.h"

namespace actionline {

bool Screen::operator==(const Screen& other) const {
  const SafeArea& area = other.safeArea;
  return width == other.width && height == other.height && safeArea.top == area.top && safeArea.right == area.right &&
         safeArea.bottom == area.bottom && safeArea.left == area.left;
}

Result<> checkScreen(const std::optional<Screen>& screen) {
  if (!screen) return {};
  const auto [top, right, bottom, left] = screen->safeArea;
  using Named = std::pair<std::string, double>;
  for (const auto& [name, size] : {Named{"width", screen->width}, Named{"height", screen->height}})
    if (!(std::isfinite(size) && size > 0)) return badArgument("the screen's " + name, "a number above 0", size);
  for (const auto& [name, inset] :
       {Named{"left", left}, Named{"right", right}, Named{"bottom", bottom}, Named{"top", top}})
    if (!(std::isfinite(inset) && inset >= 0)) return badArgument("safeArea." + name, "a number, 0 or more", inset);
  if (left + right < screen->width && bottom + top < screen->height) return {};
  const std::string insets = "{\"top\":" + quote(top) + ",\"right\":" + quote(right) + ",\"bottom\":" + quote(bottom) +
                             ",\"left\":" + quote(left) + "}";
  return refusal("safeArea " + mustBe("insets that leave some of the screen", insets));
}

Fit fitOf(const Stage& stage, const Screen& screen) {
  const double scale = least(screen.width / stage.width, screen.height / stage.height);
  const auto edges = [scale](double shown, double own) {
    // On the axis that sets the scale there is no margin, not even one of rounding.
    const double margin = shown / own > scale ? (shown / scale - own) / 2 : 0;
    return Range{0 - margin, own + margin};
  };
  const SafeArea& area = screen.safeArea;
  return {scale,
          {edges(screen.width, stage.width), edges(screen.height, stage.height)},
          {{area.left / scale, area.right / scale}, {area.bottom / scale, area.top / scale}}};
}

}  // namespace actionline
