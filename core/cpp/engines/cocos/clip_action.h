#pragma once

#include "playback.h"

namespace actionline::cocos {

struct ActionOptions : PlayOptions, TextOptions {
  /// The id of the node that the action's target plays. If empty, that of the clip's first track. On a built scene
  /// every node plays itself.
  std::string node;
  /// Nodes for the clip's other nodes, which the action retains. One that is not here is the target's descendant of
  /// that name, if there is one.
  Targets targets;
};

/// A clip as one of the engine's actions. Each run starts from where the Nodes are then.
class ClipAction final : public cc::ActionInterval {
 public:
  /// The first clip if none is named. If the clip cannot play, the export warns and the action does nothing, since a
  /// null would cut short the Sequence that it is in. `result` says why.
  static ClipAction* create(const ExportPtr& loaded, std::string_view clip = {}, ActionOptions options = {});

  const Result<>& result() const { return result_; }

  ClipAction* clone() const override;
  /// It plays from the clip's end to its start, and fires no events.
  ClipAction* reverse() const override;
  void startWithTarget(cc::Node* target) override;
  void step(float dt) override;
  void update(float progress) override;
  void stop() override;

 private:
  ClipAction() = default;
  Result<> measure();
  Result<std::shared_ptr<NodeBinding>> bindTo(cc::Node& target) const;
  void begin(bool isStepped);

  void endRun();
  void showCopies();

  // What a frame needs comes first. A handler may end the run, so each is looked at afresh after a step.
  PlayerPtr player_;
  bool hasBegun_ = false;
  bool isReversed_ = false;
  bool needsCopyNodes_ = false;
  /// What a progress of 1 stands for.
  double length_ = 0;
  /// Events have fired up to here. An ease around the action may go back, and come again.
  double furthest_ = 0;
  std::shared_ptr<NodeBinding> binding_;
  CopySource copies_;
  NodeBinding::CopyNodes copyNodes_;

  ExportPtr loaded_;
  std::string clip_;
  ActionOptions options_;
  std::vector<Retained<cc::Node>> kept_;
  Result<> result_;
};

}  // namespace actionline::cocos
