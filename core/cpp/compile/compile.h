#pragma once

#include "../model/span.h"
#include "compiled_clip.h"

namespace actionline {

using CompiledClipPtr = std::shared_ptr<const CompiledClip>;

struct CompileOptions {
  /// All of the clip's.
  const Params& params;
  /// Hashed.
  uint32_t seed;
  const Layout& layout;
};

class Lanes;
struct Lane;
using WriteLane = std::function<int(const Lane&)>;

/// Settles the lanes of some tracks, and gives each of their actors a row. `write` puts a lane into the table.
void compileLanes(CompiledClip& clip, Span<Plan> tracks, Lanes& lanes, const WriteLane& write);

/// Compiles a clip for one cast.
Result<CompiledClipPtr> compileClip(const Clip& source, Cast& cast, const CompileOptions& options);

/// A compiled clip's numbers for other parameters, another seed and another screen. Null if those change its timing or
/// what it drives, so that it must be compiled again.
Result<std::shared_ptr<const Numbers>> fillIn(const CompiledClipPtr& clip, const CompileOptions& options);

}  // namespace actionline
