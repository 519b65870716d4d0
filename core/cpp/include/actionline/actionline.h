// All that a game needs of the runtime. docs/cpp.md describes it.
#pragma once

#include "../../format/load.h"
#include "../../play/animator/animator.h"
#include "../../play/player.h"
