// The engine's factories under the switch, and the report.

#include <quadspark/report.hpp>

#include "enabled.hpp"
#include "ui/UIScrollView.h"

using namespace cocos2d;

struct GamesOwn : ParticleSun {
    void update(float dt) override {
        ++updates;
        ParticleSun::update(dt);
    }
    int updates = 0;
};

namespace {

const std::string FIRE = QUADSPARK_ROOT "/examples/effects/fire.plist";

// What a node is like after a second.
std::string play(ParticleSystemQuad* node) {
    std::srand(1);
    for (int frame = 0; frame < 60; ++frame) node->update(STEP);
    std::ostringstream state;
    state << node->getTotalParticles() << ' ' << node->getParticleCount() << ' ' << node->getEmissionRate() << ' '
          << node->getTexture() << ' ' << node->getPositionX() << ' ' << node->getReferenceCount() << ' '
          << std::rand();
    return state.str();
}

template <class Class>
void checkFactory(const std::string& name, const std::function<Class*()>& create) {
    context() = name;
    // Axmol seeds each node as it is made.
    Class* fast = (std::srand(2), create());
    const Enabled off(false);
    Class* stock = (std::srand(2), create());
    CHECK(quadspark::extrasOf(fast), "it must be accelerated");
    CHECK(typeid(*stock) == typeid(Class), "while switched off, it must be of the engine's own class");
    const std::string got = play(fast), expected = play(stock);
    CHECK(got == expected, got << " for " << expected);
}

}  // namespace

TEST(every_factory) {
#define CHECK_FACTORIES(Class)                                   \
    checkFactory<Class>(#Class, [] { return Class::create(); }); \
    checkFactory<Class>(#Class " of 77", [] { return Class::createWithTotalParticles(77); });
    QUADSPARK_EACH_PRESET(CHECK_FACTORIES)
    CHECK_FACTORIES(ParticleSystemQuad)
    checkFactory<ParticleSystemQuad>("a file", [] { return ParticleSystemQuad::create(FIRE); });
    ValueMap values = FileUtils::getInstance()->getValueMapFromFile(FIRE);
    checkFactory<ParticleSystemQuad>("a dictionary", [&] { return ParticleSystemQuad::create(values); });
}

TEST(a_file_brings_its_extras) {
    auto* node = ParticleSystemQuad::create(QUADSPARK_ROOT "/examples/effects/extras/shapes/circle.plist");
    CHECK(quadspark::extrasOf(node)->getExtras().shape == QS_SHAPE_CIRCLE, "");
}

TEST(a_file_brings_its_layers) {
    auto* node = ParticleSystemQuad::create(QUADSPARK_ROOT "/examples/effects/showcase/explosion.plist");
    CHECK(quadspark::extrasOf(node)->getLayerCount() > 1, "");
    for (int frame = 0; frame < 12; ++frame) node->update(STEP);
    CHECK(static_cast<int>(node->getParticleCount()) > node->getTotalParticles(), node->getParticleCount());
}

TEST(a_games_subclass_stays_stock_and_is_reported) {
    auto* own = new GamesOwn();
    own->autorelease();
    own->init();
    own->update(0);
    CHECK(own->updates == 1 && !quadspark::extrasOf(own), "");
    own->addParticles(1);

    // A scroll view offers its children in two ways, and has some that getChildren leaves out.
    auto* view = ui::ScrollView::create();
    ParticleSystem *fire = ParticleFire::create(), *hidden = ParticleSystemQuad::create(FIRE);
    fire->addParticles(20);
    hidden->addParticles(3);
    view->addChild(fire);
    view->addProtectedChild(hidden);
    fire->addChild(own);
    const quadspark::Report report = quadspark::report(view);
    CHECK(report.text() == "accelerated: 2 nodes, 23 particles; stock GamesOwn: 1 node, 1 particle", report.text());
    CHECK(quadspark::report(nullptr).text() == "accelerated: 0 nodes, 0 particles", "");
}
