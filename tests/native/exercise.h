#pragma once

#include <actionline/actionline.h>

/// Loads any bytes, and plays what loads. Errors are fine: the sanitizers are the check.
inline void exercise(std::string_view bytes) {
  using namespace actionline;
  const ProjectPtr project = loadProject(bytes).value();
  if (!project) return;
  PlainBinding binding;
  for (const SceneNode& node : project->nodes)
    if (node.index % 2) binding.objects[std::string(node.id)];
  const auto onEvent = [](const Event& event) { event.data.stringify(); };
  const auto look = [&](auto& play) {
    play.copyBatches();
    for (size_t index = 0; index < project->nodes.size() && index < 4; index++) play.text(project->nodes[index].id);
  };

  for (size_t index = 0; index < project->clips.size() && index < 2; index++) {
    PlayerOptions options;
    options.clip = project->clips[index].name;
    options.binding = &binding;
    options.onEvent = onEvent;
    const PlayerPtr player = createPlayer(project, options).value();
    if (!player) continue;
    for (const double dt : {0.0, 0.016, 0.016, 0.3, 1.0}) player->step(dt);
    look(*player);
    player->resize({390, 844, {40, 0, 30, 0}});
    for (const double time : {50.0, 0.5}) player->seek(time);
    player->restart({}, 7);
  }

  AnimatorOptions options;
  options.binding = &binding;
  options.onEvent = onEvent;
  const AnimatorPtr animator = createAnimator(project, options).value();
  if (!animator) return;
  LayerOptions how;
  for (size_t index = 0; index < 3; index++) {
    const Names& signals = project->inputs.signals.list();
    if (index < signals.size()) animator->send(signals[index]);
    if (index < project->clips.size()) animator->play(project->clips[index].name, how);
    how.from = StartPose::Current;
    how.additive = index;
    animator->step(0.05 + 0.2 * static_cast<double>(index));
    look(*animator);
  }
  animator->resize({1000, 400});
  animator->revert();
}
