#include "runs.h"

#include "limits.h"

namespace actionline {
namespace {

class RunWalker {
 public:
  RunWalker(const Project& project, const std::function<void(const Json&, const SceneNode&)>& meet)
      : project_(project), meet_(meet) {}

  /// A Clip action that is being followed, and the node that it runs on.
  struct Caller {
    const Json& targets;
    const SceneNode& node;
    const Caller* outer;
  };

  void visit(const Json& action, const SceneNode& node, const Caller* caller, size_t depth) {
    // The loader asks before it has refused cycles.
    if (depth > limits::NESTING || ++visits_ > limits::PARTS + limits::EXPANSION) return;
    meet_(action, node);
    const std::string_view type = action["type"].text();
    if (type == "Clip") {
      const Caller inner{action["targets"], node, caller};
      for (const Track& track : project_.findClip(action["clip"].text())->tracks)
        visit(*track.action, find(track.target->id, &inner), &inner, depth + 1);
    } else if (type == "Stagger") {
      if (action["over"].text("children") != "children") return;
      for (const SceneNode* child : node.children) visit(action["child"], *child, caller, depth + 1);
    } else if (type == "Sequence" || type == "Spawn") {
      for (const Json& child : action["children"]) visit(child, node, caller, depth + 1);
    } else if (hasChild(type)) {
      const Json& other = type == "Targeted" ? action["target"] : type == "Emit" ? action["template"] : MISSING_JSON;
      visit(action["child"], other ? find(other.text(), caller) : node, caller, depth + 1);
      if (type == "If" && action["else"]) visit(action["else"], node, caller, depth + 1);
    }
  }

 private:
  /// In any other type, `child` is an unknown field that nothing has checked.
  static bool hasChild(std::string_view type) {
    for (const std::string_view known : {"Repeat", "RepeatForever", "ReverseTime", "Speed", "Targeted", "If", "Emit"})
      if (type == known) return true;
    return false;
  }

  const SceneNode& find(std::string_view id, const Caller* caller) const {
    for (; caller; caller = caller->outer) {
      id = caller->targets[id].text(id);
      if (id.empty()) return caller->node;
    }
    return *project_.findNode(id);
  }

  const Project& project_;
  const std::function<void(const Json&, const SceneNode&)>& meet_;
  size_t visits_ = 0;
};

}  // namespace

void eachRun(const Project& project, const std::function<void(const Json&, const SceneNode&)>& meet) {
  RunWalker walker(project, meet);
  for (const Clip& clip : project.clips)
    for (const Track& track : clip.tracks) walker.visit(*track.action, *track.target, nullptr, 0);
}

void eachRun(const Project& project, const Track& track,
             const std::function<void(const Json&, const SceneNode&)>& meet) {
  RunWalker(project, meet).visit(*track.action, *track.target, nullptr, 0);
}

}  // namespace actionline
