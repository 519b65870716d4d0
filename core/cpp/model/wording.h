#pragma once

#include <functional>

#include "project.h"

namespace actionline {

/// Translations into one language, by the text as it is typed in the file.
using StringTable = std::map<std::string, std::string, std::less<>>;

/// What a game may know better about texts. Offsets count UTF-16 units.
struct TextCallbacks {
  /// For a game that wraps text: where its lines begin, for a Stagger over lines.
  std::function<std::vector<size_t>(std::u16string_view text, const SceneNode& node)> lineStarts;
  /// Where words begin, in order, in a text of Chinese, Japanese, Thai, Lao, Khmer or Burmese. Without it, each
  /// Chinese or Japanese sign is a word, and the others break only at spaces.
  std::function<std::vector<size_t>(std::u16string_view text)> wordStarts;
  /// In place of the runtime's own table of separators. Without `decimals`, a number has as many as it needs.
  std::function<std::string(double value, std::optional<int> decimals, std::string_view language)> formatNumber;
};

struct TextOptions {
  /// A tag, such as "de" or "pt-BR". It chooses among the file's translations, and sets how numbers are written.
  std::string language;
  /// Translations of the game's own. They come before the file's.
  StringTable strings;
  TextCallbacks textCallbacks;

  bool saysAnything() const {
    return !language.empty() || !strings.empty() || textCallbacks.lineStarts || textCallbacks.wordStarts ||
           textCallbacks.formatNumber;
  }
};

/// What the nodes of a project say: their texts in one language, with the placeholders filled.
class Wording {
 public:
  /// A number of a node's pose or of its object, by name.
  using ReadNumber = std::function<std::optional<double>(std::string_view name)>;

  /// The project must outlive it.
  explicit Wording(const Project& project) : project_(&project) {}

  /// Takes those of the options that are given.
  Result<> take(const TextOptions& options);
  /// An empty tag stands for the language that the texts are typed in.
  Result<> setLanguage(std::string_view tag, StringTable strings = {});
  const Project& project() const { return *project_; }
  const std::string& language() const { return language_; }
  /// The language that it shows: the one that was chosen, or else the file's own.
  std::string_view locale() const { return language_.empty() ? project()["language"].text() : language_; }
  /// It goes up whenever any text may have changed.
  size_t revision() const { return revision_; }

  /// A clip starts. `byNode` has the parameters that each of its nodes sees, which a Clip action may change.
  void give(const Params& params, const std::map<const SceneNode*, std::shared_ptr<const Params>>& byNode);
  /// Sets a parameter for every node.
  void set(std::string_view name, const ParamValue& value);
  /// Forgets the clips' parameters. The language stays, and so does what was set by name.
  void reset();

  /// The game's translation, else the file's: that for "de-AT", or else that for "de". Empty if there is none.
  std::string_view lookUp(std::string_view text) const;
  /// `shown` is the text that a SetText or the game has given the node, which may be null. `params` come before those
  /// that it was given.
  std::string textOf(const SceneNode* node, const Text& shown, const ReadNumber& read, const Params& params = {}) const;
  /// A text's parts in reading order. None is blank.
  std::vector<TextRange> split(std::u16string_view text, TextUnit unit, const SceneNode* node) const;

  TextCallbacks callbacks;

 private:
  struct Given {
    std::shared_ptr<const Params> params;
    /// Higher for those given later.
    size_t turn;
  };

  const ParamValue* paramOf(const SceneNode* node, std::string_view name) const;
  std::optional<double> drivenNumber(const SceneNode* node, std::string_view name, const ReadNumber& read) const;
  std::string formatted(double value, std::optional<int> decimals) const;

  const Project* project_;
  std::string language_;
  StringTable strings_;
  size_t revision_ = 0;
  std::map<const SceneNode*, Given> byNode_;
  /// The last value that each parameter was given anywhere.
  Params latest_;
  /// Those that the game has set by name, and the turn of each.
  Params named_;
  Params turns_;
  /// The Tweens' properties, by node. They are found when they are first needed.
  mutable std::optional<std::set<std::pair<const SceneNode*, std::string_view>>> tweened_;
};

}  // namespace actionline
