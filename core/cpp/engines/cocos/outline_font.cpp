#include "outline_font.h"

#include <algorithm>
#include <unordered_map>

// clang-format off
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_GLYPH_H
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H
#include FT_STROKER_H
#include FT_TRUETYPE_TABLES_H
// clang-format on

#include "../../scene/text/kerning.h"
#include "../../scene/text/substitutions.h"

namespace actionline::cocos {
namespace {

/// cocos2d-x has 2.5, which predates today's variable fonts.
constexpr bool CAN_VARY = FREETYPE_MAJOR > 2 || FREETYPE_MINOR >= 8;

/// FreeType counts in 64ths of a pixel, and scales by 65,536ths.
FT_Pos subpixels(double pixels) { return scene::wholeOf(pixels * 64); }
FT_Fixed fixedPoint(double value) { return static_cast<FT_Fixed>(within(value, -32000, 32000) * 65536); }

/// One font file. Its lengths are in font sizes.
class Face {
 public:
  explicit Face(FontFile file) : weight(file.weight), bytes_(std::move(file.bytes)) {
    const auto* data = reinterpret_cast<const FT_Byte*>(bytes_.data());
    if (FT_Init_FreeType(&library_) ||
        FT_New_Memory_Face(library_, data, static_cast<FT_Long>(bytes_.size()), 0, &face_))
      face_ = nullptr;
    if (!isSound()) return;
    kerning_ = scene::Kerning(tableOf(FT_MAKE_TAG('G', 'P', 'O', 'S')));
    substitutions = scene::Substitutions(tableOf(FT_MAKE_TAG('G', 'S', 'U', 'B')));
    // A browser puts the middle of the em box on the middle of the line.
    const auto* metrics = static_cast<const TT_OS2*>(FT_Get_Sfnt_Table(face_, ft_sfnt_os2));
    const bool isTypographic = metrics && metrics->sTypoAscender > 0;
    const double ascent = isTypographic ? metrics->sTypoAscender : face_->ascender;
    const double descent = isTypographic ? -metrics->sTypoDescender : -face_->descender;
    baseline = ascent + descent > 0 ? (ascent - descent) / (ascent + descent) / 2 : 0.3;
    findAxes();
  }
  Face(const Face&) = delete;
  Face& operator=(const Face&) = delete;
  ~Face() { FT_Done_FreeType(library_); }

  bool isSound() const { return face_ && FT_IS_SCALABLE(face_) && face_->units_per_EM; }

  bool lacksWeights() const { return !CAN_VARY && !tableOf(FT_MAKE_TAG('f', 'v', 'a', 'r')).empty(); }

  /// Only a variable font heeds it.
  void setWeight(double wanted) {
    if (!weightAxis_) return;
    const FT_Fixed value = fixedPoint(within(wanted, weightAxis_->low, weightAxis_->high));
    if (coordinates_[weightAxis_->index] == value) return;
    coordinates_[weightAxis_->index] = value;
    FT_Set_Var_Design_Coordinates(face_, static_cast<FT_UInt>(coordinates_.size()), coordinates_.data());
    advances_.clear();
  }

  /// 0 if it has none.
  FT_UInt glyphOf(char32_t code) const { return FT_Get_Char_Index(face_, code); }

  double advanceOf(FT_UInt glyph) {
    const auto [known, isNew] = advances_.try_emplace(glyph, 0);
    if (isNew && !FT_Load_Glyph(face_, glyph, FT_LOAD_NO_SCALE))
      known->second = static_cast<double>(face_->glyph->metrics.horiAdvance);
    return known->second / face_->units_per_EM;
  }

  double kerningOf(FT_UInt first, FT_UInt second) const {
    FT_Vector old{kerning_.between(first, second), 0};
    if (kerning_.isEmpty()) FT_Get_Kerning(face_, first, second, FT_KERNING_UNSCALED, &old);
    return static_cast<double>(old.x) / face_->units_per_EM;
  }

  void draw(scene::Bitmap& bitmap, FT_UInt glyph, double x, const scene::Run& run) {
    if (FT_Load_Glyph(face_, glyph, FT_LOAD_NO_SCALE) || face_->glyph->format != FT_GLYPH_FORMAT_OUTLINE) return;
    FT_Outline& outline = face_->glyph->outline;
    const FT_Fixed scale = fixedPoint(64 * run.size / face_->units_per_EM);
    const FT_Matrix matrix{scale, 0, 0, scale};
    FT_Outline_Transform(&outline, &matrix);
    FT_Outline_Translate(&outline, subpixels(x), subpixels(bitmap.height - run.y - baseline * run.size));
    fill(bitmap, outline);
    FT_Stroker stroker = nullptr;
    FT_Glyph stroked = nullptr;
    if (!(run.spread > 0) || !outline.n_points || FT_Stroker_New(library_, &stroker)) return;
    FT_Stroker_Set(stroker, subpixels(run.spread), FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
    if (!FT_Get_Glyph(face_->glyph, &stroked) && !FT_Glyph_Stroke(&stroked, stroker, true))
      fill(bitmap, reinterpret_cast<FT_OutlineGlyph>(stroked)->outline);
    FT_Done_Glyph(stroked);
    FT_Stroker_Done(stroker);
  }

  const double weight;
  /// How far below the middle of the line it lies.
  double baseline = 0;
  scene::Substitutions substitutions;

 private:
  struct WeightAxis {
    size_t index;
    double low;
    double high;
  };

  std::string tableOf(FT_ULong tag) const {
    FT_ULong length = 0;
    std::string table(FT_Load_Sfnt_Table(face_, tag, 0, nullptr, &length) || length > 1 << 26 ? 0 : length, '\0');
    if (!table.empty() && FT_Load_Sfnt_Table(face_, tag, 0, reinterpret_cast<FT_Byte*>(table.data()), &length))
      table.clear();
    return table;
  }

  void findAxes() {
    FT_MM_Var* axes = nullptr;
    if (!CAN_VARY || !FT_HAS_MULTIPLE_MASTERS(face_) || FT_Get_MM_Var(face_, &axes)) return;
    for (size_t index = 0; index < axes->num_axis; index++) {
      const FT_Var_Axis& axis = axes->axis[index];
      coordinates_.push_back(axis.def);
      if (axis.tag == FT_MAKE_TAG('w', 'g', 'h', 't'))
        weightAxis_ = {index, static_cast<double>(axis.minimum) / 65536, static_cast<double>(axis.maximum) / 65536};
    }
    // The FreeType of cocos2d-x has no FT_Done_MM_Var.
    face_->memory->free(face_->memory, axes);
  }

  void fill(scene::Bitmap& bitmap, FT_Outline& outline) const {
    FT_Raster_Params raster{};
    raster.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP;
    raster.clip_box = {0, 0, bitmap.width, bitmap.height};
    raster.user = &bitmap;
    raster.gray_spans = [](int y, int count, const FT_Span* spans, void* user) {
      scene::Bitmap& target = *static_cast<scene::Bitmap*>(user);
      for (const FT_Span* span = spans; span < spans + count; span++)
        for (int x = span->x; x < span->x + span->len; x++)
          if (target.has(x, y))
            target.at(x, target.height - 1 - y).cover({span->coverage, span->coverage, span->coverage, span->coverage});
    };
    FT_Outline_Render(library_, &outline, &raster);
  }

  std::string bytes_;
  FT_Library library_ = nullptr;
  FT_Face face_ = nullptr;
  scene::Kerning kerning_;
  std::unordered_map<FT_UInt, double> advances_;
  std::vector<FT_Fixed> coordinates_;
  std::optional<WeightAxis> weightAxis_;
};

class OutlineFont final : public scene::Font {
 public:
  double width(std::u16string_view text, double size, double weight) const override {
    return place(nullptr, {text, 0, 0, size, weight, 0});
  }
  void draw(scene::Bitmap& bitmap, const scene::Run& run) const override { place(&bitmap, run); }
  double reach() const override { return inkReach; }

  std::vector<std::unique_ptr<Face>> faces;
  FontPtr fallback;
  FontPtr joined;
  double inkReach = 0;

 private:
  static double handOver(const scene::Font& other, scene::Bitmap* bitmap, const scene::Run& run) {
    if (bitmap) other.draw(*bitmap, run);
    return other.width(run.text, run.size, run.weight);
  }

  /// Goes through a run from its start, draws it if there is a bitmap, and returns its width.
  double place(scene::Bitmap* bitmap, const scene::Run& run) const {
    if (isJoined(run.text)) return handOver(*joined, bitmap, run);
    Face* face = faces[0].get();
    for (const auto& each : faces)
      if (std::abs(each->weight - run.weight) <= std::abs(face->weight - run.weight)) face = each.get();
    face->setWeight(run.weight);
    double x = 0;
    scene::Substitutions::Glyphs glyphs;
    const auto placeGlyphs = [&] {
      face->substitutions.apply(glyphs);
      for (size_t at = 0; at < glyphs.size(); at++) {
        const auto glyph = static_cast<FT_UInt>(glyphs[at]);
        if (at) x += run.size * face->kerningOf(static_cast<FT_UInt>(glyphs[at - 1]), glyph);
        if (bitmap) face->draw(*bitmap, glyph, run.x + x, run);
        x += run.size * face->advanceOf(glyph);
      }
      glyphs.clear();
    };
    for (const std::u16string_view letter : graphemesOf(run.text)) {
      const size_t before = glyphs.size();
      for (const char32_t sign : scene::signsOf(letter)) glyphs.push_back(face->glyphOf(sign));
      if (std::find(glyphs.begin() + static_cast<ptrdiff_t>(before), glyphs.end(), 0u) == glyphs.end()) continue;
      glyphs.resize(before);
      placeGlyphs();
      x += handOver(*fallback, bitmap, {letter, run.x + x, run.y, run.size, run.weight, run.spread});
    }
    placeGlyphs();
    return x;
  }
};

}  // namespace

Result<FontPtr> loadOutlineFont(std::vector<FontFile> files, FontPtr fallback, FontPtr joined, double reach,
                                const std::function<void(const std::string&)>& warn) {
  auto font = std::make_shared<OutlineFont>();
  for (FontFile& file : files) {
    const bool isForWeb = file.bytes.compare(0, 3, "wOF") == 0;
    if (font->faces.emplace_back(std::make_unique<Face>(std::move(file)))->isSound()) continue;
    return refusal(isForWeb ? "is a WOFF or WOFF2 font that this engine cannot read; import a TTF or an OTF instead"
                            : "is damaged, or is not a TTF or OTF font");
  }
  if (font->faces[0]->lacksWeights())
    warn("is variable, and this engine shows only its default weight; import a file for each weight instead");
  font->fallback = std::move(fallback);
  font->joined = std::move(joined);
  font->inkReach = reach;
  return FontPtr(font);
}

}  // namespace actionline::cocos
