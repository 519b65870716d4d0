// Puts an export's images on textures. A sheet whose frames are turned, cut to polygons or packed without padding is
// copied first, with each frame upright and its edges repeated, so that none bleeds into another.
#include "../../model/asset.h"
#include "../../scene/frames.h"
#include "asset_files.h"

namespace actionline::cocos {
namespace {

constexpr int REPACKED_SIDE = 2048;
/// As in the editor's export. Frames may overlap, so a small image can have any number.
constexpr double MOST_SHEET_PIXELS = 8.0 * 4096 * 4096;

class SheetLoader {
 public:
  explicit SheetLoader(LoadedExport& loaded)
      : loaded_(loaded), isSmooth_(!(*loaded.project)["stage"]["pixelArt"].boolean()) {}

  Result<> load(const Json& asset) {
    const Json& frames = asset["frames"];
    if (!frames) {
      Result<scene::Bitmap> image = imageOf(loaded_, asset);
      if (!image) return image.error();
      const auto page = std::make_shared<scene::Page>(std::move(image).value(), isSmooth_);
      scene::Picture picture{page->size.x, page->size.y};
      picture.region =
          std::make_shared<const scene::Region>(scene::Region{page, {0, 0, picture.width, picture.height}, {}});
      loaded_.pictures.frames.emplace(asset["id"].text(), std::move(picture));
      return {};
    }
    for (const bool isPremultiplied : {false, true}) {
      std::vector<const Json*> alike;
      for (const Json& frame : frames)
        if (frame["premultiplied"].boolean() == isPremultiplied) alike.push_back(&frame);
      if (alike.empty()) continue;
      Result<scene::Bitmap> image = imageOf(loaded_, asset, isPremultiplied);
      if (!image) return image.error();
      if (Result<> added = addSheet(alike, std::move(image).value()); !added) return added;
    }
    return {};
  }

 private:
  struct Cut {
    const Json* frame;
    std::array<int, 2> place;
  };

  void addFrame(const Json& frame, const std::shared_ptr<scene::Page>& page, double x, double y) {
    scene::Picture picture = scene::metricsOf(frame);
    picture.region =
        std::make_shared<const scene::Region>(scene::Region{page,
                                                            {x, y, frame["w"].number(), frame["h"].number()},
                                                            {frame["trimLeft"].number(), frame["trimTop"].number()},
                                                            frame["scale"].number(1)});
    loaded_.pictures.frames.emplace(frame["name"].text(), std::move(picture));
  }

  Result<> addSheet(std::vector<const Json*> frames, scene::Bitmap image) {
    bool isPadded = true;
    double pixels = 0;
    for (const Json* frame : frames) {
      if (!scene::liesIn(*frame, image))
        return refusal("is " + std::to_string(image.width) + " x " + std::to_string(image.height) +
                       " pixels, and its frame " + quote((*frame)["name"]) + " lies outside it");
      pixels += (*frame)["w"].number() * (*frame)["h"].number();
      isPadded = isPadded && scene::isPadded(*frame, image);
    }
    if (isPadded) {
      const auto page = std::make_shared<scene::Page>(std::move(image), isSmooth_);
      for (const Json* frame : frames) addFrame(*frame, page, (*frame)["x"].number(), (*frame)["y"].number());
      return {};
    }
    if (pixels > MOST_SHEET_PIXELS) return refusal("has frames past the limit of 8 x 4096 x 4096 pixels");
    std::stable_sort(frames.begin(), frames.end(),
                     [](const Json* one, const Json* other) { return (*one)["h"].number() > (*other)["h"].number(); });
    const int side = std::max({REPACKED_SIDE, image.width + 2, image.height + 2});
    for (size_t next = 0; next < frames.size();) {
      scene::Shelves shelves(side, side);
      std::vector<Cut> cuts;
      for (; next < frames.size(); next++) {
        const Json& frame = *frames[next];
        const auto place =
            shelves.add(scene::wholeOf(frame["w"].number()) + 2, scene::wholeOf(frame["h"].number()) + 2);
        if (!place) break;
        cuts.push_back({&frame, *place});
      }
      scene::Bitmap packed(shelves.usedWidth, shelves.usedHeight);
      for (const Cut& cut : cuts) paste(packed, scene::cutFrame(*cut.frame, image), cut.place[0], cut.place[1]);
      const auto page = std::make_shared<scene::Page>(std::move(packed), isSmooth_);
      for (const Cut& cut : cuts) addFrame(*cut.frame, page, cut.place[0] + 1, cut.place[1] + 1);
    }
    return {};
  }

  LoadedExport& loaded_;
  bool isSmooth_;
};

}  // namespace

Result<> loadSheets(LoadedExport& loaded) {
  SheetLoader loader(loaded);
  for (const Json& asset : (*loaded.project)["assets"]) {
    if (isSound(asset) || isFont(asset)) continue;
    if (const Result<> done = loader.load(asset); !done)
      return Error{pathOf(asset), "the image " + quote(asset["id"]) + " " + done.error().reason};
  }
  return {};
}

}  // namespace actionline::cocos
