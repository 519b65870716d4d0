#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace actionline {

using Names = std::vector<std::string_view>;

/// Distinct names, in the order in which they were added.
class NameSet {
 public:
  /// False if it has the name already.
  bool add(std::string_view name);
  bool has(std::string_view name) const { return set_.count(name); }
  const Names& list() const { return list_; }

 private:
  std::set<std::string_view> set_;
  Names list_;
};

/// The `name` of each of some records.
template <class Records>
Names namesOf(const Records& records) {
  Names names;
  for (const auto& record : records) names.push_back(record.name);
  return names;
}

/// The candidate that `word` most likely meant, if any is close.
std::optional<std::string_view> nearest(std::string_view word, const Names& candidates);

/// `unknown ease "BakOut"; did you mean "BackOut"?`
std::string unknownName(std::string_view what, std::string_view word, const Names& known);

}  // namespace actionline
