#include "clip_action.h"

#include "../../math/time.h"
#include "../../model/fault.h"
#include "../../model/runs.h"
#include "bind.h"
#include "built_scene.h"

namespace actionline::cocos {
namespace {

/// A Sequence divides by its length.
float engineDuration(double seconds) { return static_cast<float>(within(seconds, FLT_EPSILON, 1e30)); }

/// By name. Of several with one name, the nearest.
Targets descendantsOf(const cc::Node& root) {
  Targets named;
  std::vector<cc::Node*> found(root.getChildren().begin(), root.getChildren().end());
  for (size_t at = 0; at < found.size(); at++) {
    cc::Node* node = found[at];
    if (!node->getName().empty()) named.emplace(node->getName(), node);
    found.insert(found.end(), node->getChildren().begin(), node->getChildren().end());
  }
  return named;
}

/// The ActionManager runs it itself, and not inside another action.
bool isOutermost(cc::Action& action, cc::Node& target) {
  const int tag = action.getTag();
  action.setTag(INT_MIN);
  const bool isListed = target.getActionByTag(INT_MIN) == &action;
  action.setTag(tag);
  return isListed;
}

}  // namespace

ClipAction* ClipAction::create(const ExportPtr& loaded, std::string_view clip, ActionOptions options) {
  auto* action = new ClipAction();
  action->autorelease();
  action->loaded_ = loaded;
  action->clip_ = clip;
  action->options_ = std::move(options);
  for (const auto& [id, node] : action->options_.targets) action->kept_.emplace_back(node);
  action->initWithDuration(engineDuration(0));
  action->result_ = loaded ? loaded->warnings->noting(action->measure()) : refusal("the export has not loaded");
  return action;
}

/// The engine wants a length before there is a target. An endless clip has that of its first lap.
Result<> ClipAction::measure() {
  const Project& project = *loaded_->project;
  if (!options_.node.empty() && !project.findNode(options_.node)) return project.nodeNamed(options_.node).error();
  NodeBinding binding(loaded_);
  binding.isMuted = true;
  if (Result<> added = addTargets(binding, options_.targets); !added) return added;
  if (Result<> taken = binding.wording()->take(options_); !taken) return taken;
  PlayerOptions options;
  options.clip = clip_;
  options.binding = &binding;
  options.params = options_.params;
  options.seed = options_.seed;
  options.loop = false;
  const Result<PlayerPtr> made = createPlayer(loaded_->project, std::move(options));
  if (!made) return made.error();
  Player& player = *made.value();
  if (player.duration() == ENDLESS) player.finish();
  initWithDuration(engineDuration(player.duration() < ENDLESS ? player.duration() : player.time()));
  return {};
}

Result<std::shared_ptr<NodeBinding>> ClipAction::bindTo(cc::Node& target) const {
  if (const auto* built = dynamic_cast<BuiltScene*>(&target); built && built->binding()->loaded == loaded_)
    return built->binding();
  const Project& project = *loaded_->project;
  const Clip& clip = clip_.empty() ? project.clips[0] : *project.findClip(clip_);
  Targets targets = options_.targets;
  const Targets named = descendantsOf(target);
  bool isTargeted = false;
  for (const auto& [id, node] : targets) isTargeted = isTargeted || node == &target;
  if (!options_.node.empty())
    targets[options_.node] = &target;
  else if (!isTargeted && !clip.tracks.empty() && !named.count(std::string(clip.tracks[0].target->id)))
    targets.emplace(clip.tracks[0].target->id, &target);
  if (!named.empty()) {
    for (const Track& track : clip.tracks) {
      eachRun(project, track, [&](const Json&, const SceneNode& node) {
        if (const auto found = named.find(std::string(node.id)); found != named.end()) targets.insert(*found);
      });
    }
  }
  const auto binding = std::make_shared<NodeBinding>(loaded_, targets);
  binding->wording()->take(options_);
  // The ActionManager retains the target, and drops its actions when nothing else does.
  if (Result<> added = addTargets(*binding, targets, &target); !added) return added.error();
  return binding;
}

ClipAction* ClipAction::clone() const {
  auto* copy = new ClipAction();
  copy->autorelease();
  copy->initWithDuration(_duration);
  copy->loaded_ = loaded_;
  copy->clip_ = clip_;
  copy->options_ = options_;
  copy->kept_ = kept_;
  copy->result_ = result_;
  copy->isReversed_ = isReversed_;
  return copy;
}

ClipAction* ClipAction::reverse() const {
  ClipAction* copy = clone();
  copy->isReversed_ = !isReversed_;
  return copy;
}

void ClipAction::startWithTarget(cc::Node* target) {
  cc::ActionInterval::startWithTarget(target);
  endRun();
  hasBegun_ = false;
  // By itself it shows its first pose at once. Inside another it must not: a Repeat starts its action once more at its
  // end.
  if (target && isOutermost(*this, *target)) begin(true);
}

/// One that `isStepped` has the engine's seconds, and can loop. Inside a Sequence, a Spawn, a Repeat or an ease it
/// has only a progress.
void ClipAction::begin(bool isStepped) {
  hasBegun_ = true;
  if (!result_ || !_target) return;
  const auto binding = loaded_->warnings->noting(bindTo(*_target));
  if (!binding) return;
  PlayOptions options = options_;
  if (!isStepped || isReversed_) options.loop = false;
  const auto* built = dynamic_cast<BuiltScene*>(_target);
  const Result<PlayerPtr> player =
      playerFor(binding.value(), clip_, std::move(options), built ? built->screen() : std::nullopt);
  if (!player) return;
  player_ = player.value();
  binding_ = binding.value();
  binding_->addCopies(copies_ = copiesOf(player_, *loaded_));
  needsCopyNodes_ = binding_->needsCopyNodes;
  const double duration = player_->duration();
  length_ = duration < ENDLESS ? duration : _duration;
  furthest_ = 0;
  if (isStepped) _duration = engineDuration(length_);
  if (!isStepped && duration == ENDLESS)
    loaded_->warnings->once("the clip " + quote(clip_) +
                            " is endless, so inside another action it ends after its first lap");
  if (isReversed_) player_->seek(length_);
}

void ClipAction::step(float dt) {
  if (!hasBegun_) begin(true);
  if (!player_ || isReversed_) return cc::ActionInterval::step(dt);
  // As with the engine's own actions, the first frame's time is not counted.
  const float seconds = _firstTick ? 0 : std::max(0.0f, dt);
  _firstTick = false;
  _elapsed += seconds;
  const Result<> stepped = player_->step(seconds);
  if (!stepped) loaded_->warnings->passes(stepped);
  showCopies();
  _done = !stepped || !player_ || player_->done();
  // RepeatForever carries what is left over into the next lap.
  if (_done) _elapsed = std::max(_elapsed, _duration);
}

void ClipAction::update(float progress) {
  if (!hasBegun_) begin(false);
  if (!player_) return;
  const double share = progress > 1 - 1e-6 ? 1 : most(0, progress);
  const double time = (isReversed_ ? 1 - share : share) * length_;
  const bool isAgain = isReversed_ || time < furthest_;
  if (!isAgain && player_->time() < furthest_ - EPSILON) player_->seek(furthest_ + 4 * EPSILON);
  furthest_ = most(furthest_, time);
  const Result<> shown = isAgain ? player_->seek(time) : player_->step(most(0, time - player_->time()));
  if (!shown) loaded_->warnings->passes(shown);
  showCopies();
}

void ClipAction::showCopies() {
  if (needsCopyNodes_) binding_->showCopies(copies_, copyNodes_);
}

void ClipAction::endRun() {
  player_ = nullptr;
  binding_ = nullptr;
  needsCopyNodes_ = false;
  copyNodes_.clear();
}

void ClipAction::stop() {
  endRun();
  hasBegun_ = true;
  cc::ActionInterval::stop();
}

}  // namespace actionline::cocos
