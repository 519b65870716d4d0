#include "cache.h"

#include <algorithm>

namespace actionline {
namespace {

constexpr size_t FORMS_KEPT = 8;

bool hasSameChildren(const CompiledClip& clip, Cast& cast) {
  const auto isSame = [](const Actor* a, const Actor* b) { return a->id == b->id && a->node == b->node; };
  for (const Family& family : clip.families) {
    const std::vector<const Actor*>& found = cast.childrenOf(*family.parent);
    if (!std::equal(found.begin(), found.end(), family.children.begin(), family.children.end(), isSame)) return false;
  }
  return true;
}

}  // namespace

std::vector<CompiledClipPtr> ClipCache::formsOf(const Clip& source) {
  const std::lock_guard<std::mutex> lock(mutex_);
  return forms_[&source];
}

Result<Prepared> ClipCache::prepare(const Clip& source, Cast& cast, const CompileOptions& options) {
  for (const CompiledClipPtr& clip : formsOf(source)) {
    cast.forget();
    if (!hasSameChildren(*clip, cast)) continue;
    const auto numbers = fillIn(clip, options);
    if (!numbers) return numbers.error();
    if (numbers.value()) return Prepared{clip, numbers.value()};
  }
  cast.forget();
  const Result<CompiledClipPtr> compiled = compileClip(source, cast, options);
  if (!compiled) return compiled.error();
  const CompiledClipPtr& clip = compiled.value();
  cast.restParts();
  if (clip->splitsTexts) return Prepared{clip, {clip, &clip->numbers}};

  const std::lock_guard<std::mutex> lock(mutex_);
  std::vector<CompiledClipPtr>& forms = forms_[&source];
  forms.insert(forms.begin(), clip);
  forms.resize(std::min(forms.size(), FORMS_KEPT));
  return Prepared{clip, {clip, &clip->numbers}};
}

}  // namespace actionline
