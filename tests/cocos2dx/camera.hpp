// Compares screenshots of one scene built from stock nodes and from accelerated ones, on every drawing path.
#pragma once

#include <functional>

#include "screenshot.hpp"

using namespace cocos2d;

constexpr int WIDTH = Host::WIDTH, HEIGHT = Host::HEIGHT;

// Fills a scene, and returns what to do before each frame.
using Script = std::function<void(int frame)>;
using Build = std::function<Script(Scene*, Maker)>;

inline Picture shoot(const Build& build, Maker maker) {
    Director* director = Director::getInstance();
    Scene* scene = Scene::create();
    // Axmol seeds each node as it is made.
    std::srand(1);
    const Script script = build(scene, maker);
    // 4.0 leaves an error behind when it first compiles its shaders.
    glGetError();
    director->replaceScene(scene);
    runFrame(0);
    std::srand(1);
    // The software renderer is slow, so only some frames are drawn.
    for (int frame = 0; frame < 60; ++frame) {
        if (script) script(frame);
        frame % 20 == 10 ? runFrame(STEP) : director->getScheduler()->update(STEP);
    }
    const Picture picture = drawFrame(STEP);
    CHECK(glGetError() == GL_NO_ERROR, "OpenGL reported an error");
    director->replaceScene(Scene::create());
    runFrame(0);
    return picture;
}

// Stock on the left.
inline void save(const std::string& name, const Picture& stock, const Picture& fast) {
    std::vector<unsigned char> rows;
    for (int y = HEIGHT - 1; y >= 0; --y) {
        for (const Picture* side : {&stock, &fast}) {
            rows.insert(rows.end(), side->pixels.begin() + 4 * WIDTH * y, side->pixels.begin() + 4 * WIDTH * (y + 1));
        }
    }
    Image image;
    image.initWithRawData(rows.data(), static_cast<ssize_t>(rows.size()), 2 * WIDTH, HEIGHT, 8);
    CHECK(image.saveToFile(options().pictures + "/" + name + ".png", true), options().pictures);
}

enum class DrawCalls { Same, Any };

inline void compare(const std::string& name, DrawCalls drawCalls, const Picture& stock, const Picture& fast) {
    if (!options().pictures.empty()) save(name, stock, fast);
    const Difference found(stock, fast);
    std::printf("%s: %d of %d lit pixels off by more than 4, worst %d; draw calls %ld and %ld\n", name.c_str(),
                found.differing, found.lit, found.worst, stock.drawCalls, fast.drawCalls);
    CHECK(found.lit > 2000 && found.differing <= found.lit / 1000, "the pictures differ");
    CHECK(drawCalls == DrawCalls::Any || stock.drawCalls == fast.drawCalls, "");
}

// The usual one comes last.
inline std::vector<std::pair<const char*, quadspark::DrawOptions>> drawingPaths() {
    return {{"_engine", {false, false, false}},
            {"_copied", {false, false, true}},
            {"_quads", {false, true, true}},
            {"", {true, true, true}}};
}

// Returns how many draw calls were instanced.
inline long compare(const std::string& name, DrawCalls drawCalls, const Build& build) {
    context() = name;
    const Picture stock = shoot(build, Maker{false});
    long instanced = 0;
    for (const auto& path : drawingPaths()) {
        context() = name + path.first;
        quadspark::drawOptions() = path.second;
        const Picture fast = shoot(build, Maker{true});
        compare(context(), drawCalls, stock, fast);
        instanced = fast.instancedDraws;
        CHECK(path.second.instancing || instanced == 0, "");
    }
    return instanced;
}

// Small, spinning, many-coloured particles that cover one another, so that a wrong order shows.
inline Stock* spray(Stock* node, Vec2 position) {
    const int total = node->getTotalParticles();
    node->setPosition(position);
    node->setBlendAdditive(false);
    node->setLife(0.7f), node->setLifeVar(0.2f), node->setEmissionRate(total / 0.7f);
    node->setSpeed(110), node->setSpeedVar(70);
    node->setStartSize(total > 1000 ? 7 : 22), node->setStartSizeVar(3), node->setEndSpin(200);
    node->setEndColor(Color4F(position.x / WIDTH, position.y / HEIGHT, 0.5f, 0.8f));
    return node;
}

inline Stock* spray(Maker maker, int total, Vec2 position) {
    return spray(maker.preset<ParticleFlower>(total), position);
}
