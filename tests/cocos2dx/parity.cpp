// Stock and accelerated nodes side by side.

#include <random>

#include "twins.hpp"

using namespace cocos2d;

// Sixteen seconds at uneven steps, first still and then under a moving parent, with a restart and a stop.
static void play(Twins&& twins) {
    for (int frame = 0; frame < 900; ++frame) {
        twins.both([=](Stock* node) {
            if (frame > 400) node->getParent()->setPosition(80 * std::sin(frame * 0.05f), frame * 0.3f);
            if (frame == 600) node->getParent()->setRotation(25), node->getParent()->setScale(1.4f);
            if (frame == 780) node->resetSystem();
            if (frame == 860) node->stopSystem();
        });
        // Between these, nothing asks for the particles, as when a node is not drawn.
        twins.comparesQuads = frame % 10 < 7;
        twins.update(frame % 7 ? STEP : 1.7f * STEP);
    }
    if (twins.isStockBroken) std::printf("cut short by the engine's 0 / 0: %s\n", context().c_str());
}

TEST(plists) {
    std::vector<std::string> folders = {QUADSPARK_ROOT "/examples/effects", QUADSPARK_ROOT "/benches/workloads"};
    if (!options().effects.empty()) folders.push_back(options().effects);
    for (const std::string& folder : folders) {
        std::vector<std::string> files = loadablePlists(folder);
        files.erase(std::remove_if(files.begin(), files.end(), hasExtras), files.end());
        for (const std::string& file : files) {
            context() = file;
            play(Twins(Stock::create(file), Fast::create(file)));
            releaseUnused();
        }
        std::printf("%zu plists, ", files.size());
        Twins::report();
    }
}

// The second of each capacity copies what the first was given.
template <class Preset>
static void playPreset() {
    using Accelerated = quadspark::Accelerated<Preset>;
    auto* changed = new Accelerated();
    changed->setEndSpin(90), changed->initWithTotalParticles(40), changed->release();
    for (int total : {40, 40, 0, 0}) {
        Twins twins(total ? Preset::createWithTotalParticles(total) : Preset::create(),
                    total ? Accelerated::createWithTotalParticles(total) : Accelerated::create());
        const Stock &stock = *twins.stock, &fast = *twins.fast;
        CHECK(stock.getTexture() == fast.getTexture() && stock.getBlendFunc() == fast.getBlendFunc(), "");
        CHECK(stock.getPosition() == fast.getPosition(), "");
        play(std::move(twins));
    }
}

template <class... Presets>
static void playPresets() {
    for (auto playOne : {playPreset<Presets>...}) playOne();
}

TEST(presets_follow_the_window_and_the_texture_cache) {
#if QUADSPARK_AXMOL
    GLView* view = Director::getInstance()->getGLView();
#else
    GLView* view = Director::getInstance()->getOpenGLView();
#endif
    for (float width : {900, 900, Host::WIDTH + 0}) {
        view->setDesignResolutionSize(width, Host::HEIGHT, ResolutionPolicy::EXACT_FIT);
        Stock* snow = quadspark::Accelerated<ParticleSnow>::create();
        CHECK(snow->getPositionX() == width / 2 && snow->getPosVar().x == width / 2, snow->getPositionX());
    }
    Director::getInstance()->getTextureCache()->removeTexture(sparkTexture());
    Texture2D* texture = quadspark::Accelerated<ParticleSnow>::create()->getTexture();
    CHECK(texture && texture == sparkTexture(), "");
}

TEST(presets) {
    playPresets<ParticleFire, ParticleFireworks, ParticleSun, ParticleGalaxy, ParticleFlower, ParticleMeteor,
                ParticleSpiral, ParticleExplosion, ParticleSmoke, ParticleSnow, ParticleRain>();
    Twins::report();
}

TEST(parents_turned_in_3d) {
    for (const Vec3& turn : {Vec3(40, 0, 0), Vec3(30, 55, 20), Vec3(0, 90, 0), Vec3(90, 0, 30), Vec3(89.9f, 0, 30)}) {
        context() = StringUtils::format("turned by %g, %g, %g", turn.x, turn.y, turn.z);
        Twins twins(ParticleSun::create(), quadspark::Accelerated<ParticleSun>::create());
        for (int frame = 0; frame < 90; ++frame) {
            twins.both([&](Stock* node) {
                node->setRotation(35);
                node->getParent()->setRotation3D(turn);
                node->getParent()->setPosition(3.0f * frame, -2.0f * frame);
            });
            twins.update();
        }
    }
    Twins::report();
}

namespace {

class RandomCalls {
public:
    explicit RandomCalls(unsigned seed) : _random(seed) {}

    float real(float low, float high) { return low + (high - low) * static_cast<float>(_random() % 4096) / 4096; }
    int below(int bound) { return static_cast<int>(_random() % static_cast<unsigned>(bound)); }

    void makeOne(Twins& twins) {
        const float unit = real(0, 1), wide = real(-1, 1);
        const Vec2 point(real(-100, 100), real(-100, 100));
        const Color4F color(real(0, 1), real(0, 1), real(0, 1), real(0, 1));
        const int number = below(200);
        const bool flag = below(2), isGravity = twins.stock->getEmitterMode() == Stock::Mode::GRAVITY;
        const std::vector<std::function<void(Stock*)>> calls = {
            [&](Stock* n) { n->resetSystem(); },
            [&](Stock* n) { n->stopSystem(); },
            [&](Stock* n) { flag ? n->stop() : n->start(); },
            [&](Stock* n) { number < 50 ? n->pauseEmissions() : n->resumeEmissions(); },
            [&](Stock* n) { n->addParticles(std::min(number % 30, room(n))); },
            [&](Stock* n) { n->addParticles(std::min(number % 9, room(n))), n->resetSystem(); },
            [&](Stock* n) { n->resetSystem(), n->addParticles(std::min(number % 9, room(n))); },
            [&](Stock* n) { n->addParticles(-std::min<int>(number % 9, n->getParticleCount())); },
            // The engine's loses the texture rectangle.
            [&](Stock* n) { n->setTotalParticles(number), n == twins.stock ? showFrame(n) : void(); },
            [&](Stock* n) { _rect = Rect(number % 8, number % 5, 16, 12), showFrame(n); },
            [&](Stock*) { Inside::setCapacityFactor(flag ? 1 : unit); },
            [&](Stock* n) { n->setAutoRemoveOnFinish(flag); },
            [&](Stock* n) { n->updateWithNoTime(); },
            [&](Stock* n) { n->setDuration(flag ? -1 : 2 * unit); },
            [&](Stock* n) {
                n->setEmissionRate(number < 10 ? 0 : number < 20 ? INFINITY : 400 * unit);
            },
            [&](Stock* n) { n->setLife(number < 10 ? 0 : unit); },
            [&](Stock* n) { n->setLifeVar(unit / 2); },
            [&](Stock* n) { n->setAngle(360 * wide), n->setAngleVar(180 * unit); },
            [&](Stock* n) { n->setStartSize(40 * unit), n->setStartSizeVar(20 * wide); },
            [&](Stock* n) { n->setEndSize(flag ? -1 : 40 * unit), n->setEndSizeVar(20 * wide); },
            [&](Stock* n) { n->setStartSpin(360 * wide), n->setStartSpinVar(90 * unit); },
            [&](Stock* n) { n->setEndSpin(360 * wide), n->setEndSpinVar(90 * unit); },
            [&](Stock* n) { flag ? n->setStartColor(color) : n->setStartColorVar(color); },
            [&](Stock* n) { flag ? n->setEndColor(color) : n->setEndColorVar(color); },
            [&](Stock* n) { flag ? n->setSourcePosition(point) : n->setPosVar(point); },
            [&](Stock* n) { n->setPositionType(static_cast<Stock::PositionType>(number % 3)); },
            [&](Stock* n) { n->setOpacityModifyRGB(flag); },
            [&](Stock* n) { n->setBlendAdditive(flag); },
            [&](Stock* n) { n->setBlendFunc(flag ? BlendFunc::ALPHA_PREMULTIPLIED : BlendFunc::ADDITIVE); },
            [&](Stock* n) { n->setPosition(point); },
            [&](Stock* n) { n->setRotation(180 * wide), n->setScale(number < 10 ? 0 : 0.5f + unit); },
            [&](Stock* n) { n->getParent()->setPosition(point), n->getParent()->setRotation(90 * wide); },
            [&](Stock* n) { n->getParent()->setScaleX(flag ? -1 : 0.5f + unit), n->setVisible(flag); },
            [&](Stock* n) { isGravity ? n->setGravity(point) : n->setStartRadius(100 * unit); },
            [&](Stock* n) { isGravity ? n->setSpeed(200 * unit) : n->setStartRadiusVar(30 * unit); },
            [&](Stock* n) { isGravity ? n->setSpeedVar(50 * unit) : n->setEndRadius(flag ? -1 : 100 * unit); },
            [&](Stock* n) { isGravity ? n->setRadialAccel(100 * wide) : n->setEndRadiusVar(30 * unit); },
            [&](Stock* n) { isGravity ? n->setRadialAccelVar(40 * unit) : n->setRotatePerSecond(360 * wide); },
            [&](Stock* n) { isGravity ? n->setTangentialAccel(100 * wide) : n->setRotatePerSecondVar(90 * unit); },
            [&](Stock* n) { isGravity ? n->setTangentialAccelVar(40 * unit), n->setRotationIsDir(flag) : void(); },
            [&](Stock* n) {
                if (number > 60) return;
                n->setEmitterMode(isGravity ? Stock::Mode::RADIUS : Stock::Mode::GRAVITY);
                if (flag) n->resetSystem();
                if (!flag && n->getParticleCount()) twins.comparesQuads = false;
            },
        };
        twins.both(calls[static_cast<size_t>(below(static_cast<int>(calls.size())))]);
    }

private:
    static int room(Stock* node) { return Inside::allocated(node) - static_cast<int>(node->getParticleCount()); }

    // The engine textures only as many quads as the capacity, though a lowered one leaves more particles for a while.
    void showFrame(Stock* node) {
        const int total = node->getTotalParticles();
        node->ParticleSystem::setTotalParticles(Inside::allocated(node));
        node->setDisplayFrame(SpriteFrame::createWithTexture(node->getTexture(), _rect));
        node->ParticleSystem::setTotalParticles(total);
    }

    std::mt19937 _random;
    Rect _rect = Rect(0, 0, 32, 32);
};

}  // namespace

TEST(random_calls) {
    int removed = 0, broken = 0;
    for (unsigned seed = 0; seed < 1000; ++seed) {
        context() = "sequence " + std::to_string(seed);
        RandomCalls random(seed);
        const int total = 1 + random.below(150);
        Twins twins(Maker{false}.preset<ParticleSun>(total), Maker{true}.preset<ParticleSun>(total));
        for (int frame = 0; frame < 200 && twins.stock->getParent(); ++frame) {
            while (twins.stock->getParent() && random.below(5) < 2) random.makeOne(twins);
            const float dt = random.below(20) ? random.real(0, 0.04f) : 0;
            // Half the sequences mostly leave the motion pending, for the next call to meet.
            const bool looks = seed % 2 || frame % 8 == 0;
            if (twins.stock->getParent()) looks ? twins.update(dt) : twins.both([=](Stock* node) { node->update(dt); });
            if (twins.stock->getParticleCount() == 0) twins.comparesQuads = true;
        }
        removed += !twins.stock->getParent();
        broken += twins.isStockBroken;
        Inside::setCapacityFactor(1);
        releaseUnused();
    }
    CHECK(removed > 0, "no sequence ended in an auto-remove");
    std::printf("1000 sequences, %d auto-removed, %d cut short by the engine's 0 / 0, ", removed, broken);
    Twins::report();
}
