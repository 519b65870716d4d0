#include "player.h"

#include <utility>

#include "../compile/finish.h"
#include "copies/particles.h"
#include "instance.h"
#include "markers.h"
#include "texts.h"

namespace actionline {
namespace {

class ClipPlayer final : public Player, ParticlesHost, public std::enable_shared_from_this<ClipPlayer> {
 public:
  ClipPlayer(ProjectPtr project, const Clip& source, PlayerOptions& options)
      : binding_(options.binding),
        project_(std::move(project)),
        layout_(*project_, options.screen),
        source_(source),
        loops_(options.loop.value_or(source.loop)),
        onEvent_(std::move(options.onEvent)) {}

  double duration() const override { return duration_; }
  double time() const override { return stopwatch_.time(); }
  bool done() const override { return time() >= duration_ && (!events_ || events_->isPast(duration_)); }

  Result<> restart(const std::optional<Params>& given, std::optional<double> seed) override {
    Result<Params> params = given ? withParams(source_.params, *given) : params_;
    if (!params) return params.error();
    Cast cast = newCast();
    auto prepared = project_->cache->prepare(source_, cast, {params.value(), hashSeed(seed.value_or(seed_)), layout_});
    if (!prepared) return prepared.error();
    params_ = std::move(params).value();
    seed_ = seed.value_or(seed_);
    if (instance_) rewind();
    newInstance(std::move(prepared).value(), cast);
    if (Wording* shared = sharedWording()) giveParams(*shared, instance_->prepared(), params_);
    takeTiming();
    for (Waiter& waiter : waiters_) completions_.add(std::move(waiter.completion), false);
    waiters_.clear();
    stopwatch_.set(shownTime_ = 0);
    return completing(show());
  }

  Result<> resize(const Screen& screen) override {
    if (Result<> checked = checkScreen(screen); !checked) return checked;
    return layOut(Layout(*project_, screen));
  }

  Result<std::string> text(std::string_view id) override {
    if (!sharedWording()) giveParams(wording(), instance_->prepared(), params_);
    return spokenBy(wording(), binding_, project_->findNode(id), pose(id));
  }

  Result<> setLanguage(std::string_view language, StringTable strings) override {
    const Result<> taken = wording().setLanguage(language, std::move(strings));
    return taken ? splitAgain() : taken;
  }

  Result<> splitAgain() override { return instance_->clip().splitsTexts ? layOut(layout_) : Result<>(); }

  /// Its own is made when it is first needed, so that a play with no text pays nothing for it.
  Wording& wording() {
    if (Wording* shared = sharedWording()) return *shared;
    if (!wording_) wording_ = std::make_unique<Wording>(*project_);
    return *wording_;
  }

  Result<> layOut(const Layout layout) {
    Cast cast = newCast();
    cast.keptChildren = children_;
    auto prepared = project_->cache->prepare(source_, cast, {params_, hashSeed(seed_), layout});
    if (!prepared) return prepared.error();
    const Layout before = std::exchange(layout_, layout);
    if (binding_ && layout.screen()) binding_->pin(layout);
    const std::shared_ptr<Instance> old = instance_;
    newInstance(std::move(prepared).value(), cast);
    carryOn(*instance_, *old, layout, before);
    if (&instance_->clip() != &old->clip()) {
      const bool hasBegun = time() != 0 || (events_ && events_->isPast(0));
      takeTiming();
      if (hasBegun && events_) events_->seek(time() + 2 * EPSILON);
    }
    return completing(show());
  }

  Result<> seek(double seconds) override {
    if (!isInRange(seconds)) return badArgument("time", "a finite number of seconds", seconds);
    stopwatch_.set(most(0, seconds));
    const Result<> shown = show();
    // By the time that was asked for, so that a seek past the end of a clip of no length skips its events.
    if (shown && events_) events_->seek(seconds);
    return completing(shown);
  }

  Result<> seek(std::string_view marker) override {
    const Result<double> seconds = markerTime(source_, marker);
    return seconds ? seek(seconds.value()) : seconds.error();
  }

  Result<> step(double dt) override {
    const double goal = time() + dt;
    if (!isInRange(goal)) return badArgument("dt", "a finite number of seconds", dt);
    if (dt < 0) return badArgument("dt", "0 or more (seek goes back)", dt);
    const bool hasEvents = events_ && goal + 2 * EPSILON >= events_->due();
    // Too many events are refused before anything has moved.
    if (hasEvents)
      if (Result<> found = events_->lookAhead(least(goal, duration_)); !found) return found;
    stopwatch_.add(dt);
    Result<> shown = show();
    if (!shown || !hasEvents || isFiring_) return completing(std::move(shown));
    const auto alive = shared_from_this();
    return completing(fireDue());
  }

  Result<> update(double progress) override {
    if (duration_ == ENDLESS) return refusal("an endless clip has no progress; use seek");
    if (!std::isfinite(progress)) return badArgument("progress", "a number from 0 to 1", progress);
    return seek(progress * duration_);
  }

  Result<> finish() override {
    return step(duration_ < ENDLESS ? duration_ : finishTime(instance_->clip().ends, period_, time()) - time());
  }

  Result<> reached(std::string_view name, Completion completion) override {
    const Result<double> marker = markerTime(source_, name);
    if (!marker) return marker.error();
    const double count = timesReached(marker.value(), time(), period_);
    const bool isWithin = marker.value() <= instance_->clip().duration + EPSILON;
    if (!isWithin || (count != 0 && period_ == 0))
      completions_.add(std::move(completion), isWithin);
    else  // Like an event, a marker at 0 is reached by the first step.
      waiters_.push_back({marker.value(), time() != 0 ? count : 0, std::move(completion)});
    return completing({});
  }

  Result<Pose> pose(std::string_view id) const override {
    const SceneNode* node = project_->findNode(id);
    const PoseRow* row = instance_->findRow(node, id);
    if (!node && !row) return project_->nodeNamed(id).error();
    const Object object = row ? row->object : binding_ ? binding_->find(*node) : nullptr;
    Pose pose;
    for (const Property& property : fieldsShown(node, layout_))
      pose.set(property, liveValue(binding_, object, node, property, layout_));
    if (row)
      for (const Property& property : poses().properties(*row)) pose.set(property, poses().value(*row, property));
    return pose;
  }

  Result<std::vector<CopyPose>> copies(std::string_view id) override {
    if (!project_->findNode(id) && !instance_->findRow(nullptr, id)) return project_->nodeNamed(id).error();
    const Result<CopyBatches> batches = copyBatches();
    if (!batches) return batches.error();
    return copiesOn(batches.value(), id);
  }

  Result<CopyBatches> copyBatches() override { return particles_ ? particles_->read() : CopyBatches(); }

  PoseBuffer poses() const override { return instance_->poses(); }

 private:
  struct Waiter {
    double marker;
    /// How often the marker had been reached when it was last looked at.
    double count;
    Completion completion;
  };

  bool isInRange(double seconds) const { return least(seconds, duration_) <= limits::MAGNITUDE; }

  PoseValue valueNow(const PoseRow& row, const Property& property) const {
    return liveValue(binding_, row.object, row.actor->node, property, layout_);
  }

  PoseValue restOf(const Actor& actor, const Property& property) override {
    const int channel = instance_->channelOf(actor, property.name);
    if (channel >= 0) return decode(property, instance_->startOf(channel), instance_->strings);
    return liveValue(binding_, binding_ && actor.node ? binding_->find(*actor.node) : nullptr, actor.node, property,
                     layout_);
  }

  /// What the clip drives is evaluated for that very time. What it does not is where the game has it now.
  Place placeOf(const Actor& actor, double seconds) override {
    const auto along = [&](const Property& axis) {
      const int channel = instance_->channelOf(actor, axis.name);
      return channel >= 0 ? instance_->valueAt(channel, seconds)
                          : valueNow(*instance_->findRow(actor.node, actor.id), axis).number;
    };
    return {along(PROPERTIES[X]), along(PROPERTIES[Y])};
  }

  Wording* sharedWording() const { return binding_ ? binding_->wording() : nullptr; }

  Cast newCast() const {
    Cast cast(*project_, binding_, sharedWording() ? sharedWording() : wording_.get());
    if (instance_ && instance_->clip().splitsTexts)
      cast.startingText = [this](const SceneNode& node) { return textAtStart(node); };
    return cast;
  }

  /// A text is split again as the play found it, and not as the play's own SetText has left it.
  Text textAtStart(const SceneNode& node) const {
    const PoseRow* row = instance_->findRow(&node, node.id);
    if (!row || !(row->driven & bitOf(TEXT)) || valueNow(*row, PROPERTIES[TEXT]).text != poses().text(*row, TEXT))
      return std::nullopt;
    int channel = row->firstChannel;
    while (instance_->propertyAt(channel).index != TEXT) channel++;
    return stringAt(instance_->strings, instance_->startOf(channel));
  }

  void newInstance(Prepared prepared, const Cast& cast) {
    const auto positionOf = [this](size_t row, int axis) {
      return valueNow(instance_->rows[row], PROPERTIES[axis]).number;
    };
    instance_ = std::make_shared<Instance>(std::move(prepared), budget_, positionOf);
    children_ = cast.childObjects();
    Instance& instance = *instance_;
    for (PoseRow& row : instance.rows) {
      row.object = cast.objectOf(*row.actor);
      for (int channel = row.firstChannel; channel < row.endChannel; channel++) {
        const Property& property = instance.propertyAt(channel);
        instance.startOf(channel) = bounded(encode(property, valueNow(row, property), instance.strings));
      }
    }
  }

  void takeTiming() {
    const CompiledClip& clip = instance_->clip();
    duration_ = loops_ ? ENDLESS : clip.duration;
    period_ = loops_ && clip.duration < ENDLESS ? clip.duration : 0;
    events_ = onEvent_ && clip.events->count != 0 ? std::make_unique<EventCursor>(clip, period_) : nullptr;
    particles_ =
        clip.emitters.empty() ? nullptr : std::make_unique<Particles>(static_cast<ParticlesHost&>(*this), budget_);
    if (particles_) particles_->begin(instance_->prepared().clip, 0, period_);
  }

  /// Gives the objects their starting pose back, but for the fields that no longer hold what it last showed.
  void rewind() {
    Instance& instance = *instance_;
    for (PoseRow& row : instance.rows) {
      row.changed = row.driven;
      for (int channel = row.firstChannel; row.object && channel < row.endChannel; channel++) {
        const Property& property = instance.propertyAt(channel);
        const PoseValue live = valueNow(row, property);
        const PoseValue shown = poses().value(row, property);
        // An engine rounds colours to whole levels.
        const bool isByte = property.index >= OPACITY && property.index <= BLUE;
        const bool isChanged = isByte ? std::abs(live.number - shown.number) >= 1
                                      : differs(live.number, shown.number) || live.text != shown.text;
        instance.cellOf(row, channel) =
            isChanged ? encode(property, live, instance.strings) : instance.startOf(channel);
      }
    }
    if (binding_) binding_->write(poses());
  }

  Result<> apply(double steps) {
    budget_.renew(steps);
    if (particles_)
      if (Result<> born = particles_->update(time()); !born) return born;
    Result<> updated = instance_->update(period_ != 0 ? timeInLap(time(), period_) : time());
    if (updated && binding_) binding_->write(poses());
    return updated;
  }

  /// Shows the stopwatch's time. If that fails, it is left where it was.
  Result<> show() {
    if (time() >= duration_ - EPSILON) stopwatch_.set(duration_);
    Result<> applied = apply(Budget::FULL);
    if (applied) {
      shownTime_ = time();
      if (!waiters_.empty()) wakeWaiters();
    } else if (time() != shownTime_) {
      stopwatch_.set(shownTime_);
      // It has been at this time before, so getting back is within reach whatever the limit.
      apply(1e9);
    }
    return applied;
  }

  void wakeWaiters() {
    for (auto waiter = waiters_.begin(); waiter != waiters_.end();) {
      const double before = waiter->count;
      waiter->count = time() != 0 ? timesReached(waiter->marker, time(), period_) : 0;
      if (waiter->count > before) completions_.add(std::move(waiter->completion), true);
      waiter = waiter->count > before ? waiters_.erase(waiter) : waiter + 1;
    }
  }

  /// A handler may seek, which drops the rest, or step, which adds to them.
  Result<> fireDue() {
    const Raised firing(isFiring_);
    for (size_t count = 0; events_; count++) {
      if (Result<> found = events_->lookAhead(time()); !found) return found;
      const std::optional<DueEvent> due = events_->take(time());
      if (!due) break;
      if (count == limits::EVENTS_PER_STEP) {
        events_->seek(time() + 2 * EPSILON);
        return tooManyEvents();
      }
      // The event refers to it, and the handler may restart.
      const std::shared_ptr<const Instance> playing = instance_;
      onEvent_(playing->eventOf(*due));
    }
    return {};
  }

  /// Call last: a completion may drop the player.
  Result<> completing(Result<> result) {
    if (!completions_.any() || isFiring_) return result;
    const auto alive = shared_from_this();
    completions_.call();
    return result;
  }

  // What a frame needs comes first.
  Stopwatch stopwatch_;
  double duration_ = 0;
  /// The length of a lap, or 0 if it does not go round.
  double period_ = 0;
  /// Where it goes back to if a seek or a step fails.
  double shownTime_ = 0;
  Budget budget_;
  Binding* binding_;
  std::unique_ptr<EventCursor> events_;
  std::shared_ptr<Instance> instance_;
  std::unique_ptr<Particles> particles_;
  std::vector<Waiter> waiters_;
  Completions completions_;
  bool isFiring_ = false;

  ProjectPtr project_;
  Layout layout_;
  const Clip& source_;
  bool loops_;
  Params params_;
  double seed_ = 0;
  EventHandler onEvent_;
  std::unique_ptr<Wording> wording_;
  ChildObjects children_;
};

}  // namespace

Result<PlayerPtr> createPlayer(ProjectPtr project, PlayerOptions options) {
  if (!project) return refusal("there is no project");
  if (project->clips.empty() && options.clip.empty()) return refusal("the project has no clips");
  const Result<const Clip*> clip = project->clipNamed(options.clip.empty() ? project->clips[0].name : options.clip);
  if (!clip) return clip.error();
  if (const Result<> checked = checkScreen(options.screen); !checked) return checked.error();
  if (options.screen && options.binding) options.binding->pin(Layout(*project, options.screen));
  const auto player = std::make_shared<ClipPlayer>(std::move(project), *clip.value(), options);
  if (options.saysAnything())
    if (const Result<> taken = player->wording().take(options); !taken) return taken.error();
  const Result<> begun = player->restart(options.params, options.seed);
  if (!begun) return begun.error();
  return PlayerPtr(player);
}

}  // namespace actionline
