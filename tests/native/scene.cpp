// Answers the questions of scene.test.ts with the C++ scene code: one from each line of standard input.
#include <cstdio>
#include <fstream>
#include <iostream>

#include "../../core/cpp/engines/piece.h"
#include "../../core/cpp/engines/quads.h"
#include "../../core/cpp/format/load.h"
#include "../../core/cpp/format/parse.h"
#include "../../core/cpp/model/text.h"
#include "../../core/cpp/play/player.h"
#include "../../core/cpp/scene/copy_tree.h"
#include "../../core/cpp/scene/draw_list.h"
#include "../../core/cpp/scene/frames.h"
#include "../../core/cpp/scene/pointer.h"
#include "../../core/cpp/scene/text/kerning.h"
#include "../../core/cpp/scene/text/substitutions.h"

namespace {

using namespace actionline;
using namespace actionline::scene;

/// Prints a JSON list, for as long as it lasts.
struct List {
  List() { std::printf(&",["[isFirst]), isFirst = true; }
  List(std::initializer_list<double> numbers) : List() { add(numbers); }
  List(const List&) = delete;
  ~List() { std::putchar(']'), isFirst = false; }

  static void add(std::initializer_list<double> numbers) {
    for (const double number : numbers) std::printf(&",%.12g"[isFirst], least(number, 1e99)), isFirst = false;
  }
  static void add(std::string_view text) { std::printf(&",%s"[isFirst], jsonString(text).c_str()), isFirst = false; }

  static inline bool isFirst = true;
};

/// The same widths as scene.test.ts gives, with kerning between equal letters. Its letters are blocks.
struct Ruler final : Font {
  double width(std::u16string_view text, double size, double) const override {
    double sum = 0;
    for (size_t at = 0; at < text.size(); at++) sum += 8 + text[at] % 7 - (at && text[at - 1] == text[at] ? 2 : 0);
    return sum * size / 20;
  }
  void draw(Bitmap& bitmap, const Run& run) const override {
    for (int y = 0; y < bitmap.height; y++)
      for (int x = wholeOf(run.x - run.spread); x < wholeOf(run.x + width(run.text, run.size, 0) + run.spread); x++)
        if (bitmap.has(x, y) && std::abs(y + 0.5 - run.y) < run.size / 2 + run.spread)
          bitmap.at(x, y) = {255, 255, 255, 255};
  }
  double reach() const override { return 0.35; }
};

struct PosedTree final : Binding {
  explicit PosedTree(ProjectPtr shown) : project(std::move(shown)) {
    pictures.defaultFont = std::make_shared<Ruler>();
    for (const Json& asset : (*project)["assets"]) {
      for (const Json& frame : asset["frames"]) pictures.frames[std::string(frame["name"].text())] = metricsOf(frame);
      if (!asset["frames"]) pictures.frames[std::string(asset["id"].text())] = {50, 30};
    }
  }

  static FullPose& poseOf(Object object) { return *static_cast<FullPose*>(object); }
  Object find(const SceneNode& node) override { return &tree.find(&node)->pose; }
  std::optional<PoseValue> read(Object object, const Property& property) override {
    return poseOf(object).get(property);
  }
  Wording* wording() override { return &words; }
  Object findPart(Object text, TextUnit unit, size_t index) override { return &poseOf(text).part(unit, index); }
  void restParts(Object text, const SplitText& split) override { poseOf(text).restParts(split); }
  void write(const PoseBuffer& poses) override {
    for (const PoseRow& row : poses.rows)
      for (const Property& property : poses.properties(row))
        if (row.object && row.driven & bitOf(property.index))
          poseOf(row.object).set(property, poses.value(row, property));
  }

  ProjectPtr project;
  Pictures pictures;
  Wording words{*project};
  Context context{pictures, words};
  PlacedTree tree{project->roots, templatesOf(*project)};
};

void printArt(const Art& art) {
  const List all{art.width, art.height, art.margin};
  if (art.shape)
    List::add({art.shape->radiusX, art.shape->radiusY, art.shape->fromDepth, art.shape->toDepth,
               art.shape->gradient ? 1.0 : 0.0});
  if (art.frame) {
    List::add(art.frame->name.value_or(""));
    for (const Bands& bands : {art.frame->across, art.frame->down})
      for (size_t at = 0; at < bands.count; at++)
        List{bands.list[at].fromStart, bands.list[at].fromEnd, bands.list[at].toStart, bands.list[at].toEnd};
  }
  if (!art.text) return;
  List::add({art.text->layout->fontSize, static_cast<double>(art.text->layer)});
  for (const TextSpan& span : art.text->spans) {
    const List one{span.x, span.y, span.width};
    List::add(toUtf8(span.text));
  }
}

void printDraw(const Draw& draw) {
  const List all{static_cast<double>(draw.op)};
  const Matrix& m = draw.matrix;
  if (draw.op == Draw::Op::Masked)
    List::add({static_cast<double>(draw.maskAt), static_cast<double>(draw.endAt), draw.isInverted ? 1.0 : 0.0,
               static_cast<double>(draw.blend)});
  if (draw.op == Draw::Op::Part || draw.op == Draw::Op::Clip) List::add({m.a, m.b, m.c, m.d, m.e, m.f});
  if (draw.op != Draw::Op::Part) return;
  List::add({draw.tint.red, draw.tint.green, draw.tint.blue, draw.tint.alpha, static_cast<double>(draw.blend),
             draw.effect.saturation, draw.effect.flash});
  List{draw.effect.red, draw.effect.green, draw.effect.blue};
  printArt(*draw.art);
  if (draw.crop) List{draw.crop->x, draw.crop->y, draw.crop->width, draw.crop->height};
}

/// At each time: the draw list, and then the copies of each batch.
void printDraws(PosedTree& posed, const Json& question) {
  PlayerOptions options;
  options.clip = question["clip"].text();
  options.binding = &posed;
  const PlayerPtr player = createPlayer(posed.project, options).value();
  CopyTrees trees(posed.context);
  for (const Json& time : question["times"]) {
    const List frame;
    player->seek(time.number());
    arrange(posed.tree.roots, posed.context);
    DrawList list;
    list.addAll(posed.tree.roots);
    const CopyBatches batches = player->copyBatches().value();
    for (const CopyBatch* batch : batches) {
      if (batch->outer) continue;
      trees.draw(batches, *batch, {}, [&list](Figure& figure, const Space& space) {
        for (const Part& part : partsOf(figure))
          list.draws.push_back({{part.art, space.matrix * part.matrix, part.crop, space.tint, space.effect},
                                Draw::Op::Part,
                                figure.look.blend});
      });
    }
    for (const Draw& draw : list.draws) printDraw(draw);
  }
}

void printHeard(PosedTree& posed, const Json& moves) {
  arrange(posed.tree.roots, posed.context);
  PointerSignals signals([&posed] { return hitAreas(posed.tree.roots); });
  for (const Json& move : moves) {
    const std::string_view call = move.at(0).text();
    const int id = wholeOf(move.at(1).number());
    const Point at{move.at(2).number(), move.at(3).number()};
    call == "down"   ? signals.down(id, at)
    : call == "up"   ? signals.up(id, at)
    : call == "move" ? signals.move(id, at)
                     : signals.remove(id);
    for (const auto& [node, event] : signals.take()) List::add(std::string(node->id) + " " + std::string(event));
  }
}

void printPiece(const Project& project, std::string_view id) {
  const ProjectPtr cut = excerptOf(project, *project.findNode(id)).value();
  for (const Clip& clip : cut->clips) List::add(std::string(clip.name) + " " + std::to_string(clip.tracks.size()));
  for (const Machine& machine : cut->machines) List::add(machine.name);
}

/// For each part: how much red and how much alpha its quads put on the stage, in pixels.
void printInk(PosedTree& posed, double zoom) {
  arrange(posed.tree.roots, posed.context);
  DrawList list;
  list.addAll(posed.tree.roots);
  for (const Draw& draw : list.draws) {
    const Rastered plan = planRaster(*draw.art, detailFor(*draw.art, {zoom, zoom}));
    const Bitmap bitmap = bitmapOf(*draw.art, plan);
    const Region region{nullptr, {0, 0, static_cast<double>(bitmap.width), static_cast<double>(bitmap.height)}, {}};
    const auto lengthsOf = [&](const Bands& bands, size_t axis, int count) {
      std::vector<double> lengths(static_cast<size_t>(count));
      const Bands shown = shownBands(bands, region, draw.crop, axis);
      for (size_t at = 0; at < shown.count; at++) {
        const auto [from, to, start, end] = shown.list[at];
        for (int pixel = 0; pixel < count; pixel++)
          lengths.data()[pixel] += most(0, least(to, pixel + 1) - most(from, pixel)) * (end - start) / (to - from);
      }
      return lengths;
    };
    const std::vector<double> across = lengthsOf(plan.across, 0, bitmap.width);
    const std::vector<double> down = lengthsOf(plan.down, 1, bitmap.height);
    Colour sum{0, 0, 0, 0};
    for (size_t at = 0; at < bitmap.pixels.size(); at++) {
      const double area = across[at % across.size()] * down[at / across.size()] / 255;
      sum.red += bitmap.pixels[at].red * area;
      sum.alpha += bitmap.pixels[at].alpha * area;
    }
    List{sum.red, sum.alpha};
  }
}

/// Each frame as it is cut from an image of 4 × 4 pixels, which are numbered from 1.
void printCuts(const Project& project) {
  Bitmap image(4, 4);
  for (uint8_t at = 0; at < 16; at++) image.pixels[at].red = at + 1;
  for (const Json& frame : project["assets"].at(0)["frames"]) {
    const List pixels{isPadded(frame, image) ? 1.0 : 0.0};
    for (const Pixel& pixel : cutFrame(frame, image).pixels) List::add({static_cast<double>(pixel.red)});
  }
}

/// For each run of glyphs: each glyph that it becomes, and the kerning before that.
void printShaped(const Json& question) {
  const auto tableOf = [&question](std::string_view tag) {
    std::string table(lowBits(question[tag]["length"].number()), '\0');
    std::ifstream file(std::string(question["font"].text()), std::ios::binary);
    file.seekg(wholeOf(question[tag]["offset"].number()))
        .read(table.data(), static_cast<std::streamsize>(table.size()));
    return table;
  };
  const Kerning kerning(tableOf("GPOS"));
  const Substitutions substitutions(tableOf("GSUB"));
  for (const Json& run : question["runs"]) {
    Substitutions::Glyphs glyphs;
    for (const Json& glyph : run) glyphs.push_back(lowBits(glyph.number()));
    substitutions.apply(glyphs);
    const List shaped;
    for (size_t at = 0; at < glyphs.size(); at++)
      List{static_cast<double>(glyphs[at]), at ? kerning.between(glyphs[at - 1], glyphs[at]) : 0.0};
  }
}

}  // namespace

int main() {
  for (std::string line; std::getline(std::cin, line); std::puts("")) {
    const auto document = parseJson(line).value();
    const Json& question = *document->root;
    List::isFirst = true;
    const List answer;
    if (question["runs"]) {
      printShaped(question);
      continue;
    }
    const Result<ProjectPtr> project = loadProject(question["project"].text());
    if (!project) {
      List::add(project.error().message());
      continue;
    }
    PosedTree posed(project.value());
    if (question["times"]) printDraws(posed, question);
    if (question["moves"]) printHeard(posed, question["moves"]);
    if (question["piece"]) printPiece(*posed.project, question["piece"].text());
    if (question["zoom"]) printInk(posed, question["zoom"].number());
    if (question["cuts"]) printCuts(*posed.project);
  }
}
