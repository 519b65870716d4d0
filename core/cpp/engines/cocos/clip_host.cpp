#include "clip_host.h"

#include <utility>

#include "../../format/load.h"

namespace actionline::cocos {

ClipHost::ClipHost(std::shared_ptr<NodeBinding> binding, HostOptions options)
    : binding_(std::move(binding)), options_(std::move(options)) {}

Result<> ClipHost::start() {
  Wording& wording = *binding_->wording();
  TextOptions texts = options_;
  if (!texts.textCallbacks.lineStarts) texts.textCallbacks.lineStarts = wording.callbacks.lineStarts;
  if (Result<> taken = wording.take(texts); !taken) return taken;
  // Texts show them at once, though the animator may start later.
  for (const auto& [name, value] : options_.params) {
    if (Result<> checked = binding_->project->inputs.checkParam(name, value); !checked) return checked;
    wording.set(name, value);
  }
  if (!binding_->project->machines.empty()) animator();
  binding_->speak();
  return {};
}

Animator& ClipHost::animator() {
  if (animator_) return *animator_;
  AnimatorOptions options;
  options.binding = binding_.get();
  options.params = options_.params;
  options.seed = options_.seed;
  options.screen = screen_;
  options.onEvent = handlerFor(binding_, options_.onEvent);
  options.onSwitch = options_.onSwitch;
  animator_ = binding_->loaded->warnings->noting(createAnimator(binding_->project, std::move(options))).value();
  if (!animator_) {
    // A parameter has made a machine's first clip unplayable. The game gets an animator with no machines, and no crash.
    animator_ =
        createAnimator(loadProject(R"({"format":"actionline","version":1,"nodes":[],"clips":[]})").value()).value();
  }
  binding_->addCopies(animatorCopies_ = copiesOf(animator_, *binding_->loaded));
  return *animator_;
}

void ClipHost::startAgain() {
  if (animator_) options_.params = animator_->save().params;
  animator_ = nullptr;
  animatorCopyNodes_.clear();
  binding_->wording()->reset();
  binding_->forgetPins();
  if (screen_) binding_->pin(Layout(*binding_->project, screen_));
  if (!binding_->project->machines.empty()) animator();
}

Result<PlaybackPtr> ClipHost::play(std::string_view clip, PlayOptions options) {
  const Result<PlayerPtr> player = playerFor(binding_, clip, std::move(options), screen_);
  if (!player) return player.error();
  const auto playback = std::make_shared<Playback>();
  playback->player_ = player.value();
  binding_->addCopies(playback->copies_ = copiesOf(playback, *binding_->loaded));
  playback->clip_ = clip.empty() ? binding_->project->clips.data() : binding_->project->findClip(clip);
  const auto isSpent = [&](const PlaybackPtr& old) {
    return old->isStopped_ ||
           (old->clip_ == playback->clip_ && old.use_count() == 1 && old->player_->done() && old->completions_.empty());
  };
  playbacks_.erase(std::remove_if(playbacks_.begin(), playbacks_.end(), isSpent), playbacks_.end());
  playbacks_.push_back(playback);
  return playback;
}

void ClipHost::update(float dt) {
  // A handler may remove this Node, or start and stop clips.
  const Retained<cc::Node> alive(this);
  const std::shared_ptr<NodeBinding> binding = binding_;
  Warnings& warnings = *binding->loaded->warnings;
  const double seconds = dt * most(0, speed);
  size_t running = animator_ ? 1 : 0;
  for (const PlaybackPtr& playback : playbacks_) running += !playback->isStopped_ && !playback->player_->done();
  binding->writesAll = running > 1;
  const std::vector<PlaybackPtr> playbacks = playbacks_;
  if (const AnimatorPtr animator = animator_) {
    if (!warnings.noting(animator->step(seconds))) animator->stop();
    binding->showCopies(animatorCopies_, animatorCopyNodes_);
  }
  for (const PlaybackPtr& playback : playbacks) {
    Player& player = *playback->player_;
    if (playback->isStopped_) continue;
    if (!player.done() && !warnings.noting(player.step(seconds * most(0, playback->speed)))) playback->stop();
    binding->showCopies(playback->copies_, playback->copyNodes_);
    if (player.done()) playback->complete(true);
  }
  binding->speak();
}

Result<> ClipHost::resize(const Screen& screen) {
  Warnings& warnings = *binding_->loaded->warnings;
  if (screen.width == 0 || screen.height == 0) return {};
  if (Result<> checked = checkScreen(screen); !checked) return warnings.noting(checked);
  screen_ = screen;
  const Retained<cc::Node> alive(this);
  const std::vector<PlaybackPtr> playbacks = playbacks_;
  std::vector<std::function<void()>> placings;
  for (const PlaybackPtr& playback : playbacks)
    if (!playback->isStopped_ && playback->player_->done())
      placings.push_back(beforeResize(*playback->player_, screen));
  if (const AnimatorPtr animator = animator_) warnings.noting(animator->resize(screen));
  binding_->pin(Layout(*binding_->project, screen));
  for (const auto& place : placings) place();
  for (const PlaybackPtr& playback : playbacks)
    if (!playback->isStopped_ && !playback->player_->done()) warnings.noting(playback->player_->resize(screen));
  return {};
}

/// A clip that has ended puts a Node where it would end on the new screen, unless something has moved that Node since.
std::function<void()> ClipHost::beforeResize(Player& player, const Screen& screen) {
  std::set<std::pair<actionline::Object, int>> untouched;
  const PoseBuffer before = player.poses();
  for (const PoseRow& row : before.rows) {
    for (const int axis : {X, Y}) {
      const std::optional<PoseValue> live =
          row.object && row.driven & bitOf(axis) ? binding_->read(row.object, PROPERTIES[axis]) : std::nullopt;
      if (live && !differs(live->number, before.number(row, axis))) untouched.emplace(row.object, axis);
    }
  }
  return [this, &player, screen, untouched] {
    binding_->isMuted = true;
    binding_->loaded->warnings->noting(player.resize(screen));
    binding_->isMuted = false;
    const PoseBuffer after = player.poses();
    std::vector<PoseRow> rows(after.rows.begin(), after.rows.end());
    for (PoseRow& row : rows) {
      row.driven =
          (untouched.count({row.object, X}) ? bitOf(X) : 0) | (untouched.count({row.object, Y}) ? bitOf(Y) : 0);
      row.changed = row.driven;
    }
    binding_->write({{rows.data(), rows.size()}, after.cells, after.channels, after.strings});
  };
}

Result<> ClipHost::setLanguage(std::string_view language, StringTable strings) {
  Warnings& warnings = *binding_->loaded->warnings;
  if (Result<> taken = binding_->wording()->setLanguage(language, std::move(strings)); !taken)
    return warnings.noting(taken);
  const Retained<cc::Node> alive(this);
  if (const AnimatorPtr animator = animator_) warnings.noting(animator->splitAgain());
  for (const PlaybackPtr& playback : std::vector(playbacks_))
    if (!playback->isStopped_ && !playback->player_->done()) warnings.noting(playback->player_->splitAgain());
  binding_->speak();
  return {};
}

void ClipHost::stop() {
  const Retained<cc::Node> alive(this);
  if (const AnimatorPtr animator = animator_) animator->stop();
  for (const PlaybackPtr& playback : std::exchange(playbacks_, {})) playback->stop();
}

void ClipHost::onEnter() {
  cc::Node::onEnter();
  if (!std::exchange(isScheduled_, true)) scheduleUpdate();
}

void ClipHost::cleanup() {
  cc::Node::cleanup();
  isScheduled_ = false;
  stop();
}

}  // namespace actionline::cocos
