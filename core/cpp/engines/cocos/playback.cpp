#include "playback.h"

#include <utility>

namespace actionline::cocos {

void Playback::stop() {
  isStopped_ = true;
  complete(false);
}

void Playback::finished(Completion completion) {
  if (isStopped_ || player_->done())
    completion(player_->done());
  else
    completions_.push_back(std::move(completion));
}

void Playback::complete(bool hasEnded) {
  for (const Completion& completion : std::exchange(completions_, {})) completion(hasEnded);
}

EventHandler handlerFor(std::shared_ptr<NodeBinding> binding, EventHandler onEvent) {
  return [binding = std::move(binding), onEvent = std::move(onEvent)](const Event& event) {
    binding->loaded->hear(event);
    if (!onEvent) return;
    Event told = event;
    told.object = event.object ? static_cast<BoundObject*>(event.object)->node : nullptr;
    onEvent(told);
  };
}

Result<PlayerPtr> playerFor(const std::shared_ptr<NodeBinding>& binding, std::string_view clip, PlayOptions options,
                            const std::optional<Screen>& screen) {
  PlayerOptions all;
  all.clip = clip;
  all.binding = binding.get();
  all.params = std::move(options.params);
  all.seed = options.seed;
  all.screen = screen;
  all.loop = options.loop;
  all.onEvent = handlerFor(binding, std::move(options.onEvent));
  return binding->loaded->warnings->noting(createPlayer(binding->project, std::move(all)));
}

}  // namespace actionline::cocos
