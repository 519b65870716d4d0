#pragma once

#include "sampler.h"

namespace actionline {

/// An Emit's child, planned for one copy.
struct CopyPlan {
  Plan plan;
  Strings strings;
  std::vector<Signal> signals;
  std::vector<std::shared_ptr<const Actor>> madeActors;
  /// They turn a typical copy into any other. Those of a copy that was planned by itself are all fixed.
  std::shared_ptr<Formulas> formulas;
  /// The age at which a RemoveSelf ends it.
  Cell removal = 0;
};

/// What an Emit makes.
class Emission {
 public:
  /// Plans the Emit, and leaves a fault in the scope's world if it is not sound.
  static void shape(Plan& plan, const Resolved& action, const Scope& scope);

  /// Keeps what it needs of the scope, to plan copies during play.
  Emission(const Json& emit, const Scope& scope);

  /// `of` is the Emit's count.
  Result<std::shared_ptr<CopyPlan>> planCopy(const CopySeed& seed, double of) const;
  const Actor& original() const { return *actors[0]; }

  const Json& action;
  /// The template and all inside it, in the file's order, and the numbers of the game's own that a copy drives.
  std::vector<const Actor*> actors;
  std::map<std::string_view, size_t> actorsById;
  NameSet customs;
  /// Each property that a copy drives on one of its actors.
  std::set<std::pair<const Actor*, std::string_view>> channels;
  /// How many times its actions drive one of those.
  size_t motions = 0;
  /// Its child holds a CallFunc or a Sound; and an Emit.
  bool hasSignals = false;
  bool nests = false;
  /// How long the copies of those inside can outlive a copy.
  double lingers = 0;
  bool isWorld = true;
  /// Endless for a stream.
  double count = 0;
  /// In seconds, after every Speed.
  double each = 0;
  /// The draw from which those of its copies come.
  uint32_t key = 0;
  /// That of the copy which the Emit is in, or 0.
  uint32_t salt = 0;
  /// The most that it has alive, as the limit on copies counts them.
  double living = 0;
  /// A typical copy.
  std::shared_ptr<CopyPlan> sample;
  /// The sample's formulas give every copy's life.
  bool isExact = true;
  /// Its copies differ only in numbers. Otherwise each must be planned by itself.
  bool isRegular = true;

 private:
  std::shared_ptr<CopyPlan> planChild(Sampler& sampler, StaggerItem item, World& world, const CopyNote* clipNote) const;
  std::shared_ptr<CopyPlan> planOne(const CopySeed& seed, double of, Faults& faults, size_t& expanded) const;
  void addTiming(CopyPlan& copy, Sampler& sampler) const;
  void addTree(const Actor& actor);
  void survey(const Plan& plan, const Plan& parent, Faults& faults);
  void planSample(const Plan& emit, const Scope& scope);
  double measure(World& outer) const;

  Layout layout_;
  size_t depth_;
  Params params_;
  Params clipParams_;
  /// Its pointers to what lasts only while a track is planned are set for each copy.
  Scope scope_;
  /// How many copies those inside it may have alive.
  double inside_ = 0;
};

}  // namespace actionline
