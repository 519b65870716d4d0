#include "load.h"

#include "../compile/cache.h"
#include "../model/language.h"
#include "../model/limits.h"
#include "check_machines.h"
#include "check_scene.h"
#include "parse.h"

namespace actionline {
namespace document_rules {
namespace {

using namespace field;

bool checkNodes(Checker& checker, const Json& nodes);

bool checkFrameName(Checker& checker, const Json& frame) {
  return checker.expect(frame.isText() || frame.isNull(), "a frame's name or null", frame);
}

constexpr Field SIGNALS[] = {
    text("over").optional(), text("out").optional(),   text("down").optional(),
    text("up").optional(),   text("click").optional(),
};

constexpr std::string_view PIN_X[] = {"left", "center", "right", "stretch"};
constexpr std::string_view PIN_Y[] = {"bottom", "center", "top", "stretch"};
constexpr Field PIN[] = {choice("x", PIN_X).optional(), choice("y", PIN_Y).optional(), boolean("safe").optional()};

/// What the player reads of a node.
constexpr Field NODE[] = {
    text("id"),
    number("x").optional(),
    number("y").optional(),
    number("rotation").optional(),
    number("scaleX").optional(),
    number("scaleY").optional(),
    number("skewX").optional(),
    number("skewY").optional(),
    level("opacity").optional(),
    level("r").optional(),
    level("g").optional(),
    level("b").optional(),
    boolean("visible").optional(),
    boolean("flipX").optional(),
    boolean("flipY").optional(),
    number("drawOrder").inVersion2(),
    share("flash").inVersion2(),
    share("saturation").inVersion2(),
    custom("frame", checkFrameName).optional(),
    record("pin", PIN).inVersion2(),
    record("signals", SIGNALS).inVersion2(),
    custom("children", checkNodes).optional(),
};

bool checkNodes(Checker& checker, const Json& nodes) {
  return checker.enter(*nodes.parent()) && checker.checkNamed(nodes, NODE, "id", checker.nodeIds) && checker.leave();
}

constexpr Field TRACK[] = {of("target", FieldKind::Node), of("action", FieldKind::Action)};

bool checkTrack(Checker& checker, const Json& track) {
  checker.isUnproven = false;
  if (!checker.checkRecord(track, TRACK)) return false;
  if (checker.isUnproven) checker.unproven.insert(&track["action"]);
  return true;
}

bool checkTracks(Checker& checker, const Json& tracks) { return checker.checkList(tracks, custom("", checkTrack)); }

bool checkStringTable(Checker& checker, const Json& strings) {
  if (!isLanguageTag(strings.key()))
    return checker.faults.fail(quote(strings.key()) + " is not " + std::string(A_LANGUAGE), strings);
  return checker.checkMap(strings,
                          [](Checker& inner, const Json& said) { return inner.expect(said.isText(), "text", said); });
}

bool checkTranslations(Checker& checker, const Json& tables) { return checker.checkMap(tables, checkStringTable); }

constexpr Field MARKER[] = {text("name"), size("time")};
constexpr Field CLIP[] = {
    text("name"),
    boolean("loop").inVersion2(),
    of("params", FieldKind::Params).optional(),
    named("markers", MARKER).optional(),
    custom("tracks", checkTracks),
};
constexpr Field STAGE[] = {number("width").positive(), number("height").positive()};
constexpr Field DOCUMENT[] = {
    record("stage", STAGE).optional(),
    custom("nodes", checkElsewhere).optional(),
    named("clips", CLIP),
    custom("machines", checkMachineFields).inVersion2(),
    custom("language", checkLanguage).inVersion2(),
    custom("translations", checkTranslations).inVersion2(),
};

bool checkDocument(Checker& checker, const Json& root) {
  // A Clip action may name a clip that comes later in the file.
  for (const Json& clip : root["clips"])
    if (clip["name"].isText()) checker.clipNames.add(clip["name"].text());
  // The nodes come before the rest, wherever they stand in the file, because tracks name them.
  return checker.expectField(bool(root["nodes"]), "a list", root, "nodes") && checkNodes(checker, root["nodes"]) &&
         checker.checkFields(root, DOCUMENT);
}

}  // namespace
}  // namespace document_rules

namespace {

bool checkHeader(const Json& root, Faults& faults) {
  if (!root.isObject()) return faults.fail("not an Actionline file: it " + mustBe("an object", root), root);
  if (root["format"].text() != "actionline")
    return faults.fail("not an Actionline file: it " + mustBe("\"actionline\"", root["format"]), root, "format");
  const double version = root["version"].number();
  if (version > FORMAT_VERSION)
    return faults.fail("version " + quote(version) + " is newer than this release reads; update Actionline", root,
                       "version");
  return Checker(FORMAT_VERSION, faults).expectField(version == 1 || version == 2, "1 or 2", root, "version");
}

void readNodes(Project& project, const Json& list, SceneNode* parent) {
  for (const Json& written : list) {
    SceneNode& node = project.nodes.emplace_back();
    node.id = written["id"].text();
    node.index = project.nodes.size() - 1;
    node.parent = parent;
    node.fields = &written;
    node.actor = {std::string(node.id), &node, parent ? &parent->actor : nullptr};
    project.nodesById.emplace(node.id, node.index);
    (parent ? parent->children : project.roots).push_back(&node);
    readNodes(project, written["children"], &node);
  }
}

void readClips(Project& project) {
  for (const Json& written : project["clips"]) {
    Clip clip{written["name"].text(), written["loop"].boolean(), Params(written["params"]), {}, {}};
    for (const Json& marker : written["markers"])
      clip.markers.push_back({marker["name"].text(), marker["time"].number()});
    for (const Json& track : written["tracks"])
      clip.tracks.push_back({project.findNode(track["target"].text()), &track["action"]});
    project.clipsByName.emplace(clip.name, project.clips.size());
    project.clips.push_back(std::move(clip));
  }
}

Result<ProjectPtr> readProject(std::string_view bytes) {
  const auto document = parseJson(bytes);
  if (!document) return document.error();
  const Json& root = *document.value()->root;
  Faults faults;
  if (!checkHeader(root, faults)) return faults.first();
  Checker checker(static_cast<int>(root["version"].number()), faults);
  if (!document_rules::checkDocument(checker, root)) return faults.first();

  const auto project = std::make_shared<Project>();
  project->document = document.value();
  project->cache = std::make_shared<ClipCache>();
  project->version = checker.version;
  if (const Json& stage = root["stage"]) project->stage = {stage["width"].number(), stage["height"].number()};
  readNodes(*project, root["nodes"], nullptr);
  readClips(*project);

  Cast cast(*project, nullptr);
  World world(Layout(*project), cast, faults, hashSeed(0));
  for (const Clip& clip : project->clips)
    for (const Track& track : clip.tracks)
      if (checker.unproven.count(track.action)) planTrack(world, track, clip.params);
  for (const Json& machine : root["machines"])
    if (!faults.any()) project->machines.push_back(readMachine(*project, machine, faults));
  project->tweened = checker.tweened.list();
  project->inputs = AnimatorInputs(project->clips, project->machines);

  if (faults.any() || !checkScene(*project, faults)) return faults.first();
  return ProjectPtr(project);
}

/// As JavaScript counts them: a character of four bytes is two.
size_t charactersIn(std::string_view bytes) {
  size_t count = 0;
  for (const char byte : bytes) count += static_cast<size_t>(((byte & 0xc0) != 0x80) + ((byte & 0xf8) == 0xf0));
  return count;
}

/// How many bytes of a file are in `data:` URIs.
size_t embeddedLength(std::string_view bytes) {
  size_t length = 0;
  for (size_t start = 0, end = 0; (start = bytes.find("\"data:", end)) != bytes.npos; length += end++ - start)
    if ((end = bytes.find('"', start + 1)) == bytes.npos) break;
  return length;
}

}  // namespace

Result<ProjectPtr> loadProject(std::string_view bytes) {
  if (bytes.size() > limits::FILE_CHARACTERS && charactersIn(bytes) > limits::FILE_CHARACTERS)
    return Error{"$", "the file is " + pastLimit(limits::FILE_CHARACTERS, "characters")};
  return readProject(bytes);
}

Result<ProjectPtr> openProject(std::string_view bytes) {
  if (bytes.size() > limits::FILE_CHARACTERS && charactersIn(bytes) > limits::FILE_CHARACTERS + embeddedLength(bytes))
    return Error{"$", "the file is " + pastLimit(limits::FILE_CHARACTERS / 1'000'000, "MB") + ", apart from its art"};
  return readProject(bytes);
}

}  // namespace actionline
