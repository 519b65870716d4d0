// How a scene is drawn. The player reads none of it.
#pragma once

#include "check_scene.h"

namespace actionline {

/// A list of nodes.
bool checkLooks(Checker& checker, const Json& nodes);

namespace looks {

using namespace field;

constexpr Field flag(std::string_view name) { return boolean(name).optional(); }
constexpr Field offset(std::string_view name) { return number(name).between(-1000, 1000).optional(); }
/// A length in an image.
constexpr Field pixels(std::string_view name) { return number(name).between(0, 16'384); }

inline constexpr std::string_view NODE_KINDS[] = {"group", "sprite", "rect", "ellipse", "text", "panel"};
inline constexpr std::string_view BLEND_MODES[] = {"normal", "add", "multiply", "screen"};
inline constexpr std::string_view FILL_SIDES[] = {"left", "right", "bottom", "top"};
inline constexpr std::string_view ALIGNS[] = {"left", "center", "right"};
inline constexpr std::string_view VERTICAL_ALIGNS[] = {"top", "middle", "bottom"};
inline constexpr std::string_view GRADIENT_TYPES[] = {"linear", "radial"};

inline constexpr Field BORDERS[] = {size("left"), size("top"), size("right"), size("bottom")};
inline constexpr Field GRADIENT_STOP[] = {share("at"), color("color"), level("opacity").optional()};
inline constexpr Field GRADIENT[] = {
    choice("type", GRADIENT_TYPES).optional(),
    number("angle").optional(),
    records("stops", GRADIENT_STOP).atLeastOne(),
};
inline constexpr Field OUTLINE[] = {
    number("width").between(0, 1000),
    color("color").optional(),
    level("opacity").optional(),
};
inline constexpr Field SHADOW[] = {
    color("color").optional(), level("opacity").optional(), offset("x"), offset("y"), offset("blur").atLeast(0),
};
inline constexpr Field NODE_EDITOR[] = {flag("locked"), flag("hidden")};

inline constexpr Field NODE[] = {
    choice("kind", NODE_KINDS).optional(),
    size("width").optional(),
    size("height").optional(),
    number("anchorX").optional(),
    number("anchorY").optional(),
    color("color").optional(),
    record("gradient", GRADIENT).inVersion2(),
    record("outline", OUTLINE).inVersion2(),
    color("flashColor").inVersion2(),
    size("cornerRadius").optional(),
    text("text").optional(),
    size("fontSize").optional(),
    choice("align", ALIGNS).optional(),
    text("font").inVersion2(),
    number("fontWeight").between(1, 1000).inVersion2(),
    offset("letterSpacing").inVersion2(),
    number("lineHeight").between(0, 100).positive().inVersion2(),
    record("shadow", SHADOW).inVersion2(),
    flag("wrap").inVersion2(),
    flag("shrink").inVersion2(),
    number("minFontSize").atLeast(1).inVersion2(),
    choice("verticalAlign", VERTICAL_ALIGNS).inVersion2(),
    choice("blend", BLEND_MODES).optional(),
    box("slice", BORDERS).optional(),
    flag("clipChildren"),
    text("mask").inVersion2(),
    flag("maskInverted").inVersion2(),
    text("fillBy").optional(),
    choice("fillFrom", FILL_SIDES).optional(),
    record("editor", NODE_EDITOR).optional(),
    custom("children", checkLooks).optional(),
};

inline constexpr Field SHEET_FRAME[] = {
    text("name"),
    pixels("x"),
    pixels("y"),
    pixels("w"),
    pixels("h"),
    boolean("rotated"),
    flag("counterClockwise"),
    pixels("sourceW"),
    pixels("sourceH"),
    number("trimLeft"),
    number("trimTop"),
    flag("upsideDown").inVersion2(),
    number("scale").between(0.01, 100).inVersion2(),
    number("anchorX").inVersion2(),
    number("anchorY").inVersion2(),
    box("slice", BORDERS).inVersion2(),
    of("outline", FieldKind::Points).inVersion2(),
    flag("premultiplied").inVersion2(),
};
inline constexpr Field ANIMATION[] = {text("name"), of("frames", FieldKind::Frames), size("frameDuration")};
inline constexpr Field GLYPH[] = {
    number("code").between(0, 0x10ffff).whole(),
    pixels("x"),
    pixels("y"),
    pixels("w"),
    pixels("h"),
    number("left"),
    number("top"),
    number("advance"),
    of("kerning", FieldKind::Points).optional(),
};
inline constexpr Field FONT[] = {
    text("name"),
    number("size").positive().optional(),
    number("lineHeight").positive().optional(),
    records("glyphs", GLYPH).atLeastOne().optional(),
};
inline constexpr Field ASSET[] = {
    text("id"),
    text("uri"),
    text("sheet").optional(),
    text("prefix").optional(),
    record("font", FONT).inVersion2(),
    records("frames", SHEET_FRAME).optional(),
    records("animations", ANIMATION).optional(),
};

inline constexpr Field STAGE[] = {color("background").optional(), flag("pixelArt")};
inline constexpr Field EDITOR[] = {
    number("frameRate").between(1, 240).whole().optional(),
    count("seed").optional(),
    number("gridSize").atLeast(1).optional(),
    custom("language", checkLanguage).inVersion2(),
    custom("takes", checkTakes).inVersion2(),
};

inline constexpr Field SCENE[] = {
    record("stage", STAGE).optional(),          record("editor", EDITOR).optional(),
    named("assets", ASSET, "id").optional(),    custom("nodes", checkLooks).optional(),
    custom("clips", checkElsewhere).optional(),
};

}  // namespace looks
}  // namespace actionline
