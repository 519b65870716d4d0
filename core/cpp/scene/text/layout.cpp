#include "layout.h"

namespace actionline::scene {
namespace {

/// A box that was sized to its text, and rounded, still holds it.
constexpr double SLACK = 0.01;

std::u16string_view trimmedAtEnd(std::u16string_view text) {
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

/// Both lie in one text, and `next` follows `text`.
std::u16string_view joined(std::u16string_view text, std::u16string_view next) {
  return text.empty() ? next : std::u16string_view(text.data(), text.size() + next.size());
}

/// A paragraph's letters, in the groups that stay on one line. Each has the spaces that follow it.
Letters groupsOf(std::u16string_view paragraph) {
  const Letters letters = graphemesOf(paragraph);
  Letters groups(1);
  for (size_t at = 0; at < letters.size(); at++) {
    if (at && canBreakAt(letters, at)) groups.emplace_back();
    groups.back() = joined(groups.back(), letters[at]);
  }
  return groups;
}

/// As it shows at the end of a line that was wrapped.
std::u16string ended(std::u16string_view line) {
  std::u16string shown(trimmedAtEnd(line));
  if (!shown.empty() && shown.back() == 0xad) shown.back() = u'-';
  return shown;
}

/// Fills each line in turn. The lines that it returns still add up to the paragraph.
Letters wrapped(std::u16string_view paragraph, double width, TextLayout& layout) {
  const auto fits = [&](std::u16string_view line) { return widthOf(ended(line), layout) <= width + SLACK; };
  Letters lines(1);
  const auto add = [&](std::u16string_view piece, bool isKept) {
    if (!isKept && !trimmed(lines.back()).empty() && !fits(joined(lines.back(), piece))) lines.emplace_back();
    lines.back() = joined(lines.back(), piece);
  };
  for (const std::u16string_view group : groupsOf(paragraph)) {
    if (fits(group)) {
      add(group, false);
      continue;
    }
    if (graphemesOf(trimmed(group)).size() > 1) layout.fits = false;
    if (!trimmed(lines.back()).empty()) lines.emplace_back();
    for (const std::u16string_view letter : graphemesOf(group)) add(letter, isBlank(letter));
  }
  return lines;
}

bool beginsFromRight(std::u16string_view text) {
  for (size_t at = 0; at < text.size(); at++)
    if (hasLetter(text.substr(at, 1))) return isRightToLeft(text.substr(at, 1));
  return false;
}

TextLayout layoutAt(double fontSize, std::u16string_view text, const TextStyle& style, const Font& font) {
  TextLayout layout;
  static_cast<Typeface&>(layout) = {&font, fontSize, style.fontWeight,
                                    style.fontSize != 0 ? style.letterSpacing * (fontSize / style.fontSize) : 0};
  layout.text = text;
  layout.style = style;
  const double lineHeight = fontSize * style.lineHeight;
  const bool wraps = style.wraps && style.width;
  for (size_t next = 0; next <= text.size();) {
    size_t start = next;
    std::u16string_view paragraph = text.substr(start, text.find(u'\n', start) - start);
    next += paragraph.size() + 1;
    if (!paragraph.empty() && paragraph.back() == u'\r') paragraph.remove_suffix(1);
    const bool isFromRight = style.followsScript && beginsFromRight(paragraph);
    for (const std::u16string_view piece : wraps ? wrapped(paragraph, *style.width, layout) : Letters{paragraph}) {
      std::u16string shown = wraps ? ended(piece) : std::u16string(piece);
      const double width = widthOf(shown, layout);
      layout.lines.push_back({std::move(shown), start, 0, 0, width, lineHeight, isFromRight, layout.lines.size()});
      layout.textWidth = most(layout.textWidth, width);
      start += piece.size();
    }
  }
  layout.textHeight = static_cast<double>(layout.lines.size()) * lineHeight;
  layout.width = style.width.value_or(layout.textWidth);
  layout.height = style.height.value_or(layout.textHeight);
  for (TextSpan& line : layout.lines) {
    line.x = (layout.width - line.width) * style.align.x;
    line.y = (layout.height - layout.textHeight) * style.align.y + static_cast<double>(line.line) * lineHeight;
  }
  if (layout.textWidth > layout.width + SLACK || layout.textHeight > layout.height + SLACK) layout.fits = false;
  return layout;
}

}  // namespace

TextStyle textStyleOf(const Look& look, const FullPose& pose, bool isTranslated) {
  const SceneNode& node = look.node;
  const auto side = [&](std::string_view name, std::optional<double> own) {
    const std::optional<double> length = pose.number(name) ? pose.number(name) : own;
    return look.hasTextBox && length ? std::optional(most(0, *length)) : std::nullopt;
  };
  const auto share = [](std::string_view name) {
    return name == "left" || name == "top" ? 0 : name == "right" || name == "bottom" ? 1 : 0.5;
  };
  return {look.fontSize,
          node["fontWeight"].number(700),
          node["letterSpacing"].number(),
          node["lineHeight"].number(1.2),
          {share(node["align"].text()), share(node["verticalAlign"].text())},
          node["wrap"].boolean(),
          node["shrink"].boolean() ? least(look.fontSize, node["minFontSize"].number(8)) : look.fontSize,
          side("width", look.width),
          side("height", look.height),
          isTranslated || look.hasTextBox || node["font"].isText()};
}

double spacingIn(std::u16string_view text, const Typeface& face) {
  return face.letterSpacing != 0 && !isJoined(text) ? face.letterSpacing : 0;
}

double widthOf(std::u16string_view text, const Typeface& face) {
  const double spacing = spacingIn(text, face);
  const size_t gaps = spacing != 0 && !text.empty() ? graphemesOf(text).size() - 1 : 0;
  return most(0, face.font->width(text, face.fontSize, face.fontWeight) + static_cast<double>(gaps) * spacing);
}

std::u16string_view trimmed(std::u16string_view text) {
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  return trimmedAtEnd(text);
}

TextLayout layoutText(std::u16string text, const TextStyle& style, const Font& font) {
  const auto smallerBy = [&](int pixels) {
    return layoutAt(most(style.minFontSize, style.fontSize - pixels), text, style, font);
  };
  TextLayout full = smallerBy(0);
  int tooFew = 0;
  int enough = wholeOf(std::ceil(style.fontSize - style.minFontSize));
  if (!enough || full.fits) return full;
  while (enough - tooFew > 1) {
    const int middle = (tooFew + enough) / 2;
    (smallerBy(middle).fits ? enough : tooFew) = middle;
  }
  return smallerBy(enough);
}

}  // namespace actionline::scene
