// cocos2d-x 4 or Axmol 2, whichever the game has, as `cc`.
#pragma once

#if __has_include("axmol.h")
#include "axmol.h"
#include "base/RefPtr.h"
#define ACTIONLINE_AXMOL 1
#else
#include "base/CCRefPtr.h"
#include "cocos2d.h"
#define ACTIONLINE_AXMOL 0
#endif

namespace actionline::cocos {

#if ACTIONLINE_AXMOL
namespace cc = ::ax;
using Counted = ::ax::Object;
#else
namespace cc = ::cocos2d;
using Counted = ::cocos2d::Ref;
#endif

/// Keeps one of the engine's objects.
template <class Kept>
using Retained = cc::RefPtr<Kept>;

/// Takes over the reference that `new` gives.
template <class Kept>
Retained<Kept> adopted(Kept* made) {
  Retained<Kept> kept(made);
  if (made) made->release();
  return kept;
}

}  // namespace actionline::cocos
