#include "suggest.h"

#include <algorithm>

#include "../math/number.h"
#include "fault.h"
#include "text.h"

namespace actionline {
namespace {

/// Of a name, only this much is compared.
constexpr size_t COMPARED = 40;
/// Keeps an error in a huge file quick.
constexpr size_t MOST_CANDIDATES = 20'000;

/// Two swapped letters count as one edit.
size_t editDistance(const std::u16string& a, const std::u16string& b) {
  size_t rows[COMPARED + 1][COMPARED + 1];
  for (size_t i = 0; i <= a.size(); i++) {
    for (size_t j = 0; j <= b.size(); j++) {
      rows[i][j] = i + j;
      if (!i || !j) continue;
      const size_t back = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] ? 2 : 1;
      const size_t changed = a[i - 1] != b[j - 1];
      rows[i][j] = std::min(std::min(rows[i - 1][j], rows[i][j - 1]) + 1, rows[i - back][j - back] + changed);
    }
  }
  return rows[a.size()][b.size()];
}

std::u16string simplified(std::string_view text) {
  std::u16string units = toUtf16(text.substr(0, 4 * COMPARED)).substr(0, COMPARED);
  for (char16_t& unit : units)
    if (unit >= u'A' && unit <= u'Z') unit = static_cast<char16_t>(unit - u'A' + u'a');
  return units;
}

/// Other libraries write EaseBackOut or easeOutBack for BackOut.
std::u16string bareLetters(const std::u16string& typed) {
  std::u16string bare;
  for (const char16_t unit : typed.substr(typed.rfind(u"ease", 0) == 0 ? 4 : 0))
    if ((unit >= u'a' && unit <= u'z') || (unit >= u'0' && unit <= u'9')) bare += unit;
  return bare;
}

}  // namespace

bool NameSet::add(std::string_view name) {
  if (!set_.insert(name).second) return false;
  list_.push_back(name);
  return true;
}

std::optional<std::string_view> nearest(std::string_view word, const Names& candidates) {
  const std::u16string typed = simplified(word);
  const std::u16string bare = bareLetters(typed);
  std::optional<std::string_view> best;
  double closest = static_cast<double>(typed.size()) / 2;
  for (size_t index = 0; index < std::min(candidates.size(), MOST_CANDIDATES); index++) {
    const std::u16string name = simplified(candidates[index]);
    const bool isShuffled = std::is_permutation(name.begin(), name.end(), bare.begin(), bare.end());
    const double alike = isShuffled ? 0.5 : typed.size() > 3 && name.rfind(typed, 0) == 0 ? 1.5 : ENDLESS;
    const double distance = least(static_cast<double>(editDistance(typed, name)), alike);
    if (distance >= closest) continue;
    best = candidates[index];
    closest = distance;
  }
  return best;
}

std::string unknownName(std::string_view what, std::string_view word, const Names& known) {
  std::string message = "unknown " + std::string(what) + " " + quote(word);
  if (!known.empty() && known.size() <= 20) {
    for (size_t index = 0; index < known.size(); index++) message += (index ? ", " : " (known: ") + quote(known[index]);
    message += ")";
  }
  const auto meant = nearest(word, known);
  return meant && !meant->empty() ? message + "; did you mean " + quote(*meant) + "?" : message;
}

}  // namespace actionline
