#pragma once

#include <set>

#include "../actions/fields.h"
#include "../model/fault.h"
#include "../model/suggest.h"

namespace actionline {

/// Checks the parts of one file against their rules. Each check returns false once it has left a fault.
class Checker {
 public:
  Checker(int fileVersion, Faults& found) : version(fileVersion), faults(found) {}

  bool check(const Json& value, const Field& rule);
  /// Checks the known fields, and that the others can be saved again. `more` are further known ones.
  bool checkFields(const Json& record, Fields rules, Fields more = {});
  bool checkRecord(const Json& value, Fields rules);
  /// `length` is for a fixed count of numbers, and `places` has a rule for each of them.
  bool checkList(const Json& value, const Field& item, size_t length = 0, Fields places = {});
  /// A list of records whose `nameKey` must differ, also from those in `taken`.
  bool checkNamed(const Json& value, Fields rules, std::string_view nameKey, NameSet& taken);
  bool checkMap(const Json& value, Field::Check each);
  bool checkNumber(const Json& value, const Field& rule);
  bool checkAction(const Json& action);
  bool checkCondition(const Json& condition);
  /// Refuses a value that is not among the names that are `known`.
  bool refuseName(const Json& value, std::string_view what, const Names& known);

  bool expect(bool holds, std::string_view what, const Json& value);
  /// The same for a field, which may be missing. `rules` and `more` name the owner's other fields, which cannot be
  /// misspellings of this one.
  bool expectField(bool holds, std::string_view what, const Json& owner, std::string_view key, Fields rules = {},
                   Fields more = {});
  /// Call on the way into something that nests, and `leave` on the way out.
  bool enter(const Json& owner);
  bool leave();

  const int version;
  Faults& faults;
  NameSet nodeIds;
  NameSet clipNames;
  /// The properties that Tweens drive.
  NameSet tweened;
  /// Inside an action, where a number may be a parameter, a random range or a built-in value.
  bool isInAction = false;
  /// It has met something that only planning can tell to be sound: parameters, cycles, endless actions, versions.
  bool isUnproven = false;
  /// The actions of the tracks of which that is so.
  std::set<const Json*> unproven;

 private:
  bool count(const Json& part);
  bool openList(const Json& value, size_t length = 0);
  bool checkJson(const Json& value);
  bool checkName(const Json& value, std::string_view what, const NameSet& known);
  bool checkTargets(const Json& value);

  size_t parts_ = 0;
  size_t depth_ = 0;
};

/// A parameter's value that is not worked out from others.
bool checkParamValue(Checker& checker, const Json& value);
/// One that may be.
bool checkArgument(Checker& checker, const Json& value);
bool checkLabel(Checker& checker, const Json& value);
bool checkFrame(Checker& checker, const Json& value);
bool checkLanguage(Checker& checker, const Json& tag);
/// For a field that another pass checks.
inline bool checkElsewhere(Checker&, const Json&) { return true; }

}  // namespace actionline
