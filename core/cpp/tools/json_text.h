// Results as JSON, with the fields and the layout that the TypeScript runtime's have.
#pragma once

#include <actionline/actionline.h>

namespace actionline::json_text {

/// Each is finished JSON, which may have several lines.
using Members = std::vector<std::pair<std::string, std::string>>;

/// Indented by two spaces. A member with no text is left out.
std::string object(const Members& members);
std::string list(const std::vector<std::string>& items);
/// Null for a number that is not finite.
std::string number(double value);
std::string boolean(bool value);
/// No text for an empty name.
std::string name(std::string_view text);

std::string of(const Pose::Entry& entry);
std::string of(const Pose& pose);
std::string of(const std::vector<CopyPose>& copies);
std::string of(const Params& params);
std::string of(const std::vector<LayerStatus>& layers);

}  // namespace actionline::json_text
