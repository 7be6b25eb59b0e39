// Axmol's control of time: fixed frame rates, time scales, simulate, and nodes that stand still while hidden.

#include <random>

#include "effects.hpp"

namespace {

struct Counter : Component {
    void update(float dt) override { seconds += dt; }
    float seconds = 0;
};

template <class Base>
struct Hooked : Base {
    Hooked() { this->initWithFile(QUADSPARK_ROOT "/examples/effects/fire.plist"), this->autorelease(); }
    void updateParticleQuads() override { ++writes, Base::updateParticleQuads(); }
    void postStep() override { ++steps; }
    int writes = 0, steps = 0;
};

}  // namespace

TEST(time_simulated_on_plists) {
    const std::string folder = options().effects.empty() ? QUADSPARK_ROOT "/examples/effects" : options().effects;
    for (const std::string& file : loadablePlists(folder)) {
        if (hasExtras(file)) continue;
        context() = file;
        Twins twins(Stock::create(file), Fast::create(file));
        twins.both([](Stock* node) { node->simulate(std::min(node->getLife() + 0.503f, 3.003f), 20); });
        twins.compareQuads();
        for (int frame = 0; frame < 40; ++frame) {
            if (frame == 20) twins.both([](Stock* node) { node->resimulate(0.7f, 60); });
            twins.update();
        }
        releaseUnused();
    }
    Twins::report();
}

TEST(time_returns_to_quadspark_after_running_backwards) {
    Fast* node = Fast::create(QUADSPARK_ROOT "/examples/effects/fire.plist");
    node->simulate(1.01f, 30);
    for (int frame = 0; frame < 3; ++frame) node->update(STEP);
    const float before = Inside::data(node).posy[0];
    node->update(STEP);
    CHECK(node->getParticleCount() > 0 && Inside::data(node).posy[0] == before, "the engine's code still moves them");
}

TEST(time_reaches_components_and_hooks) {
    auto* stock = new Hooked<Stock>();
    auto* fast = new Hooked<Fast>();
    Twins twins(stock, fast);
    std::vector<Counter*> counters;
    twins.both([&](Stock* node) {
        counters.push_back(new Counter());
        counters.back()->setName("counter"), counters.back()->autorelease();
        node->addComponent(counters.back()), node->setFixedFPS(20), node->setTimeScale(2);
    });
    for (int frame = 0; frame < 60; ++frame) {
        twins.both([=](Stock* node) { node->setVisible(frame % 20 < 15); });
        twins.update(frame == 30 ? -STEP : STEP);
    }
    CHECK(counters[0]->seconds > 0 && counters[0]->seconds == counters[1]->seconds, counters[1]->seconds);
    CHECK(stock->writes == fast->writes && stock->steps == fast->steps, fast->writes << " and " << fast->steps);
    Twins::report();
}

TEST(time_under_random_calls) {
    const std::vector<Feature> all = features();
    for (unsigned seed = 0; seed < 300; ++seed) {
        context() = "sequence " + std::to_string(seed);
        std::mt19937 random(seed);
        const int total = 1 + static_cast<int>(random() % 120);
        Twins twins(spray(Maker{false}, total, Vec2::ZERO), spray(Maker{true}, total, Vec2::ZERO));
        twins.both(all[seed % all.size()].use);
        for (int frame = 0; frame < 150; ++frame) {
            const unsigned choice = random() % 60, number = random() % 100;
            twins.both([=](Stock* node) {
                if (choice == 0) node->setFixedFPS(number < 40 ? 0 : number / 2.0f);
                if (choice == 1) node->setTimeScale(number < 10 ? 0 : number / 40.0f);
                if (choice == 2) node->simulate(number / 200.0f, 30);
                if (choice == 3) node->resimulate(number / 200.0f, 45);
                if (choice == 4) node->resetSystem();
                if (choice == 5) node->addParticles(static_cast<int>(number));
                if (choice == 6) number < 30 ? node->pauseEmissions() : node->resumeEmissions();
                if (choice == 7) node->setEmissionRate(4.0f * number);
                if (choice == 8) node->setPosition(number, 0);
            });
            twins.update(number / 2500.0f);
        }
        releaseUnused();
    }
    Twins::report();
}

TEST(time_backwards_in_a_picture) {
    compare("backwards", DrawCalls::Same, [](Scene* scene, Maker maker) -> Script {
        Stock* node = spray(maker, 400, Vec2(320, 240));
        node->setTextureWithRect(sparkTexture(), Rect(2, 8, 16, 20));
        scene->addChild(node);
        return [=](int frame) { node->setTimeScale(frame < 50 ? 1 : -0.2f); };
    });
}
