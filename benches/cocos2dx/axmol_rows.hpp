// The whole frame of nodes that use Axmol's own features.
#pragma once

#include "frame_rows.hpp"

inline void axmolRows(Setup setup) {
    frameHeading("Axmol's own features");
    const auto row = [=](const char* name, void (*use)(ParticleNode&)) {
        Plan plan(workload("swirl", 200, 50));
        plan.place = [=](ax::Scene& scene, ParticleNode& node) { use(node), scene.addChild(&node); };
        frameRow(plan.named(plan.what.name + name), setup);
    };
    row(", from a circle", [](ParticleNode& node) {
        node.setEmissionShapes(true), node.addEmissionShape(ParticleNode::createCircleShape(ax::Vec2::ZERO, 80));
    });
    row(", with HSV", [](ParticleNode& node) { node.useHSV(true), node.setHueVar(90); });
    row(", fading and scaling in", [](ParticleNode& node) { node.setSpawnFadeIn(0.3f), node.setSpawnScaleIn(0.3f); });
    row(", animated", [](ParticleNode& node) { node.setLifeAnimation(true), node.setAnimationIndicesAtlas(8); });
}
