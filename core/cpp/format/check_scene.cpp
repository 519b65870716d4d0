#include "check_scene.h"

#include "../model/asset.h"
#include "look_fields.h"

namespace actionline {

bool checkLooks(Checker& checker, const Json& nodes) { return checker.check(nodes, field::records("", looks::NODE)); }

bool checkScene(const Project& project, Faults& faults) {
  Checker checker(project.version, faults);
  if (!checker.checkFields(*project.document->root, looks::SCENE) || !checkMasks(project, faults)) return false;
  NameSet names;
  for (const Json& asset : project["assets"])
    for (const std::string_view name : frameNamesOf(asset))
      if (!names.add(name)) return faults.fail("duplicate frame name " + quote(name), asset);
  return true;
}

}  // namespace actionline
