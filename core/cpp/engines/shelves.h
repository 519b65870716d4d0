#pragma once

#include <array>
#include <optional>
#include <vector>

namespace actionline::scene {

/// Finds room for boxes on a page, in rows. Nothing is ever moved or freed.
class Shelves {
 public:
  Shelves(int width, int height) : width_(width), height_(height) {}

  /// The box's left and top, or nothing if the page is full.
  std::optional<std::array<int, 2>> add(int width, int height) {
    if (width > width_) return std::nullopt;
    Shelf* best = nullptr;
    for (Shelf& shelf : shelves_)
      if (shelf.height >= height && shelf.used + width <= width_ && (!best || shelf.height < best->height))
        best = &shelf;
    if ((!best || best->height > 2 * height) && usedHeight + height <= height_) {
      best = &shelves_.emplace_back(Shelf{usedHeight, height, 0});
      usedHeight += height;
    }
    if (!best) return std::nullopt;
    best->used += width;
    if (best->used > usedWidth) usedWidth = best->used;
    return std::array{best->used - width, best->top};
  }

  int usedWidth = 0;
  int usedHeight = 0;

 private:
  struct Shelf {
    int top;
    int height;
    int used;
  };

  int width_;
  int height_;
  std::vector<Shelf> shelves_;
};

}  // namespace actionline::scene
