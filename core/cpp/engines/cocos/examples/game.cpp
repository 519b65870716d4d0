// A small game made of four of the editor's samples: a title with buttons, a fight, and a score card.
// Export button, enemy-hit, fox and level-complete for cocos2d-x into one folder, and run: actionline-game FOLDER
#include <actionline/cocos.h>

using namespace actionline::cocos;

class Game : public cc::Scene {
 public:
  static Game* create() {
    auto* game = new Game();
    game->autorelease();
    return game->init() ? game : nullptr;
  }

  bool init() override {
    // Each says in the log why it could not load.
    const auto buttons = loadExport("button.json");
    const auto enemies = loadExport("enemy-hit.json");
    const auto fox = loadExport("fox.json");
    const auto card = loadExport("level-complete.json");
    if (!cc::Scene::init() || !buttons || !enemies || !fox || !card) return false;
    enemies_ = enemies.value();
    addChild(forest_ = buildScene(enemies_).value());

    // The fox, the buttons and the card answer the pointer by themselves. The game only listens.
    SceneOptions foxOptions;
    foxOptions.onSwitch = [this](const actionline::Switch& change) { stars_ -= change.state == "hit" && stars_ > 0; };
    forest_->addChild(fox_ = buildPiece(fox.value(), "fox", foxOptions).value());
    fox_->setScale(0.5f);

    SceneOptions titleOptions;
    titleOptions.onPointer = [this](std::string_view node, std::string_view event) {
      if (event == "click" && node == "play") start();
    };
    addChild(title_ = buildScene(buttons.value(), titleOptions).value());
    title_->animator().send("gift.disable");

    SceneOptions cardOptions;
    cardOptions.onEvent = [this](const actionline::Event& event) {
      if (event.event == "closed") show(title_);
    };
    addChild(card_ = buildScene(card.value(), cardOptions).value());

    auto* touches = cc::EventListenerTouchOneByOne::create();
    touches->onTouchBegan = [this](cc::Touch* touch, cc::Event*) { return strike(touch->getLocation()); };
    _eventDispatcher->addEventListenerWithSceneGraphPriority(touches, this);
    for (BuiltScene* screen : {title_, forest_, card_}) screen->fitScreen();
    show(title_);
    return true;
  }

 private:
  void show(BuiltScene* shown) {
    for (BuiltScene* screen : {title_, forest_, card_}) screen->setVisible(screen == shown);
    if (shown != card_) card_->stop();
  }

  void start() {
    forest_->reset();
    fox_->setPosition(10, 65);
    health_ = {{"blob", 100}, {"shroom", 100}, {"golem", 100}};
    score_ = 0;
    stars_ = 3;
    show(forest_);
  }

  bool strike(const cc::Vec2& point) {
    for (auto& [name, health] : health_) {
      const View* body = forest_->node(name + "Body");
      if (!forest_->isVisible() || !health || forest_->node(name)->getNumberOfRunningActions() || !covers(*body, point))
        continue;
      const int damage = cc::random(35, 60);
      health = std::max(0, health - damage);
      score_ += 100 * damage;
      hit(name, damage, health);
      return true;
    }
    return false;
  }

  static bool covers(const View& view, const cc::Vec2& point) {
    return view.box().containsPoint(view.convertToNodeSpace(point));
  }

  /// The clip "hit" is made for the blob and its parts. Every enemy has the same parts.
  void hit(const std::string& name, int damage, int health) {
    ActionOptions blow;
    blow.params = {{"damage", damage}, {"health", health / 100.0}};
    for (const std::string part : {"", "Body", "Slash", "Damage", "Health"})
      blow.targets["blob" + part] = forest_->node(name + part);
    cc::Vector<cc::FiniteTimeAction*> steps{ClipAction::create(enemies_, "hit", blow)};
    if (!health) steps.pushBack(cc::FadeOut::create(0.3f));
    if (!health_["blob"] && !health_["shroom"] && !health_["golem"])
      steps.pushBack(cc::CallFunc::create([this] { win(); }));
    forest_->node(name)->runAction(cc::Sequence::create(steps));

    // The game moves the fox, and its machines move its limbs.
    fox_->stopAllActions();
    fox_->animator().send("walk");
    auto* walk = cc::MoveTo::create(1, {forest_->node(name)->getPositionX() - 110, 65});
    fox_->runAction(
        cc::Sequence::create(walk, cc::CallFunc::create([this] { fox_->animator().send("stop"); }), nullptr));
  }

  void win() {
    card_->reset();
    card_->animator().set("stars", stars_);
    card_->animator().set("score", score_);
    card_->reset();
    show(card_);
  }

  ExportPtr enemies_;
  BuiltScene* title_ = nullptr;
  BuiltScene* forest_ = nullptr;
  BuiltScene* fox_ = nullptr;
  BuiltScene* card_ = nullptr;
  std::map<std::string, int> health_;
  int score_ = 0;
  int stars_ = 3;
};

class App : public cc::Application {
 public:
  bool applicationDidFinishLaunching() override {
    cc::Director* director = cc::Director::getInstance();
    auto* window = cc::GLViewImpl::createWithRect("Actionline", cc::Rect(0, 0, 960, 540));
#if ACTIONLINE_AXMOL
    director->setGLView(window);
#else
    director->setOpenGLView(window);
#endif
    window->setDesignResolutionSize(960, 540, ResolutionPolicy::SHOW_ALL);
    Game* game = Game::create();
    if (game) director->runWithScene(game);
    return game;
  }

  void applicationDidEnterBackground() override {}
  void applicationWillEnterForeground() override {}
};

int main(int count, char** arguments) {
  App app;
  if (count > 1) cc::FileUtils::getInstance()->addSearchPath(arguments[1]);
  return cc::Application::getInstance()->run();
}
