#include "asset_files.h"

#include "../../model/text.h"

namespace actionline::cocos {
namespace {

/// The engine multiplies a PNG by its alpha as it decodes it, and only a subclass can ask whether it will.
class Decoder final : public cc::Image {
 public:
  bool decode(const std::string& bytes, bool keepsColours) {
    const bool wasOn = PNG_PREMULTIPLIED_ALPHA_ENABLED;
    if (keepsColours) PNG_PREMULTIPLIED_ALPHA_ENABLED = false;
    const bool isRead =
        initWithImageData(reinterpret_cast<const unsigned char*>(bytes.data()), static_cast<ssize_t>(bytes.size()));
    if (keepsColours) PNG_PREMULTIPLIED_ALPHA_ENABLED = wasOn;
    return isRead;
  }
};

bool isEmbedded(const Json& asset) { return lowerCase(asset["uri"].text().substr(0, 5)) == "data:"; }

bool isVector(const Json& asset) {
  const std::string_view uri = asset["uri"].text();
  return lowerCase(uri.substr(0, 14)) == "data:image/svg" ||
         (uri.size() > 4 && lowerCase(uri.substr(uri.size() - 4)) == ".svg");
}

}  // namespace

Result<std::string> readFile(const std::string& path) {
  cc::FileUtils& files = *cc::FileUtils::getInstance();
  if (!files.isFileExist(path)) return refusal("was not found");
  std::string bytes;
  if (files.getContents(path, &bytes) != cc::FileUtils::Status::OK) return refusal("could not be read");
  return bytes;
}

std::string pathOfAsset(const LoadedExport& loaded, const Json& asset) {
  if (isEmbedded(asset)) return {};
  std::string uri(asset["uri"].text());
  std::replace(uri.begin(), uri.end(), '\\', '/');
  if (cc::FileUtils::getInstance()->isAbsolutePath(uri)) return uri;
  // Android's package has no folders to step out of.
  std::string folder = loaded.path.substr(0, loaded.path.find_last_of('/') + 1);
  for (; uri.compare(0, 3, "../") == 0 && folder.size() > 1; uri.erase(0, 3))
    folder.erase(folder.find_last_of('/', folder.size() - 2) + 1);
  return folder + uri;
}

Result<std::string> bytesOf(const LoadedExport& loaded, const Json& asset) {
  if (!isEmbedded(asset)) {
    const std::string path = pathOfAsset(loaded, asset);
    Result<std::string> bytes = readFile(path);
    return bytes ? bytes : refusal("(" + path + ") " + bytes.error().reason);
  }
  const std::string_view uri = asset["uri"].text();
  const size_t mark = uri.find(";base64,");
  if (mark == uri.npos) return refusal("is not embedded as base64; " + std::string(NATIVE_EXPORT));
  return decodeBase64(uri.substr(mark + 8));
}

Result<scene::Bitmap> imageOf(const LoadedExport& loaded, const Json& asset, bool isPremultiplied) {
  if (isVector(asset)) return refusal("is an SVG, which the engine cannot read; " + std::string(NATIVE_EXPORT));
  const Result<std::string> bytes = bytesOf(loaded, asset);
  if (!bytes) return bytes.error();
  Decoder image;
  // The engine takes whatever it does not know for a TGA, and reads past the end of one that is not.
  const std::string& file = bytes.value();
  const bool isKnown = file.size() > 12 && (file.compare(1, 3, "PNG") == 0 || file.compare(0, 2, "\xff\xd8") == 0 ||
                                            file.compare(8, 4, "WEBP") == 0);
  if (!isKnown || !image.decode(file, isPremultiplied) || image.getBitPerPixel() % 8 != 0)
    return refusal("is damaged, or is not a PNG, a JPEG or a WebP that the engine reads; " +
                   std::string(NATIVE_EXPORT));
  const int most = cc::Configuration::getInstance()->getMaxTextureSize();
  if (std::max(image.getWidth(), image.getHeight()) > most)
    return refusal("is past this device's limit of " + std::to_string(most) + " pixels across");
  // Grey, grey with alpha, colour, or colour with alpha.
  const int size = image.getBitPerPixel() / 8;
  const bool isReady = isPremultiplied || image.hasPremultipliedAlpha();
  scene::Bitmap bitmap(image.getWidth(), image.getHeight());
  const unsigned char* at = image.getData();
  for (scene::Pixel& pixel : bitmap.pixels) {
    const uint8_t alpha = size % 2 ? 255 : at[size - 1];
    pixel = {at[0], at[size > 2 ? 1 : 0], at[size > 2 ? 2 : 0], alpha};
    if (!isReady) pixel = pixel * scene::Pixel{alpha, alpha, alpha, 255};
    at += size;
  }
  return bitmap;
}

}  // namespace actionline::cocos
