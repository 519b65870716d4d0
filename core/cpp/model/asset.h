// What an item of a project's `assets` is.
#pragma once

#include "json.h"
#include "suggest.h"

namespace actionline {

bool isSound(const Json& asset);
bool isFont(const Json& asset);
/// An image without `frames` has one, named as it is.
Names frameNamesOf(const Json& asset);

}  // namespace actionline
