#pragma once

#include "game_objects.h"

namespace actionline {

/// The children that a Stagger ran over.
struct Family {
  const Actor* parent;
  std::vector<const Actor*> children;
};

using ChildObjects = std::map<Object, std::vector<Object>>;

/// Finds the actors of one play.
class Cast {
 public:
  /// `game` and `speaker` may be null.
  Cast(const Project& project, GameObjects* game, const Wording* speaker = nullptr)
      : project_(project), game_(game), wording_(speaker) {}

  Object objectOf(const Actor& actor) const;
  /// The children that the game's object has now, or else those in the file.
  const std::vector<const Actor*>& childrenOf(const Actor& parent);

  const Wording& wording();
  /// What decides an actor's text when the clip starts.
  Text textAtStart(const Actor& actor) const;
  std::optional<double> numberAtStart(const Actor& actor, std::string_view name) const;
  /// An actor for each part of a text.
  std::vector<const Actor*> partsOf(const Actor& parent, TextUnit unit,
                                    const std::shared_ptr<const std::u16string>& whole);
  bool hasSplitTexts() const { return !texts_.empty(); }
  /// Puts every part of the texts that it has split at rest.
  void restParts() const;

  /// Starts afresh, with no actor of another compiled clip.
  void forget();

  /// What `childrenOf` has answered, in the order in which it was asked.
  std::vector<Family> families() const;
  /// The same as objects, where the game has one for each.
  ChildObjects childObjects() const;
  /// The actors that are no nodes. What refers to them keeps a share of them.
  const std::vector<std::shared_ptr<const Actor>>& madeActors() const { return made_; }

  /// For planning a play again: the children that it began with, whatever the game has added or removed since.
  ChildObjects keptChildren;
  /// The text that a node starts a clip with, if that is not the one that its object has.
  std::function<Text(const SceneNode&)> startingText;

 private:
  std::vector<const Actor*> findChildren(const Actor& parent);

  const Project& project_;
  GameObjects* game_;
  const Wording* wording_;
  std::unique_ptr<Wording> plainWording_;
  std::map<const Actor*, SplitText> texts_;
  /// By the text and the unit.
  std::map<std::pair<const Actor*, TextUnit>, std::vector<Actor*>> parts_;
  std::map<const Actor*, std::vector<const Actor*>> children_;
  std::vector<const Actor*> parents_;
  std::vector<std::shared_ptr<const Actor>> made_;
  std::map<std::string, Object> unnamed_;
  std::map<Object, const Actor*> byObject_;
};

}  // namespace actionline
