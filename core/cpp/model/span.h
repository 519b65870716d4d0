#pragma once

#include <cstddef>

namespace actionline {

/// A read-only view of an array, in place of C++20's std::span.
template <class Element>
class Span {
 public:
  constexpr Span() = default;
  constexpr Span(const Element* first, size_t size) : first_(first), size_(size) {}
  template <size_t Size>
  constexpr Span(const Element (&array)[Size]) : first_(array), size_(Size) {}

  constexpr const Element* begin() const { return first_; }
  constexpr const Element* end() const { return first_ + size_; }
  constexpr size_t size() const { return size_; }
  constexpr bool empty() const { return !size_; }
  constexpr const Element& operator[](size_t index) const { return first_[index]; }

 private:
  const Element* first_ = nullptr;
  size_t size_ = 0;
};

}  // namespace actionline
