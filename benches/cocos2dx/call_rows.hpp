// What a game's other calls cost on stock and accelerated nodes.
#pragma once

#include "adapter_rows.hpp"

inline cocos2d::ParticleData& particlesOf(cocos2d::ParticleSystemQuad* node) {
    struct Inside : cocos2d::ParticleSystemQuad {
        static cocos2d::ParticleData& of(cocos2d::ParticleSystemQuad* stock) { return stock->*&Inside::_particleData; }
    };
    auto* fast = dynamic_cast<quadspark::ParticleSystemQuad*>(node);
    return fast ? fast->particleData() : Inside::of(node);
}

inline void callRow(const std::string& name, const Subject& stock, const Subject& fast) {
    const auto times = timeInTurns({stock, fast}, 200);
    std::printf("| %s | %.2f | %.2f | %.1f× |\n", name.c_str(), times[0].microseconds(), times[1].microseconds(),
                times[0].over(times[1]));
}

// Makes a call before each frame.
inline void callRow(const std::string& name, int capacity, void (*call)(cocos2d::ParticleSystemQuad*)) {
    const Case what = workload("swirl", capacity);
    NodeScene<StockNode> stock(what);
    FastScene fast(what);
    stock.frame(), fast.frame();
    const WithoutDriver noDriver;
    callRow(
        name, [&] { return call(stock.nodes[0]), stock.frame(); }, [&] { return call(fast.nodes[0]), fast.frame(); });
}

inline void callRows() {
    using Node = cocos2d::ParticleSystemQuad;
    std::puts("\n### Other calls\n\nµs, with a whole frame of one `swirl` node in all but the last row.\n");
    std::puts("| Each frame | Stock | Accelerated | Faster by |\n| --- | ---: | ---: | ---: |");
    callRow("nothing, 200 particles", 200, [](Node*) {});
    callRow("move and change a setting, 200", 200, [](Node* node) {
        node->setPositionX(std::fmod(node->getPositionX() + 1, 500.0f));
        node->setAngle(node->getPositionX());
    });
    callRow("clear and add 1,000", 1000, [](Node* node) {
        node->resetSystem(), node->stopSystem(), node->updateWithNoTime();
        node->addParticles(1000);
    });
    callRow("read 1,000 particles", 1000, [](Node* node) { particlesOf(node); });
    callRow("steer 1,000 particles", 1000, [](Node* node) {
        float* speeds = particlesOf(node).modeA.dirX;
        for (unsigned index = 0; index < node->getParticleCount(); ++index) speeds[index] += 0.5f;
    });
    callRow(
        "create and destroy `ParticleSun`", [] { return cocos2d::ParticleSun::create(), releaseUnused(), 0; },
        [] { return quadspark::Accelerated<cocos2d::ParticleSun>::create(), releaseUnused(), 0; });
}
