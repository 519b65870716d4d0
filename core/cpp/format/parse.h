#pragma once

#include "../model/json.h"
#include "../model/result.h"

namespace actionline {

/// Parses a file's bytes: UTF-8, or UTF-16 as Windows tools may save it.
Result<std::shared_ptr<const JsonDocument>> parseJson(std::string_view bytes);

}  // namespace actionline
