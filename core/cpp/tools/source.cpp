#include "source.h"

#include <algorithm>

#include "../math/time.h"
#include "../model/text.h"

namespace actionline::sample {
namespace {

using Call = TimedInput::Call;

bool hasStaggerOver(const Json& part) {
  if (part["type"].text() == "Stagger" && part["over"]) return true;
  return std::any_of(part.begin(), part.end(),
                     [](const Json& inner) { return inner.key() != "data" && hasStaggerOver(inner); });
}

void addTexts(const Project& project, PlainBinding& binding) {
  if (!hasStaggerOver(project["clips"])) return;
  for (const SceneNode& node : project.nodes) {
    if (node["kind"].text() != "text") continue;
    Pose& pose = binding.objects[std::string(node.id)].pose;
    for (const std::string_view name : PINNED_FIELDS)
      if (node[name]) pose.set(name, node[name].number());
  }
}

Result<const Json*> takeNamed(const Project& project, std::string_view wanted) {
  Names names;
  for (const Json& take : project["editor"]["takes"]) {
    if (take["name"].text() == wanted) return &take;
    names.push_back(take["name"].text());
  }
  return refusal(unknownName("take", wanted, names));
}

TimedInput inputOf(const Json& written) {
  TimedInput input{written["time"].number(), Call::Send, "", ParamValue(written["value"]),
                   layerOptionsOf(written),  true};
  using Named = std::pair<std::string_view, Call>;
  for (const auto& [key, call] : {Named{"send", Call::Send}, Named{"set", Call::Set}, Named{"play", Call::Play},
                                  Named{"queue", Call::Queue}, Named{"clear", Call::Clear}}) {
    if (!written[key]) continue;
    input.call = call;
    input.name = written[key].text();
  }
  return input;
}

}  // namespace

Result<std::shared_ptr<Source>> Source::open(const ProjectPtr& project, const Flags& flags,
                                             const std::optional<Screen>& screen) {
  const Result<double> seed = numberIn(flags.one("--seed", "0"), "--seed");
  if (!seed) return wrongCall(seed);
  const auto source = std::make_shared<Source>();
  addTexts(*project, source->texts);
  const auto with = [&](auto options) {
    options.binding = &source->texts;
    options.seed = seed.value();
    options.screen = screen;
    options.language = flags.one("--language");
    return options;
  };
  const bool isReplay = flags.has("--machines") || flags.has("--send") || flags.has("--set") || flags.has("--take");
  const Result<> started = isReplay ? source->startAnimator(project, flags, with(AnimatorOptions()))
                                    : source->startPlayer(project, flags, with(PlayerOptions()));
  if (!started) return started.error();
  return source;
}

Result<> Source::startPlayer(const ProjectPtr& project, const Flags& flags, PlayerOptions options) {
  options.clip = flags.one("--clip", project->clips.empty() ? "" : project->clips[0].name);
  const Clip* clip = project->findClip(options.clip);
  const Result<Params> params = paramsIn(flags, clip ? clip->params : Params());
  if (!params) return wrongCall(params);
  if (!clip && flags.has("--clip")) return project->clipNamed(options.clip);
  options.params = params.value();
  const Result<PlayerPtr> created = createPlayer(project, options);
  player = created.value();
  return created;
}

Result<> Source::startAnimator(const ProjectPtr& project, const Flags& flags, AnimatorOptions options) {
  const AnimatorInputs& known = project->inputs;
  const Result<Params> params = paramsIn(flags, known.all);
  if (!params) return wrongCall(params);
  for (const Param& param : params.value())
    if (Result<> checked = known.checkParam(param.name, param.value); !checked) return checked;
  const Result<const Json*> take = flags.has("--take") ? takeNamed(*project, flags.one("--take")) : &MISSING_JSON;
  if (!take) return take;
  const Result<std::vector<TimedInput>> typed = inputsIn(flags, known.all);
  if (!typed) return wrongCall(typed);

  for (const Json& input : (*take.value())["inputs"]) inputs_.push_back(inputOf(input));
  if (flags.has("--clip")) inputs_.push_back({0, Call::Play, flags.one("--clip")});
  inputs_.insert(inputs_.end(), typed.value().begin(), typed.value().end());
  std::stable_sort(inputs_.begin(), inputs_.end(),
                   [](const TimedInput& a, const TimedInput& b) { return a.time < b.time; });
  for (const Param& param : Params((*take.value())["params"]))
    if (known.checkParam(param.name, param.value)) options.params.set(param.name, param.value);
  for (const Param& param : params.value()) options.params.set(param.name, param.value);

  const Result<AnimatorPtr> created = createAnimator(project, options);
  animator = created.value();
  if (!created) return created;
  return reach(0);
}

Result<> Source::give(const TimedInput& input) {
  switch (input.call) {
    case Call::Send: return animator->send(input.name);
    case Call::Set: return animator->set(input.name, input.value);
    case Call::Play: return animator->play(input.name, input.options);
    case Call::Queue: return animator->queue(input.name, input.options);
    default: return animator->clear(input.name, input.options.mix);
  }
}

Result<> Source::reach(double time) {
  if (player) return player->seek(time);
  for (; given_ < inputs_.size() && inputs_[given_].time <= time + EPSILON; given_++) {
    const TimedInput& input = inputs_[given_];
    // Inputs of one time are calls with no step between them.
    if (input.time > animator->time() + EPSILON)
      if (Result<> played = animator->playUntil(input.time); !played) return played;
    Result<> taken = give(input);
    if (!taken && !input.isFromTake) return taken;
    if (!taken)
      warnings.push_back("the take's input at " + numberText(input.time) + " s is skipped: " + taken.error().message());
  }
  return animator->playUntil(most(time, animator->time()));
}

Result<> Source::finish() { return given_ < inputs_.size() ? reach(inputs_.back().time) : Result<>(); }

}  // namespace actionline::sample
