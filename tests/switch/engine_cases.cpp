// The engine's own ParticleTest.cpp, compiled with no knowledge of quadspark, played stock and accelerated.

#include <quadspark/report.hpp>

#include "ParticleTest/ParticleTest.h"
#include "enabled.hpp"
#include "screenshot.hpp"

using namespace cocos2d;

namespace {

// Long enough for the cases' slowest timers to fire twice. The software renderer is slow, so few frames are drawn.
constexpr int FRAMES = 270, FRAMES_BETWEEN_PICTURES = 45;

// Its node is of its own subclass.
const char* const STOCK_CASE = "Issue1201";

struct Recording {
    std::string name;
    quadspark::Report report;
    // The live particles on each frame.
    std::vector<size_t> counts;
    int nextRandom;
    std::vector<Picture> pictures;
};

size_t liveParticles() {
    const quadspark::Report report = quadspark::report();
    size_t count = report.accelerated.particles;
    for (const auto& entry : report.stock) count += entry.second.particles;
    return count;
}

// The one listed difference that these cases show: in a batch node, the engine leaves dead particles visible.
void hideTheDead(Node* node) {
    for (Node* child : node->getChildren()) hideTheDead(child);
    auto* system = dynamic_cast<ParticleSystemQuad*>(node);
    if (!system || !system->getBatchNode()) return;
    for (int index = static_cast<int>(system->getParticleCount()); index < system->getTotalParticles(); ++index) {
        system->getBatchNode()->disableParticle(system->getAtlasIndex() + index);
    }
}

void clearStage() {
    Director::getInstance()->replaceScene(Scene::create());
    runFrame(0);
}

Recording play(TestSuite& suite, bool accelerated) {
    const Enabled enabled(accelerated);
    // The last case would call rand() once more as it left.
    clearStage();
    std::srand(1);
    suite.restartCurrTest();
    runFrame(0);
    Recording recording;
    recording.name = static_cast<TestCase*>(Director::getInstance()->getRunningScene())->getTestCaseName();
    recording.report = quadspark::report();
    for (int frame = 1; frame <= FRAMES; ++frame) {
        Director::getInstance()->getScheduler()->update(STEP);
        if (frame % FRAMES_BETWEEN_PICTURES == 0) {
            if (!accelerated) hideTheDead(Director::getInstance()->getRunningScene());
            recording.pictures.push_back(drawFrame(0));
        }
        recording.counts.push_back(liveParticles());
    }
    recording.nextRandom = std::rand();
    return recording;
}

}  // namespace

TEST(particle_test_cases) {
    FileUtils::getInstance()->addSearchPath(CPP_TESTS_RESOURCES);
    // The cases retain their suite, and release it as they go.
    auto* suite = new ParticleTests();
    suite->runThisTest();
    CHECK(suite->getChildTestCount() >= 53, suite->getChildTestCount());
    for (ssize_t index = 0; index < suite->getChildTestCount(); ++index) {
        if (index > 0) suite->enterNextTest();
        // The suite has queued the case, which would free a stray pointer if it were dropped before it had entered.
        runFrame(0);
        const Recording stock = play(*suite, false), fast = play(*suite, true);
        context() = fast.name;
        int differing = 0, lit = 0;
        for (size_t shot = 0; shot < stock.pictures.size(); ++shot) {
            const Difference difference(stock.pictures[shot], fast.pictures[shot]);
            differing += difference.differing, lit += difference.lit;
        }
        const size_t most = *std::max_element(fast.counts.begin(), fast.counts.end());
        std::printf("%s: up to %zu particles; %d of %d lit pixels differ\n", fast.name.c_str(), most, differing, lit);
        CHECK(stock.report.accelerated.nodes == 0, stock.report.text());
        if (fast.name == STOCK_CASE) {
            CHECK(fast.report.stock.size() == 1 && fast.report.stock.count("RainbowEffect"), fast.report.text());
        } else {
            CHECK(fast.report.accelerated.nodes > 0 && fast.report.stock.empty(), fast.report.text());
        }
        CHECK(most > 0 && fast.counts == stock.counts && fast.nextRandom == stock.nextRandom, "");
        // Not a share of the lit pixels, most of which are the background's.
        CHECK(differing <= 20, "the pictures differ");
    }
    clearStage();
    suite->release();
}
