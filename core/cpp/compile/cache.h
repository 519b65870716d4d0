#pragma once

#include <mutex>

#include "compile.h"

namespace actionline {

/// All that a play needs of the compiler.
struct Prepared {
  CompiledClipPtr clip;
  std::shared_ptr<const Numbers> numbers;
};

/// The compiled forms of a project's clips. A clip has several if parameters change its timing, or a Stagger meets
/// other children.
class ClipCache {
 public:
  /// Finds the compiled clip that a play can share with earlier ones, or compiles it. Afterwards `cast` knows the
  /// objects of its actors.
  Result<Prepared> prepare(const Clip& source, Cast& cast, const CompileOptions& options);

 private:
  std::vector<CompiledClipPtr> formsOf(const Clip& source);

  std::mutex mutex_;
  /// The newest first.
  std::map<const Clip*, std::vector<CompiledClipPtr>> forms_;
};

}  // namespace actionline
