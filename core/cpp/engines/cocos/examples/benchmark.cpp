// Times one animation on real Nodes: as the engine's own actions, and as a clip. It opens no window, and draws nothing.
// actionline-benchmark [NODES] [ROUNDS] [CONTENDER]
#include <actionline/cocos.h>

#include <cstdio>
#include <ctime>

using namespace actionline::cocos;

namespace {

constexpr int LOOPS = 4;
/// Every node is still playing after these.
constexpr int FRAMES = 290;

/// One node's numbers, as in the workload of docs/performance.md. Times are in seconds.
struct Numbers {
  explicit Numbers(int index)
      : seed(static_cast<uint32_t>(index + 1) * 0x9e3779b1u), angle(std::array{360, -360, 720, -720}[index % 4]) {}

  double whole(double low, double high) {
    seed = (seed ^ (seed >> 15)) * 0x2c1b3c6du + 0x6d2b79f5u;
    return std::floor(low + (high - low) * (seed / 4294967296.0) + 0.5);
  }
  double around(double milliseconds) { return whole(milliseconds * 0.9, milliseconds * 1.1) / 1000; }

  uint32_t seed;
  double angle;
  double x = whole(0, 960), y = whole(0, 640), dx = whole(50, 150), dy = whole(-80, 80);
  double opacity = whole(64, 192), scale = whole(120, 180) / 100;
  double out = around(500), fade = around(250), grow = around(300), wait = around(100), back = around(500);
};

cc::Action* engineAction(const Numbers& n) {
  using namespace cc;
  const Vec2 way(n.dx, n.dy);
  auto* out = Spawn::create(EaseQuadraticActionOut::create(MoveBy::create(n.out, way)),
                            RotateBy::create(n.out, n.angle), FadeTo::create(n.fade, n.opacity), nullptr);
  auto* back = Spawn::create(EaseSineInOut::create(MoveBy::create(n.back, -way)), ScaleTo::create(n.back, 1),
                             FadeTo::create(n.back, 255), nullptr);
  return Repeat::create(Sequence::create(out, EaseBackOut::create(ScaleTo::create(n.grow, n.scale)),
                                         DelayTime::create(n.wait), back, nullptr),
                        LOOPS);
}

std::string trackOf(int index) {
  const Numbers n(index);
  char text[1024];
  std::snprintf(text, sizeof text,
                R"({"target":"n%d","action":{"type":"Repeat","times":%d,"child":{"type":"Sequence","children":[
{"type":"Spawn","children":[{"type":"MoveBy","duration":%g,"x":%g,"y":%g,"ease":"QuadOut"},
{"type":"RotateBy","duration":%g,"angle":%g},{"type":"FadeTo","duration":%g,"opacity":%g}]},
{"type":"ScaleTo","duration":%g,"x":%g,"y":%g,"ease":"BackOut"},{"type":"DelayTime","duration":%g},
{"type":"Spawn","children":[{"type":"MoveBy","duration":%g,"x":%g,"y":%g,"ease":"SineInOut"},
{"type":"ScaleTo","duration":%g,"x":1,"y":1},{"type":"FadeTo","duration":%g,"opacity":255}]}]}}})",
                index, LOOPS, n.out, n.dx, n.dy, n.out, n.angle, n.fade, n.opacity, n.grow, n.scale, n.scale, n.wait,
                n.back, -n.dx, -n.dy, n.back, n.back);
  return text;
}

/// With one clip for all nodes, or with one for each.
ExportPtr exportOf(int count, bool isOneClip) {
  std::string nodes;
  std::string clips = isOneClip ? R"({"name":"main","tracks":[)" : "";
  for (int index = 0; index < count; index++) {
    const std::string id = "\"n" + std::to_string(index) + "\"";
    const std::string comma = index ? "," : "";
    const Numbers n(index);
    nodes += comma + "{\"id\":" + id + ",\"x\":" + std::to_string(n.x) + ",\"y\":" + std::to_string(n.y) + "}";
    clips += comma + (isOneClip ? trackOf(index) : "{\"name\":" + id + ",\"tracks\":[" + trackOf(index) + "]}");
  }
  cc::FileUtils& files = *cc::FileUtils::getInstance();
  const std::string path = writableFolder() + "actionline-benchmark.json";

  files.writeStringToFile(
      R"({"format":"actionline","version":1,"nodes":[)" + nodes + "],\"clips\":[" + clips + (isOneClip ? "]}]}" : "]}"),
      path);
  const auto loaded = loadExport(path);
  files.removeFile(path);
  if (!loaded) std::exit(1);
  return loaded.value();
}

using Nodes = std::vector<cc::Node*>;

/// The adapter must call the setters of a class that it does not know.
class Subclass : public cc::Node {
 public:
  CREATE_FUNC(Subclass);
};

Nodes addNodes(cc::Node& root, int count, bool isSubclass = false) {
  Nodes nodes;
  for (int index = 0; index < count; index++) {
    root.addChild(nodes.emplace_back(isSubclass ? Subclass::create() : cc::Node::create()));
    nodes.back()->setPosition(Numbers(index).x, Numbers(index).y);
  }
  return nodes;
}

struct Contender {
  const char* name;
  std::function<Nodes(cc::Node& root)> start;
  /// Of a frame in each round, in microseconds of processor time.
  std::vector<double> times{};
  /// Each node's pose half a second in, and one second in. Later the engine's Repeat loses time at each lap.
  std::vector<float> poses{};
};

void runRound(Contender& contender) {
  cc::Scheduler& scheduler = *cc::Director::getInstance()->getScheduler();
  const Retained<cc::Node> root = cc::Node::create();
  root->onEnter();
  const Nodes nodes = contender.start(*root);
  // The engine's actions do not count their first frame.
  scheduler.update(0);
  contender.poses.clear();
  std::clock_t spent = 0;
  for (const int frames : {30, 30, FRAMES - 60}) {
    const std::clock_t before = std::clock();
    for (int frame = 0; frame < frames; frame++) scheduler.update(1 / 60.0f);
    spent += std::clock() - before;
    for (const cc::Node* node : frames == 30 ? nodes : Nodes())
      contender.poses.insert(contender.poses.end(), {node->getPositionX(), node->getPositionY(), node->getRotation(),
                                                     100 * node->getScaleX(), node->getOpacity() / 4.0f});
  }
  contender.times.push_back(1e6 * spent / CLOCKS_PER_SEC / FRAMES);
  root->onExit();
  root->cleanup();
  cc::PoolManager::getInstance()->getCurrentPool()->clear();
}

}  // namespace

int main(int argumentCount, char** arguments) {
  const int count = argumentCount > 1 ? std::max(1, std::atoi(arguments[1])) : 1000;
  const int rounds = argumentCount > 2 ? std::max(1, std::atoi(arguments[2])) : 9;
  const ExportPtr whole = exportOf(count, true);
  const ExportPtr apart = exportOf(count, false);
  const auto idOf = [](size_t index) { return "n" + std::to_string(index); };
  const auto targetsOf = [&](const Nodes& nodes) {
    Targets targets;
    for (size_t index = 0; index < nodes.size(); index++) targets[idOf(index)] = nodes[index];
    return targets;
  };
  const auto bound = [&](bool isSubclass) {
    return [&, isSubclass](cc::Node& root) {
      const Nodes nodes = addNodes(root, count, isSubclass);
      ClipHost* host = bindNodes(whole, targetsOf(nodes)).value();
      root.addChild(host);
      host->play();
      return nodes;
    };
  };
  std::vector<Contender> contenders{
      {"engine",
       [&](cc::Node& root) {
         const Nodes nodes = addNodes(root, count);
         for (int index = 0; index < count; index++) nodes[index]->runAction(engineAction(Numbers(index)));
         return nodes;
       }},
      {"bindNodes", bound(false)},
      {"subclass", bound(true)},
      {"buildScene",
       [&](cc::Node& root) {
         BuiltScene* built = buildScene(whole).value();
         root.addChild(built);
         built->play();
         Nodes nodes;
         for (int index = 0; index < count; index++) nodes.push_back(built->node(idOf(index)));
         return nodes;
       }},
      {"one-action",
       [&](cc::Node& root) {
         const Nodes nodes = addNodes(root, count);
         ActionOptions options;
         options.targets = targetsOf(nodes);
         root.runAction(ClipAction::create(whole, "main", options));
         return nodes;
       }},
      {"action-each",
       [&](cc::Node& root) {
         const Nodes nodes = addNodes(root, count);
         for (int index = 0; index < count; index++) nodes[index]->runAction(ClipAction::create(apart, idOf(index)));
         return nodes;
       }},
  };
  if (argumentCount > 3)
    contenders.erase(std::remove_if(contenders.begin(), contenders.end(),
                                    [&](const Contender& each) { return std::string(each.name) != arguments[3]; }),
                     contenders.end());
  for (int round = 0; round < rounds; round++)
    for (Contender& contender : contenders) runRound(contender);

  std::printf("%d Nodes, the median of %d rounds of %d frames\n%-12s %12s %8s %12s\n", count, rounds, FRAMES, "",
              "us a frame", "speed", "largest gap");
  bool agrees = true;
  for (Contender& contender : contenders) {
    std::sort(contender.times.begin(), contender.times.end());
    float gap = 0;
    for (size_t at = 0; at < contender.poses.size(); at++)
      gap = std::max(gap, std::abs(contender.poses[at] - contenders[0].poses[at]));
    const double time = contender.times[rounds / 2];
    std::printf("%-12s %12.1f %7.1fx %12.3f\n", contender.name, time, contenders[0].times[rounds / 2] / time, gap);
    agrees = agrees && gap <= 0.5f;
  }
  std::fflush(stdout);
  // The director cannot be destroyed without a window.
  std::_Exit(agrees ? 0 : 1);
}
