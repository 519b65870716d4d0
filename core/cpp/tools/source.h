#pragma once

#include "flags.h"

namespace actionline::sample {

/// The path of an error that is the caller's doing, and not the file's.
constexpr std::string_view WRONG_CALL = "usage";

inline Error wrongCall(const Result<>& failed) { return {std::string(WRONG_CALL), failed.error().reason}; }

/// What is sampled: a player, or an animator with its inputs. Its time only goes forward.
class Source {
 public:
  static Result<std::shared_ptr<Source>> open(const ProjectPtr& project, const Flags& flags,
                                              const std::optional<Screen>& screen);

  Result<> reach(double time);
  /// Gives it the inputs that come after the last sample, which may be wrong too.
  Result<> finish();

  Result<Pose> pose(std::string_view id) { return player ? player->pose(id) : animator->pose(id); }
  Result<CopyBatches> copyBatches() { return player ? player->copyBatches() : animator->copyBatches(); }
  Result<std::string> text(std::string_view id) { return player ? player->text(id) : animator->text(id); }

  /// An object for each text node, in which a Stagger leaves the poses of its parts.
  PlainBinding texts;
  PlayerPtr player;
  AnimatorPtr animator;
  std::vector<std::string> warnings;

 private:
  Result<> startPlayer(const ProjectPtr& project, const Flags& flags, PlayerOptions options);
  Result<> startAnimator(const ProjectPtr& project, const Flags& flags, AnimatorOptions options);
  Result<> give(const TimedInput& input);

  /// In time order.
  std::vector<TimedInput> inputs_;
  size_t given_ = 0;
};

}  // namespace actionline::sample
