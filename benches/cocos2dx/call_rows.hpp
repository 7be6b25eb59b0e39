// What a game's other calls cost on stock and accelerated nodes.
#pragma once

#include "frame_rows.hpp"

inline cocos2d::ParticleData& particlesOf(ParticleNode& node) {
    struct Inside : ParticleNode {
        static cocos2d::ParticleData& of(ParticleNode& stock) { return stock.*&Inside::_particleData; }
    };
    auto* fast = dynamic_cast<quadspark::ParticleSystemQuad*>(&node);
    return fast ? fast->particleData() : Inside::of(node);
}

inline void callRows(Setup setup) {
    frameHeading("A call on each of 50 `swirl` nodes of 200, on every frame");
    const auto row = [=](const char* name, void (*handle)(ParticleNode&)) {
        Plan plan(workload("swirl", 200, 50));
        plan.handle = handle;
        frameRow(plan.named(name), setup);
    };
    row("move, and change a setting", [](ParticleNode& node) {
        node.setPositionX(std::fmod(node.getPositionX() + 1, 500.0f));
        node.setAngle(node.getPositionX());
    });
    row("`setTextureWithRect`", [](ParticleNode& node) {
        node.setTag((node.getTag() + 1) % 8);
        node.setTextureWithRect(node.getTexture(), cocos2d::Rect(node.getTag(), 0, 8, 8));
    });
    row("`setTotalParticles`", [](ParticleNode& node) { node.setTotalParticles(399 - node.getTotalParticles()); });
    row("`stopSystem`", [](ParticleNode& node) { node.stopSystem(); });
    row("clear, and `addParticles(200)`", [](ParticleNode& node) {
        node.resetSystem(), node.stopSystem(), node.updateWithNoTime();
        node.addParticles(200);
    });
    row("read `particleData()`", [](ParticleNode& node) { particlesOf(node); });
    row("steer through `particleData()`", [](ParticleNode& node) {
        float* speeds = particlesOf(node).modeA.dirX;
        for (unsigned index = 0; index < node.getParticleCount(); ++index) speeds[index] += 0.5f;
    });
}

// `create` makes nodes of one kind, stock or accelerated.
inline void creationRow(const std::string& name, const std::function<size_t(bool)>& create) {
    size_t nodes = 0;
    const auto subject = [&](bool accelerated) -> Subject {
        return [&, accelerated] { return nodes = create(accelerated), releaseUnused(), nodes; };
    };
    const std::vector<Subject> subjects = {subject(false), subject(true)};
    std::printf("| %s |", name.c_str());
    for (const std::vector<Timing>& times : {timeInTurns(subjects, 4), timeCold(subjects, nullptr)}) {
        const double before = times[0].microseconds() / nodes, after = times[1].microseconds() / nodes;
        std::printf(" %.1f → %.1f | %.1f× |", before, after, before / after);
    }
    std::puts("");
}

inline void creationRows(const std::string& folder) {
    const Case shots = folder.empty() ? Case() : shortEffects(realMix(folder));
    std::puts("\n### Creating and destroying a node\n\nµs a node, stock → accelerated.\n");
    std::puts("| From | Back to back | Faster by | Cold | Faster by |\n| --- | ---: | ---: | ---: | ---: |");
    const auto files = [](const Case& what) {
        return [=](bool accelerated) {
            for (const Emitter& emitter : what.emitters) createNode(accelerated, false, emitter.file);
            return what.emitters.size();
        };
    };
    if (!shots.emitters.empty()) creationRow("the files of the one-shots", files(shots));
    creationRow("`fire.plist`", files({"", {{QUADSPARK_ROOT "/examples/effects/fire.plist", 0, false}}}));
    cocos2d::ValueMap settings = cocos2d::FileUtils::getInstance()->getValueMapFromFile(workloadFile("plain"));
    settings["maxParticles"] = 200;
    creationRow("a `ValueMap`", [&](bool accelerated) { return createNode(accelerated, false, settings), 1; });
    const auto sun = [](bool accelerated) -> ParticleNode* {
        return accelerated ? quadspark::Accelerated<cocos2d::ParticleSun>::create() : cocos2d::ParticleSun::create();
    };
    creationRow("`ParticleSun`", [=](bool accelerated) { return sun(accelerated), 1; });
    creationRow("`ParticleSun`, with its first frame", [=](bool accelerated) {
        ParticleNode* node = sun(accelerated);
        node->update(STEP), node->visit();
        return cocos2d::Director::getInstance()->getRenderer()->render(), 1;
    });
}
