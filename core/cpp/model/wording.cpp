#include "wording.h"

#include <algorithm>

#include "fault.h"
#include "language.h"
#include "runs.h"
#include "text.h"

namespace actionline {
namespace {

/// `{score}` or `{score:2}`: a name, and how many decimals to show.
struct Placeholder {
  size_t length;
  std::string_view name;
  std::optional<int> decimals;
};

/// `text` begins with a brace.
std::optional<Placeholder> placeholderAt(std::string_view text) {
  const size_t end = text.find_first_of("{}:", 1);
  if (end == text.npos || end == 1) return std::nullopt;
  const std::string_view name = text.substr(1, end - 1);
  const std::u16string units = toUtf16(name);
  if (std::any_of(units.begin(), units.end(), isSpace)) return std::nullopt;
  if (text[end] == '}') return Placeholder{end + 1, name, std::nullopt};
  const std::string_view rest = text.substr(end, 3);
  if (rest.size() < 3 || rest[0] != ':' || rest[1] < '0' || rest[1] > '9' || rest[2] != '}') return std::nullopt;
  return Placeholder{end + 3, name, rest[1] - '0'};
}

}  // namespace

Result<> Wording::take(const TextOptions& options) {
  if (options.textCallbacks.lineStarts) callbacks.lineStarts = options.textCallbacks.lineStarts;
  if (options.textCallbacks.wordStarts) callbacks.wordStarts = options.textCallbacks.wordStarts;
  if (options.textCallbacks.formatNumber) callbacks.formatNumber = options.textCallbacks.formatNumber;
  return options.language.empty() && options.strings.empty() ? Result<>()
                                                             : setLanguage(options.language, options.strings);
}

Result<> Wording::setLanguage(std::string_view tag, StringTable strings) {
  std::string language(tag);
  // Android and Java spell a tag "pt_BR".
  std::replace(language.begin(), language.end(), '_', '-');
  if (!tag.empty() && !isLanguageTag(language)) return refusal("language " + mustBe(A_LANGUAGE, tag));
  language_ = std::move(language);
  strings_ = std::move(strings);
  revision_++;
  return {};
}

void Wording::give(const Params& params, const std::map<const SceneNode*, std::shared_ptr<const Params>>& byNode) {
  revision_++;
  for (const auto& [node, seen] : byNode) byNode_[node] = {seen, revision_};
  for (const Param& param : params) latest_.set(param.name, param.value);
}

void Wording::set(std::string_view name, const ParamValue& value) {
  latest_.set(name, value);
  named_.set(name, value);
  turns_.set(name, ++revision_);
}

void Wording::reset() {
  revision_++;
  byNode_.clear();
  latest_ = named_;
}

std::string_view Wording::lookUp(std::string_view text) const {
  const auto own = strings_.find(text);
  std::string_view found = own == strings_.end() ? std::string_view() : own->second;
  for (std::string_view tag = language_; !tag.empty() && found.empty(); tag = widerLanguage(tag))
    for (const Json& table : (*project_)["translations"])
      if (lowerCase(table.key()) == lowerCase(tag)) found = table[text].text();
  return found;
}

/// Of the clips that have the parameter, the last to start on the node or above it gives it.
const ParamValue* Wording::paramOf(const SceneNode* node, std::string_view name) const {
  const ParamValue* value = latest_.find(name);
  for (auto clip = project_->clips.begin(); !value && clip != project_->clips.end(); ++clip)
    value = clip->params.find(name);
  size_t latest = turns_.find(name) ? static_cast<size_t>(turns_.find(name)->number) : 0;
  for (; node; node = node->parent) {
    const auto given = byNode_.find(node);
    if (given == byNode_.end() || given->second.turn <= latest || !given->second.params->find(name)) continue;
    value = given->second.params->find(name);
    latest = given->second.turn;
  }
  return value;
}

/// One that a Tween has yet to drive is 0.
std::optional<double> Wording::drivenNumber(const SceneNode* node, std::string_view name,
                                            const ReadNumber& read) const {
  if (const std::optional<double> number = read(name); number || !node) return number;
  if (const Json& saved = node->fields->written(name); saved.isNumber()) return saved.number();
  if (!tweened_) {
    tweened_.emplace();
    eachRun(*project_, [this](const Json& action, const SceneNode& target) {
      if (action["type"].text() == "Tween") tweened_->emplace(&target, action["property"].text());
    });
  }
  return tweened_->count({node, name}) ? std::optional(0.0) : std::nullopt;
}

std::string Wording::formatted(double value, std::optional<int> decimals) const {
  return callbacks.formatNumber ? callbacks.formatNumber(value, decimals, locale())
                                : formatNumber(value, decimals, locale());
}

std::string Wording::textOf(const SceneNode* node, const Text& shown, const ReadNumber& read,
                            const Params& params) const {
  std::string_view text = shown ? *shown : node ? (*node)["text"].text() : std::string_view();
  if (const std::string_view translated = lookUp(text); !translated.empty()) text = translated;
  std::string said;
  for (size_t brace; (brace = text.find('{')) != text.npos;) {
    said += text.substr(0, brace);
    text.remove_prefix(brace);
    const std::optional<Placeholder> placeholder = placeholderAt(text);
    const std::string_view typed = text.substr(0, placeholder ? placeholder->length : 1);
    text.remove_prefix(typed.size());
    if (!placeholder) {
      said += typed;
      continue;
    }
    const auto& [length, name, decimals] = *placeholder;
    const std::optional<double> driven = drivenNumber(node, name, read);
    const ParamValue* param = driven ? nullptr : params.find(name) ? params.find(name) : paramOf(node, name);
    if (param)
      said += param->isText ? param->text : formatted(param->number, decimals);
    else if (driven || decimals || project_->version < 2)
      // With decimals it is a number, which the game has yet to set. In version 1 every placeholder is.
      said += formatted(driven.value_or(0), decimals.value_or(0));
    else
      said += typed;
  }
  return said.append(text);
}

std::vector<TextRange> Wording::split(std::u16string_view text, TextUnit unit, const SceneNode* node) const {
  if (unit == LINES)
    return linesOf(text, node && callbacks.lineStarts ? callbacks.lineStarts(text, *node) : std::vector<size_t>());
  const bool hasDictionary = callbacks.wordStarts && needsDictionary(text);
  const std::vector<size_t> starts = hasDictionary ? callbacks.wordStarts(text) : std::vector<size_t>();
  const std::vector<TextRange> words = wordsOf(text, hasDictionary ? &starts : nullptr);
  return unit == WORDS ? words : lettersOf(text, words);
}

}  // namespace actionline
