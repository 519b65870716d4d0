#include "text_parts.h"

#include <algorithm>

namespace actionline {

std::vector<TextRange> linesOf(std::u16string_view text, std::vector<size_t> wraps) {
  std::vector<size_t> starts = std::move(wraps);
  starts.insert(starts.end(), {0, text.size()});
  for (size_t at = 0; at < text.size(); at++)
    if (text[at] == u'\n') starts.push_back(at + 1);
  std::sort(starts.begin(), starts.end());
  std::vector<TextRange> lines;
  for (size_t index = 0; starts[index] < text.size(); index++) {
    TextRange line{starts[index], starts[index + 1]};
    while (line.end > line.start && isSpace(text[line.end - 1])) line.end--;
    if (line.end > line.start) lines.push_back(line);
  }
  return lines;
}

}  // namespace actionline
