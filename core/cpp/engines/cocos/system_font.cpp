#include "system_font.h"

#include <unordered_map>
#include <utility>

#include "../../model/fault.h"
#include "../../model/text.h"

namespace actionline::cocos {
namespace {

class SystemFont final : public scene::Font {
 public:
  SystemFont(std::string name, std::shared_ptr<Warnings> warnings)
      : name_(std::move(name)), warnings_(std::move(warnings)) {}

  double width(std::u16string_view text, double size, double) const override {
    if (widths_.size() > MOST_WIDTHS) widths_.clear();
    const auto [known, isNew] = widths_.try_emplace(std::u16string(text), 0);
    if (isNew) known->second = imageOf(text, MEASURED_AT).width;
    return known->second * size / MEASURED_AT;
  }

  void draw(scene::Bitmap& bitmap, const scene::Run& run) const override {
    if (warnings_ && !run.text.empty())
      std::exchange(warnings_, nullptr)
          ->once(quote(toUtf8(run.text)) +
                 " is drawn in the system's font, as is all else that the export's fonts lack, and any joined or " +
                 "right-to-left script; name a font for these in LoadOptions::systemFont");
    const int size = scene::wholeOf(within(run.size, 4, 256));
    const scene::Bitmap image = imageOf(run.text, size);
    const double scale = run.size / size;
    const double left = run.x + (width(run.text, run.size, run.weight) - image.width * scale) / 2;
    for (const scene::Point& stamp : scene::stampsFor(run.spread))
      bitmap.draw(image, {0, 0, image.width, image.height}, left + stamp.x, run.y - image.height * scale / 2 + stamp.y,
                  scale, true);
  }

  double reach() const override { return 0.35; }

 private:
  /// The engine measures only by drawing, in whole pixels.
  static constexpr int MEASURED_AT = 64;
  static constexpr size_t MOST_WIDTHS = 10000;

  scene::Bitmap imageOf(std::u16string_view text, int size) const {
    if (text.empty()) return {};
    cc::FontDefinition font;
    font._fontName = name_;
    font._fontSize = size;
    int width = 0;
    int height = 0;
    bool isPremultiplied = false;
    const cc::Data data = cc::Device::getTextureDataForText(toUtf8(text).c_str(), font, cc::Device::TextAlign::TOP_LEFT,
                                                            width, height, isPremultiplied);
    if (data.isNull() || width <= 0 || height <= 0 || data.getSize() / 4 / width < height) return {};
    scene::Bitmap image(width, height);
    const unsigned char* bytes = data.getBytes();
    for (scene::Pixel& pixel : image.pixels) {
      const uint8_t alpha = bytes[3];
      pixel = isPremultiplied
                  ? scene::Pixel{std::min(bytes[0], alpha), std::min(bytes[1], alpha), std::min(bytes[2], alpha), alpha}
                  : scene::Pixel{bytes[0], bytes[1], bytes[2], 255} * scene::Pixel{alpha, alpha, alpha, alpha};
      bytes += 4;
    }
    return image;
  }

  std::string name_;
  mutable std::shared_ptr<Warnings> warnings_;
  mutable std::unordered_map<std::u16string, int> widths_;
};

}  // namespace

FontPtr systemFont(std::string name, std::shared_ptr<Warnings> warnings) {
  return std::make_shared<SystemFont>(std::move(name), std::move(warnings));
}

}  // namespace actionline::cocos
