// All that a cocos2d-x 4 or Axmol 2 game needs. docs/cocos2d-x.md describes it.
#pragma once

#include "../../engines/cocos/bind.h"
#include "../../engines/cocos/built_scene.h"
#include "../../engines/cocos/clip_action.h"
#include "actionline.h"
