#include <algorithm>

#include "check_scene.h"

namespace actionline {
namespace {

/// Each is a pass of drawing. A mask within a mask is drawn again for each node that uses the outer one.
constexpr size_t MOST_MASKS = 1000;

using Nodes = std::vector<const SceneNode*>;

class MaskCounter {
 public:
  MaskCounter(const Project& project, Faults& faults) : project_(project), faults_(faults) {}

  bool tooMany(const SceneNode& node) { return refuse(node, "the scene is " + pastLimit(MOST_MASKS, "masks")); }

  /// How many masks are drawn for one masked node, up to just past the limit.
  size_t countFor(const SceneNode& node) {
    const Result<const SceneNode*> named = project_.nodeNamed(node["mask"].text());
    const SceneNode* mask = named.value();
    if (!mask) return refuse(node, named.error().reason);
    if (mask == &node) return refuse(node, quote(node.id) + " cannot be its own mask");
    const auto start =
        std::find_if(users_.begin(), users_.end(), [&](const SceneNode* user) { return isMaskedBy(*user, *mask); });
    if (start != users_.end()) {
      std::string steps;
      for (auto user = start + 1; user != users_.end(); ++user) steps += stepOf(**user) + ", and ";
      return refuse(node, "the mask " + quote(mask->id) + " depends on itself: " + steps + stepOf(node));
    }
    if (users_.size() * users_.size() > 2 * MOST_MASKS) return tooMany(node);
    if (!counts_.count(mask)) {
      users_.push_back(&node);
      const size_t count = 1 + countInside(*mask, *mask);
      users_.pop_back();
      counts_[mask] = std::min(count, MOST_MASKS + 1);
    }
    return counts_[mask];
  }

 private:
  static bool isMaskedBy(const SceneNode& node, const SceneNode& mask) { return node["mask"].text() == mask.id; }
  static std::string stepOf(const SceneNode& node) { return quote(node.id) + " is masked by " + quote(node["mask"]); }
  bool refuse(const SceneNode& node, std::string reason) { return faults_.fail(std::move(reason), node["mask"]); }

  /// Over a mask and its descendants. Those that it masks itself are no part of it.
  size_t countInside(const SceneNode& top, const SceneNode& mask) {
    size_t count = 0;
    for (Nodes left{&top}; !left.empty() && !faults_.any();) {
      const SceneNode& node = *left.back();
      left.pop_back();
      if (node["mask"]) count += countFor(node);
      for (auto child = node.children.rbegin(); child != node.children.rend(); ++child)
        if (!isMaskedBy(**child, mask)) left.push_back(*child);
    }
    return count;
  }

  const Project& project_;
  Faults& faults_;
  /// The masked nodes that led to the one being counted.
  Nodes users_;
  std::map<const SceneNode*, size_t> counts_;
};

}  // namespace

bool checkMasks(const Project& project, Faults& faults) {
  MaskCounter counter(project, faults);
  Nodes masked;
  for (const SceneNode& node : project.nodes)
    if (node["mask"]) masked.push_back(&node);
  if (masked.size() > MOST_MASKS) return counter.tooMany(*masked[MOST_MASKS]);
  size_t total = 0;
  for (const SceneNode* node : masked)
    if (!faults.any() && (total += counter.countFor(*node)) > MOST_MASKS) counter.tooMany(*node);
  return !faults.any();
}

}  // namespace actionline
