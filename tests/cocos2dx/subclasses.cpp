// Factories, a game's own subclasses, the switch and Cocos Studio.

#include "twins.hpp"

#if !QUADSPARK_AXMOL
#include <quadspark/cocostudio.hpp>

#include "editor-support/cocostudio/ActionTimeline/CSLoader.h"
#include "editor-support/cocostudio/FlatBuffersSerialize.h"
#endif

using namespace cocos2d;

namespace {

const std::string FIRE = QUADSPARK_ROOT "/examples/effects/fire.plist";
const std::string VORTEX = QUADSPARK_ROOT "/examples/effects/vortex.plist";

struct OwnUpdate : ParticleSun {
    void update(float) override {}
};
class HiddenUpdate : public Stock {
    void update(float) override {}
};
struct OwnDraw : Stock {
    void draw(Renderer*, const Mat4&, uint32_t) override {}
};
struct OwnQuads : Stock {
    void updateParticleQuads() override {}
};
struct OwnPostStep : Stock {
    void postStep() override {}
};
template <class T>
using Accepted = quadspark::detail::KeepsStockMethods<T>;
static_assert(Accepted<Stock>::value && Accepted<ParticleSun>::value, "");
static_assert(!Accepted<OwnUpdate>::value && !Accepted<HiddenUpdate>::value && !Accepted<Fast>::value, "");
static_assert(!Accepted<OwnDraw>::value && !Accepted<OwnQuads>::value && !Accepted<OwnPostStep>::value, "");

struct OldSteering : Fast {
    static_assert(!std::is_same<decltype(_particleData), ParticleData>::value, "stale arrays must not compile");
};

struct StockBase : Stock {
    ParticleData& particleData() { return _particleData; }
};

// Pulls its particles sideways, and ends those that stray.
template <class Base>
struct Coins : Base {
    void update(float dt) override {
        for (unsigned index = 0; index < this->getParticleCount(); ++index) {
            ParticleData& data = this->particleData();
            const bool isGravity = this->getEmitterMode() == Stock::Mode::GRAVITY;
            (isGravity ? data.modeA.dirX : data.modeB.radius)[index] += 100 * dt;
            if (index % 3 == 0 && data.timeToLive[index] < 0.3f) data.timeToLive[index] = 0;
        }
        Base::update(dt);
    }
};

// Keeps its particles above a floor, between the step and the quads.
template <class Base>
struct Floored : Base {
    void updateParticleQuads() override {
        float* heights = this->particleData().posy;
        for (unsigned index = 0; index < this->getParticleCount(); ++index)
            heights[index] = std::max(heights[index], 9.f);
        Base::updateParticleQuads();
    }
};

// Gives each quad its own frame, once.
template <class Base>
struct Confetti : Base {
    void update(float dt) override {
        for (int index = 1; !_isDealt && index < this->_totalParticles; ++index) {
            this->_quads[index].tl.texCoords.u = this->_quads[index].bl.texCoords.u = (index % 4) / 4.0f;
        }
        _isDealt = true;
        Base::update(dt);
    }
    bool _isDealt = false;
};

// Names the engine's update, and so gets it.
template <class Base>
struct Bypassing : Base {
    void update(float dt) override { ParticleSystem::update(dt); }
};

template <class Node>
Node* load(const std::string& file) {
    Node* node = new Node();
    CHECK(node->initWithFile(file), file);
    node->autorelease();
    return node;
}

template <template <class> class Game>
void playSubclass(const std::string& file) {
    Twins twins(load<Game<StockBase>>(file), load<Game<Fast>>(file));
    for (int frame = 0; frame < 240; ++frame) {
        if (frame == 150) twins.both([](Stock* node) { node->resetSystem(); });
        twins.update();
    }
    Twins::report();
}

bool isAccelerated(Node* node) {
    auto* fast = dynamic_cast<Fast*>(node);
    return fast && fast->isAccelerated();
}

}  // namespace

TEST(subclasses) {
    playSubclass<Coins>(FIRE);
    playSubclass<Coins>(VORTEX);
    playSubclass<Floored>(FIRE);
    playSubclass<Confetti>(FIRE);
    playSubclass<Bypassing>(FIRE);
}

TEST(factories) {
    ValueMap values = FileUtils::getInstance()->getValueMapFromFile(FIRE);
    const std::pair<Stock*, Fast*> pairs[] = {
        {Stock::create(), Fast::create()},
        {Stock::create(FIRE), Fast::create(FIRE)},
        {Stock::create(values), Fast::create(values)},
        {Stock::createWithTotalParticles(7), Fast::createWithTotalParticles(7)},
    };
    for (const auto& pair : pairs) {
        CHECK(isAccelerated(pair.second) && pair.first->getTotalParticles() == pair.second->getTotalParticles(), "");
        Twins twins(pair.first, pair.second);
        for (int frame = 0; frame < 30; ++frame) twins.update();
        CHECK(qs_system_count(pair.second->getSystem()) == pair.first->getParticleCount(), "");
    }
    Twins::report();
}

TEST(the_switch) {
    Fast* before = Fast::create(FIRE);
    quadspark::setEnabled(false);
    Fast* node = Fast::create(FIRE);
    quadspark::setEnabled(true);
    CHECK(quadspark::extrasOf(before) == before && !quadspark::extrasOf(node), "");
    CHECK(before->isAccelerated() && !node->isAccelerated() && !node->getSystem(), "");
    Twins twins(Stock::create(FIRE), node);
    for (int frame = 0; frame < 60; ++frame) twins.update();
    const size_t bytes = node->getParticleCount() * sizeof(qs_quad);
    CHECK(bytes && !std::memcmp(Inside::quads(twins.stock), Inside::quads(node), bytes),
          "it must be the engine's code");
    Twins::report();
}

#if !QUADSPARK_AXMOL
TEST(cocos_studio) {
    const std::string scene = FileUtils::getInstance()->getWritablePath() + "quadspark";
    const auto emitter = [](const std::string& name, const std::string& file) {
        return "<AbstractNodeData Name='" + name + "' ctype='ParticleObjectData'><Position X='480' Y='200'/>" +
               "<Scale ScaleX='2' ScaleY='1'/><FileData Type='Normal' Path='" + file + "' Plist=''/>" +
               "<BlendFunc Src='770' Dst='771'/></AbstractNodeData>";
    };
    FileUtils::getInstance()->addSearchPath(QUADSPARK_ROOT "/examples/effects");
    FileUtils::getInstance()->writeStringToFile(
        "<GameFile><PropertyGroup Name='S' Type='Node' Version='3.10.0.0'/><Content "
        "ctype='GameProjectContent'><Content>"
        "<Animation Duration='0' Speed='1'/><ObjectData Name='Node' ctype='GameNodeObjectData'><Children>" +
            emitter("fire", "fire.plist") + emitter("missing", "missing.plist") +
            "</Children></ObjectData></Content></Content></GameFile>",
        scene + ".csd");
    cocostudio::FlatBuffersSerialize::getInstance()->serializeFlatBuffersWithXMLFile(scene + ".csd", scene + ".csb");
    Node* before = CSLoader::createNode(scene + ".csb");
    quadspark::accelerateCocosStudio();
    Node* after = CSLoader::createNode(scene + ".csb");
    for (const char* extension : {".csd", ".csb"}) FileUtils::getInstance()->removeFile(scene + extension);
    CHECK(before && after && after->getChildByName("missing"), "the scene must load");

    RefPtr<Stock> stock = before->getChildByName<Stock*>("fire"), fast = after->getChildByName<Stock*>("fire");
    CHECK(!isAccelerated(stock) && isAccelerated(fast), "");
    CHECK(stock->getBlendFunc() == fast->getBlendFunc() && stock->getPositionType() == fast->getPositionType(), "");
    CHECK(stock->getPosition() == fast->getPosition() && fast->getScaleX() == 2, "");
    stock->removeFromParent();
    fast->removeFromParent();
    Twins twins(stock, fast);
    for (int frame = 0; frame < 60; ++frame) twins.update();
    Twins::report();
}
#endif
