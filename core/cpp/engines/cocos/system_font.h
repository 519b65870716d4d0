#pragma once

#include "outline_font.h"
#include "warnings.h"

namespace actionline::cocos {

/// A font of the system's, as a Label draws it. It is the last resort, so it warns when it first draws, unless
/// `warnings` is null.
FontPtr systemFont(std::string name, std::shared_ptr<Warnings> warnings);

}  // namespace actionline::cocos
