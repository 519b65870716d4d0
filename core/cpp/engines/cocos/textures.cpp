#include "textures.h"

namespace actionline::scene {

Page::Page(Bitmap image, bool isSmooth)
    : pixels(std::move(image)),
      texture(cocos::newTexture(pixels, isSmooth)),
      size{static_cast<double>(pixels.width), static_cast<double>(pixels.height)} {
  if (!cocos::restoreFrom(*texture, pixels)) pixels = {};
}

}  // namespace actionline::scene

namespace actionline::cocos {
namespace {

constexpr int SHARED_SIDE = 1024;
/// In frames. A page that has not been drawn for so long is dropped when a new one is needed.
constexpr unsigned UNUSED_FOR = 4;

/// What is not clear, and one clear pixel around it. `corner` gets where that begins.
scene::Bitmap inkOf(const scene::Bitmap& bitmap, scene::Point& corner) {
  int left = bitmap.width, top = bitmap.height, right = 0, bottom = 0;
  for (int y = 0; y < bitmap.height; y++) {
    for (int x = 0; x < bitmap.width; x++) {
      if (!bitmap.get(x, y).alpha) continue;
      left = std::min(left, x);
      top = std::min(top, y);
      right = std::max(right, x + 1);
      bottom = y + 1;
    }
  }
  scene::Bitmap ink(std::max(0, right - left) + 2, std::max(0, bottom - top) + 2);
  for (int y = top; y < bottom; y++)
    for (int x = left; x < right; x++) ink.at(x - left + 1, y - top + 1) = bitmap.get(x, y);
  corner = {left - 1.0, top - 1.0};
  return ink;
}

}  // namespace

void paste(scene::Bitmap& target, const scene::Bitmap& source, int x, int y) {
  for (int row = 0; row < source.height; row++)
    std::copy_n(source.pixels.data() + static_cast<ptrdiff_t>(row) * source.width, source.width,
                &target.at(x, y + row));
}

const scene::Rastered& Textures::rasteredOf(const scene::Art& art, scene::Point zoom, unsigned frame) {
  const scene::Rastered* last = art.rastered && art.rastered->region->page->texture ? art.rastered.get() : nullptr;
  if (last && scene::suits(art, *last, zoom)) return *last;
  scene::Rastered plan = scene::planRaster(art, scene::detailFor(art, zoom));
  const auto known = regions_.find(plan.key);
  plan.region = known != regions_.end() ? known->second : add(scene::bitmapOf(art, plan), frame);
  regions_[plan.key] = plan.region;
  art.rastered = std::make_shared<const scene::Rastered>(std::move(plan));
  return *art.rastered;
}

std::shared_ptr<const scene::Region> Textures::add(const scene::Bitmap& bitmap, unsigned frame) {
  scene::Region region;
  scene::Bitmap ink = inkOf(bitmap, region.trim);
  region.box = {0, 0, static_cast<double>(ink.width), static_cast<double>(ink.height)};
  if (std::max(ink.width, ink.height) > SHARED_SIDE || ink.width * ink.height > SHARED_SIDE * SHARED_SIDE / 4) {
    dropUnused(frame);
    region.page = pages_.emplace_back(std::make_shared<scene::Page>(std::move(ink), true));
  } else {
    auto place = shelves_.add(ink.width, ink.height);
    if (!place) {
      open_ = nullptr;
      dropUnused(frame);
      open_ = pages_.emplace_back(std::make_shared<scene::Page>(scene::Bitmap(SHARED_SIDE, SHARED_SIDE), true));
      shelves_ = {SHARED_SIDE, SHARED_SIDE};
      place = shelves_.add(ink.width, ink.height);
    }
    const auto [x, y] = *place;
    updateTexture(*open_->texture, ink, x, y);
    if (open_->pixels.width) paste(open_->pixels, ink, x, y);
    region.page = open_;
    region.box.x = x;
    region.box.y = y;
  }
  region.page->lastUsed = frame;
  return std::make_shared<const scene::Region>(std::move(region));
}

void Textures::dropUnused(unsigned frame) {
  for (auto page = pages_.begin(); page != pages_.end();) {
    const bool isKept = *page == open_ || frame - (*page)->lastUsed < UNUSED_FOR;
    if (!isKept) {
      (*page)->texture = nullptr;
      (*page)->pixels = {};
    }
    page = isKept ? page + 1 : pages_.erase(page);
  }
  for (auto each = regions_.begin(); each != regions_.end();)
    each = each->second->page->texture ? std::next(each) : regions_.erase(each);
}

}  // namespace actionline::cocos
