// A game's whole cost for its particles, stock against accelerated, with cold caches.
#pragma once

#include <cmath>

#include "game.hpp"
#include "timing.hpp"

inline void frameHeading(const char* title) {
    std::printf("\n### %s\n\nµs a cold frame over an empty scene's, stock → accelerated.\n\n", title);
    std::puts("| Case | Live | Median | Faster by | Mean | Slowest 2% | Draw calls |");
    std::puts("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
}

inline void frameRow(const Plan& plan, Setup setup) {
    const Plan nothing(Case{});
    Game stock(plan, false), fast(plan, true, setup), empty(nothing, false);
    Game* const games[] = {&stock, &fast, &empty};
    const std::vector<Timing> times =
        timeCold({[&] { return stock.frame(); }, [&] { return fast.frame(); }, [&] { return empty.frame(); }},
                 [&](size_t game) { games[game]->tend(); });
    const Timing &before = times[0], &after = times[1];
    if (after.live < 0.9 * before.live) die("the accelerated nodes have too few particles in " + plan.what.name);
    const double base = times[2].microseconds();
    std::printf("| %s | %.0f | %.0f → %.0f | %.1f× | %.0f → %.0f | %.0f → %.0f | %.0f → %.0f |\n",
                plan.what.name.c_str(), before.live, before.microseconds() - base, after.microseconds() - base,
                (before.microseconds() - base) / (after.microseconds() - base), before.meanMicroseconds() - base,
                after.meanMicroseconds() - base, before.slowMicroseconds() - base, after.slowMicroseconds() - base,
                stock.drawCallsAFrame(), fast.drawCallsAFrame());
}

// The effects of a mix that end by themselves within two seconds.
inline Case shortEffects(const Case& mix) {
    Case shots;
    for (const Emitter& emitter : mix.emitters) {
        const ParticleNode* node = ParticleNode::create(emitter.file);
        const bool isShort = node->getDuration() > 0.03f && node->getDuration() + node->getLife() < 2;
        if (isShort && node->getEmissionRate() * node->getDuration() > 2) shots.emitters.push_back(emitter);
    }
    shots.name = "one-shots from " + std::to_string(shots.emitters.size()) + " files";
    return shots;
}

inline void frameRows(const std::string& folder, Setup setup) {
    const Case mix = folder.empty() ? Case() : realMix(folder);
    Plan shots(shortEffects(mix));
    shots.shotsAFrame = 1;
    frameHeading("The whole frame");
    for (const Plan& plan : {Plan(mix), Plan(workload("swirl", 200, 50)), Plan(workload("plain", 30, 200)),
                             Plan(workload("swirl", 10000)), shots}) {
        if (!plan.what.emitters.empty()) frameRow(plan, setup);
    }
}

// Scenes that are arranged in other ways.
inline void sceneRows(Setup setup) {
    using cocos2d::Scene;
    frameHeading("Other scenes");
    const auto row = [=](const char* name, Case what, void (*place)(Scene&, ParticleNode&)) {
        Plan plan(what);
        if (place) plan.place = place;
        frameRow(plan.named(what.name + name), setup);
    };
    const Case usual = workload("swirl", 200, 50);
    row("", workload("plain", 30, 2000), nullptr);
    for (int capacity : {8, 30, 200}) {
        row(", between sprites", workload("plain", capacity, 50), [](Scene& scene, ParticleNode& node) {
            scene.addChild(cocos2d::Sprite::create());
            scene.addChild(&node);
        });
    }
    static const auto batch = [](Scene& scene, ParticleNode& node) {
        if (!scene.getChildByTag(1))
            scene.addChild(cocos2d::ParticleBatchNode::createWithTexture(node.getTexture()), 0, 1);
        scene.getChildByTag(1)->addChild(&node, 0, 0);
    };
    row(", in a batch node", usual, batch);
    row(", nearly empty, in a batch node", usual,
        [](Scene& scene, ParticleNode& node) { node.setEmissionRate(2), batch(scene, node); });
    row(", with no particles, in a batch node", usual,
        [](Scene& scene, ParticleNode& node) { node.setEmissionRate(0), batch(scene, node); });
    row(", with global z-orders", usual, [](Scene& scene, ParticleNode& node) {
        node.setGlobalZOrder(static_cast<float>(scene.getChildrenCount() % 7) - 3);
        scene.addChild(&node);
    });
    row(", stretched", usual, [](Scene& scene, ParticleNode& node) { node.setScaleX(2), scene.addChild(&node); });
    row(", turned in 3D", usual, [](Scene& scene, ParticleNode& node) {
        node.setRotation3D(cocos2d::Vec3(30, 20, 0));
        scene.addChild(&node);
    });
    row(", hidden", usual, [](Scene& scene, ParticleNode& node) { node.setVisible(false), scene.addChild(&node); });
    Plan subclass(usual);
    subclass.subclass = true;
    frameRow(subclass.named(usual.name + ", of a game's subclass"), setup);
}
