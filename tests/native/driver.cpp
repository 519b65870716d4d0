// Runs scripts of calls on the C++ runtime, as script.ts does on the TypeScript one. It reads a script from each line
// of standard input, and prints a list of all that the script saw, ended by a zero byte.
#include <actionline/actionline.h>

#include <cstdio>
#include <iostream>

#include "../../core/cpp/format/parse.h"
#include "../../core/cpp/model/text.h"
#include "../../core/cpp/tools/json_text.h"

// The sanitizer's own, which sees every allocation.
extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, size_t),
                                                         void (*)(const volatile void*));

namespace {

using namespace actionline;
using json_text::boolean;
using json_text::number;
using json_text::object;

size_t allocations = 0;

/// As `json_text::of`, which takes several times as long under the sanitizers.
std::string compact(const Pose& pose) {
  std::string json;
  for (const Pose::Entry& entry : pose) {
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.17g", entry.value.number);
    const bool isNumber = entry.kind == PropertyKind::Number || entry.kind == PropertyKind::Level;
    json.append(json.empty() ? "\"" : ",\"").append(entry.name).append("\":");
    json.append(isNumber && std::isfinite(entry.value.number) ? digits : json_text::of(entry));
  }
  return "{" + json + "}";
}

std::string compact(const std::vector<CopyPose>& copies) {
  std::string json;
  for (const CopyPose& copy : copies) {
    std::string children;
    for (const auto& [id, pose] : copy.children)
      children += (children.empty() ? "" : ",") + jsonString(id) + ":" + compact(pose);
    json += json.empty() ? "" : ",";
    json += "{\"index\":" + number(copy.index) + ",\"age\":" + number(copy.age) +
            ",\"template\":" + jsonString(copy.original->id);
    json += (children.empty() ? "," : ",\"children\":{" + children + "},") + compact(copy.pose).substr(1);
  }
  return "[" + json + "]";
}

std::optional<double> maybe(const Json& value) { return value ? std::optional(value.number()) : std::nullopt; }

Screen screenOf(const Json& screen) {
  const Json& area = screen["safeArea"];
  return {screen["width"].number(),
          screen["height"].number(),
          {area["top"].number(), area["right"].number(), area["bottom"].number(), area["left"].number()}};
}

StringTable stringsOf(const Json& table) {
  StringTable strings;
  for (const Json& entry : table) strings.emplace(entry.key(), entry.text());
  return strings;
}

/// Also checks that a row's `changed` has every number that differs from what the last write of that play had.
struct CheckedBinding : PlainBinding {
  void write(const PoseBuffer& poses) override {
    for (const PoseRow& row : poses.rows) {
      for (const Property& property : poses.properties(row)) {
        if (!(row.driven & bitOf(property.index))) continue;
        const double* cell = poses.cells + row.pose + property.index;
        const auto [last, isNew] = written.try_emplace(cell, *cell);
        if (!(row.changed & bitOf(property.index)) && (isNew || last->second != *cell)) std::abort();
        last->second = *cell;
      }
    }
    PlainBinding::write(poses);
  }

  std::map<const double*, double> written;
};

class Script {
 public:
  explicit Script(const Json& script) : script_(script) {}

  std::string run() {
    std::string bytes(script_["file"].text());
    for (const Json& byte : script_["bytes"]) bytes += static_cast<char>(static_cast<int>(byte.number()));

    const Result<ProjectPtr> loaded = loadProject(bytes);
    project_ = loaded.value();
    note(loaded);
    for (const Json& target : script_["targets"]) write(binding_.objects[std::string(target.key())], target);
    for (const Json& step : script_["calls"])
      if (project_ && (player_ || animator_ || &step == script_["calls"].begin())) call(step);
    return "[" + seen_ + "]";
  }

 private:
  void see(const std::string& json) { seen_.append(seen_.empty() ? "" : ",").append(json); }

  bool note(const Result<>& result) {
    if (!result) see(object({{"error", jsonString(result.error().message())}}));
    return bool(result);
  }

  void write(PlainObject& target, const Json& fields) {
    for (const Json& field : fields) {
      const Text text = field.isText() ? Text(field.text()) : std::nullopt;
      if (field.key() != "children")
        target.pose.set(propertyOf(field.key(), project_ ? project_->version : 2),
                        {field.number(field.boolean()), text});
    }
    if (fields["children"]) target.children.emplace();
    for (const Json& child : fields["children"]) write(*target.children->emplace_back(&unnamed_.emplace_back()), child);
  }

  std::string dump(const PlainObject& target) {
    std::vector<std::string> inside;
    for (const PlainObject* child : target.children.value_or(std::vector<PlainObject*>()))
      inside.push_back(dump(*child));
    for (const TextUnit unit : {LINES, WORDS, LETTERS})
      for (size_t index = 0; index < target.partCounts[unit]; index++)
        inside.push_back(dump(*target.parts[unit][index]));
    return "[" + compact(target.pose) + "," + json_text::list(inside) + "]";
  }

  void onEvent(const Event& event) {
    if (isCounting_) return;
    const std::string sound =
        object({{"asset", jsonString(event.asset.value_or(""))}, {"volume", number(event.volume)}});
    see(object({{"event", jsonString(event.event)},
                {"target", jsonString(event.target)},
                {"time", number(event.time)},
                {"data", event.asset  ? sound
                         : event.data ? event.data.stringify()
                                      : ""},
                {"index", event.index ? number(*event.index) : ""},
                {"layer", json_text::name(event.layer)},
                {"clip", json_text::name(event.clip)}}));
    if (reactions_ < script_["reactions"].size()) call(script_["reactions"].at(reactions_++));
  }

  void onSwitch(const Switch& change) {
    if (isCounting_) return;
    constexpr std::string_view CAUSES[] = {"start", "signal", "next", "play", "queue", "clear"};
    using json_text::name;
    see(object({{"time", number(change.time)},
                {"layer", name(change.layer)},
                {"state", name(change.state)},
                {"clip", name(change.clip)},
                {"fromState", name(change.fromState)},
                {"fromClip", name(change.fromClip)},
                {"mix", number(change.mix)},
                {"cause", name(CAUSES[static_cast<int>(change.cause)])},
                {"signal", name(change.signal)}}));
  }

  Completion completion() {
    completions_.emplace_back("null");
    return [this, index = completions_.size() - 1](bool isReached) { completions_[index] = boolean(isReached); };
  }

  template <class Options>
  Options optionsOf(const Json& given) {
    Options options;
    options.binding = &binding_;
    options.params = Params(given["params"]);
    options.seed = given["seed"].number();
    options.language = given["language"].text();
    options.strings = stringsOf(given["strings"]);
    if (given["screen"]) options.screen = screenOf(given["screen"]);
    if (!given["isDeaf"]) options.onEvent = [this](const Event& event) { onEvent(event); };
    return options;
  }

  void callPlayer(std::string_view name, const Json& first, const Json& second) {
    if (name == "seek") note(first.isText() ? player_->seek(first.text()) : player_->seek(first.number()));
    if (name == "update") note(player_->update(first.number()));
    if (name == "finish") note(player_->finish());
    if (name == "restart")
      note(player_->restart(first.isObject() ? std::optional(Params(first)) : std::nullopt, maybe(second)));
    if (name == "reached") {
      if (!note(player_->reached(first.text(), completion()))) completions_.pop_back();
    }
    if (name == "status")
      see(json_text::list({number(player_->time()), number(player_->duration()), boolean(player_->done())}));
  }

  void callAnimator(std::string_view name, const Json& first, const Json& second) {
    if (name == "play" || name == "queue") {
      const LayerOptions options = layerOptionsOf(second);
      const auto play =
          name == "play" ? animator_->play(first.text(), options) : animator_->queue(first.text(), options);
      if (note(play)) play.value()->finished(completion());
      if (play && second["marker"] && !note(play.value()->reached(second["marker"].text(), completion())))
        completions_.pop_back();
    }
    if (name == "clear") note(animator_->clear(first.text(), maybe(second)));
    if (name == "send") note(animator_->send(first.text()));
    if (name == "set") note(animator_->set(first.text(), ParamValue(second)));
    if (name == "state") {
      if (const auto state = animator_->state(first.text()); note(state)) see(jsonString(state.value()));
    }
    if (name == "status") see(json_text::list({number(animator_->time()), json_text::of(animator_->layers())}));
    if (name == "stop") animator_->stop();
    if (name == "revert") animator_->revert();
  }

  template <class Play>
  void callEither(Play& play, std::string_view name, const Json& first, const Json& second) {
    if (name == "step") note(play.step(first.number()));
    if (name == "resize") note(play.resize(screenOf(first)));
    if (name == "language") note(play.setLanguage(first.text(), stringsOf(second)));
    if (name == "pose") {
      if (const auto pose = play.pose(first.text()); note(pose)) see(compact(pose.value()));
    }
    if (name == "copies") {
      if (const auto copies = play.copies(first.text()); note(copies)) see(compact(copies.value()));
    }
    if (name == "text") {
      if (const auto text = play.text(first.text()); note(text)) see(jsonString(text.value()));
    }
    if (name == "allocations") {
      const size_t before = allocations;
      isCounting_ = true;
      for (int frame = 0; frame < first.number(); frame++) {
        play.step(1. / 60);
        play.copyBatches();
      }
      isCounting_ = false;
      see(number(static_cast<double>(allocations - before)));
    }
  }

  void create(std::string_view name, const Json& given) {
    if (name == "player") {
      auto options = optionsOf<PlayerOptions>(given);
      options.clip = given["clip"].text();
      options.loop = layerOptionsOf(given).loop;
      const auto created = createPlayer(project_, options);
      if (note(created)) player_ = created.value();
      return;
    }
    auto options = optionsOf<AnimatorOptions>(given);
    if (!given["isDeaf"]) options.onSwitch = [this](const Switch& change) { onSwitch(change); };
    if (animator_) {
      options.resume = animator_->save();
      animator_->revert();
    }
    const auto created = createAnimator(project_, options);
    if (note(created)) animator_ = created.value();
  }

  void call(const Json& step) {
    const std::string_view name = step.at(0).text();
    const Json& first = step.at(1);
    const Json& second = step.at(2);
    if (name == "player" || name == "animator") return create(name, first);
    if (name == "write") return write(binding_.objects.find(first.text())->second, second);
    if (name == "target") return see(dump(binding_.objects.find(first.text())->second));
    if (name == "completions") return see(json_text::list(completions_));
    if (name == "drop") {
      player_.reset();
      animator_.reset();
    } else if (player_) {
      callEither(*player_, name, first, second);
      if (player_) callPlayer(name, first, second);
    } else if (animator_) {
      callEither(*animator_, name, first, second);
      if (animator_) callAnimator(name, first, second);
    }
  }

  const Json& script_;
  ProjectPtr project_;
  CheckedBinding binding_;
  std::deque<PlainObject> unnamed_;
  PlayerPtr player_;
  AnimatorPtr animator_;
  size_t reactions_ = 0;
  /// Noting an event would allocate.
  bool isCounting_ = false;
  std::vector<std::string> completions_;
  std::string seen_;
};

}  // namespace

int main() {
  __sanitizer_install_malloc_and_free_hooks([](const volatile void*, size_t) { allocations++; },
                                            [](const volatile void*) {});
  std::ios::sync_with_stdio(false);
  for (std::string line; std::getline(std::cin, line);) {
    const auto script = parseJson(line);
    if (!script) {
      std::cerr << script.error().message() << '\n';
      return 1;
    }
    std::cout << Script(*script.value()->root).run() << '\0' << std::flush;
  }
}
