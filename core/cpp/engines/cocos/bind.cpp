#include "bind.h"

#include "../../model/fault.h"

namespace actionline::cocos {
namespace {

class BoundNodes final : public ClipHost {
 public:
  BoundNodes(std::shared_ptr<NodeBinding> bound, HostOptions options)
      : ClipHost(std::move(bound), std::move(options)) {}

  using ClipHost::start;

  /// A target may be its own parent, and the two would keep each other.
  void cleanup() override {
    ClipHost::cleanup();
    binding()->release();
  }
};

}  // namespace

Result<> addTargets(NodeBinding& binding, const Targets& targets, const cc::Node* unkept) {
  for (const auto& [id, node] : targets) {
    const Result<const SceneNode*> source = binding.project->nodeNamed(id);
    if (!source) return source.error();
    if (!node) return refusal("the target of " + quote(id) + " is null");
    binding.add(*source.value(), *node, node != unkept);
  }
  return {};
}

Result<ClipHost*> bindNodes(const ExportPtr& loaded, const Targets& targets, HostOptions options) {
  if (!loaded) return refusal("the export has not loaded");
  const auto binding = std::make_shared<NodeBinding>(loaded, targets);
  auto* host = new BoundNodes(binding, std::move(options));
  host->autorelease();
  Result<> started = addTargets(*binding, targets);
  if (started) started = host->start();
  if (!loaded->warnings->noting(started)) return started.error();
  return host;
}

}  // namespace actionline::cocos
