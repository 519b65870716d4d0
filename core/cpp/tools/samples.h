#pragma once

#include "source.h"

namespace actionline::sample {

struct Sample {
  double time = 0;
  /// Of an animator.
  std::optional<std::vector<LayerStatus>> layers;
  /// By id.
  std::vector<std::pair<std::string, Pose>> poses;
  /// By the id of the node that emitted them.
  std::vector<std::pair<std::string, std::vector<CopyPose>>> copies;
  /// What the text nodes say, where that is not what is typed.
  std::vector<std::pair<std::string, std::string>> texts;
};

/// In the order of `times`. With no `ids`, of every node.
Result<std::vector<Sample>> samplesOf(const Project& project, Source& source, const std::vector<double>& times,
                                      std::vector<std::string> ids);

std::string asJson(const std::vector<Sample>& samples);
std::string asLines(const std::vector<Sample>& samples);

/// A name from a file must not be able to send codes to the terminal, or to forge a line.
std::string printable(std::string_view line);

}  // namespace actionline::sample
