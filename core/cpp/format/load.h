#pragma once

#include "../model/project.h"

namespace actionline {

/// Reads and validates the bytes of a project or an export, with its looks and assets. An error names the JSON path
/// and the cause.
Result<ProjectPtr> loadProject(std::string_view bytes);

/// The same, as the editor and the command line do it: embedded art does not count toward the limit on a file's size.
Result<ProjectPtr> openProject(std::string_view bytes);

}  // namespace actionline
