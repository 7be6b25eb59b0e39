// Each of Axmol's own features, switched on in a node.
#pragma once

#include "camera.hpp"
#include "twins.hpp"

struct Feature {
    std::string name;
    std::function<void(Stock*)> use;
};

// Four cells of the presets' image, which differ enough to tell apart in a picture.
inline void addCells(Stock* node) {
    for (unsigned short cell = 0; cell < 4; ++cell) {
        node->addAnimationIndex(cell, Rect(cell % 2 * 16, cell / 2 * 16, 16, 16));
    }
}

// The second names a cell that does not exist, which shows the whole image.
inline void addAnimations(Stock* node) {
    addCells(node);
    node->addAnimationIndex(900, Rect(8, 8, 12, 20));
    node->setAnimationDescriptor(0, 0.2f, 0.1f, {0, 1, 2, 3});
    node->setAnimationDescriptor(3, 0.1f, 0.05f, {900, 1, 77}, true);
}

inline Feature shapes(const std::string& name, std::vector<EmissionShape> list) {
    return {name, [=](Stock* node) {
                node->setEmissionShapes(true);
                for (const EmissionShape& shape : list) node->addEmissionShape(shape);
            }};
}

// A slanting band.
inline EmissionShape maskShape() {
    std::vector<unsigned char> pixels(4 * 16 * 16, 255);
    for (size_t at = 0; at < 16 * 16; ++at) pixels[4 * at + 3] = (at % 16 + at / 16) / 4 == 3 ? 255 : 0;
    Image image;
    image.initWithRawData(pixels.data(), static_cast<ssize_t>(pixels.size()), 16, 16, 8);
    ParticleEmissionMaskCache::getInstance()->bakeEmissionMask("#band", &image);
    return Stock::createMaskShape("#band", Vec2(5, 0), Vec2(120, 90), Vec2::ONE, 20);
}

inline void useHsv(Stock* node, const HSV& hsv, const HSV& variance) {
    node->useHSV(true), node->setHSV(hsv), node->setHSVVar(variance);
}

// Once a node has the arrays, Axmol's setters ignore any time but 0, so only a subclass can give a variance too.
struct Varied : Stock {
    static void fadeIn(Stock* node) { node->setSpawnFadeIn(0.3f), node->*&Varied::_spawnFadeInVar = 0.2f; }
    static void scaleIn(Stock* node) { node->setSpawnScaleIn(0.4f), node->*&Varied::_spawnScaleInVar = 0.3f; }
};

constexpr auto fadeIn = Varied::fadeIn, scaleIn = Varied::scaleIn;

inline std::vector<Feature> features() {
    const EmissionShape circle = Stock::createCircleShape(Vec2(10, -20), 150, 2);
    const EmissionShape frame = Stock::createRectTorusShape(Vec2::ZERO, Size(100, 60), Size(140, 90));
    return {
        shapes("point", {Stock::createPointShape(Vec2(30, 40))}),
        shapes("rectangle", {Stock::createRectShape(Vec2(5, 5), Size(200, 40))}),
        shapes("frame", {frame}),
        shapes("circle", {circle}),
        shapes("cone", {Stock::createConeShape(Vec2::ZERO, 200, 30, 70)}),
        shapes("ring", {Stock::createTorusShape(Vec2::ZERO, 120, 160)}),
        shapes("sector", {Stock::createConeTorusShape(Vec2::ZERO, 120, 160, 90, 120, 0.5f)}),
        shapes("mask", {maskShape()}),
        shapes("two_shapes", {circle, frame}),
        shapes("no_shapes", {}),
        {"spawn_angle", [](Stock* node) { node->setSpawnAngle(40), node->setSpawnAngleVar(100); }},
        {"hsv", [](Stock* node) { useHsv(node, HSV(30, 0.8f, 0.9f), HSV(400, 0.2f, 0.1f)); }},
        {"hsv_of_grey",
         [](Stock* node) {
             node->setStartColor(Color4F(0.5f, 0.5f, 0.5f, 1)), node->setStartColorVar(Color4F(1e-5f, 0, 1e-5f, 0));
             node->setEndColor(Color4F(0.7f, 0.7f, 0.7f, 0.5f)), node->setEndColorVar(Color4F(0, 0, 0, 0));
             useHsv(node, HSV(-50, 1, 1), HSV(0, 0, 0));
         }},
        {"fade_in", fadeIn},
        {"scale_in", scaleIn},
        {"life_animation", [](Stock* node) { node->setLifeAnimation(true), addCells(node); }},
        {"life_animations_reversed",
         [](Stock* node) { node->setLifeAnimation(true), node->setAnimationReverse(true), addAnimations(node); }},
        {"random_cell", [](Stock* node) { node->setEmitterAnimation(true), addCells(node); }},
        {"emitter_animations", [](Stock* node) { node->setEmitterAnimation(true), addAnimations(node); }},
        {"loop_animations", [](Stock* node) { node->setLoopAnimation(true), addAnimations(node); }},
        {"fixed_rate", [](Stock* node) { node->setFixedFPS(13); }},
        {"time_scale", [](Stock* node) { node->setTimeScale(1.7f); }},
        {"simulate", [](Stock* node) { node->simulate(1.01f, 30); }},
        {"everything",
         [=](Stock* node) {
             shapes("", {circle, frame}).use(node), node->setSpawnAngleVar(90);
             useHsv(node, HSV(0, 0.7f, 1), HSV(90, 0.3f, 0)), fadeIn(node), scaleIn(node);
             node->setLoopAnimation(true), addAnimations(node), node->setAnimationSpeedTimescaleIndependent(true);
             node->setFixedFPS(25), node->setTimeScale(0.8f), node->simulate(0.51f, 30);
         }},
    };
}
