// Lifetimes and allocations. Build against an engine with AddressSanitizer to get the most from these.

#include <cmath>
#include <new>

#include <quadspark/report.hpp>

#include "check.hpp"

using namespace cocos2d;

// The linker sends the engine's, the adapter's and the library's allocations here, but not the GL driver's.
static size_t allocations = 0;

#define COUNT_CALLS(name, result, parameters, arguments) \
    extern "C" result __real_##name parameters;          \
    extern "C" result __wrap_##name parameters { return ++allocations, __real_##name arguments; }
COUNT_CALLS(malloc, void*, (size_t size), (size))
COUNT_CALLS(calloc, void*, (size_t count, size_t size), (count, size))
COUNT_CALLS(realloc, void*, (void* old, size_t size), (old, size))
COUNT_CALLS(posix_memalign, int, (void** block, size_t alignment, size_t size), (block, alignment, size))
COUNT_CALLS(_Znwm, void*, (size_t size), (size))
COUNT_CALLS(_Znam, void*, (size_t size), (size))
COUNT_CALLS(_ZnwmRKSt9nothrow_t, void*, (size_t size, const std::nothrow_t& tag), (size, tag))
COUNT_CALLS(_ZnamRKSt9nothrow_t, void*, (size_t size, const std::nothrow_t& tag), (size, tag))

static void render(Node* root) {
    Renderer* renderer = Director::getInstance()->getRenderer();
    root->visit(renderer, Mat4::IDENTITY, 0);
    renderer->render();
}

static Stock* sparks(int total) {
    Stock* node = Maker{true}.preset<ParticleSun>(total);
    node->setStartSize(1), node->setStartSizeVar(0);
    return node;
}

TEST(no_allocation_per_frame) {
    Node* root = Node::create();
    const size_t beforeNodes = allocations;
    std::vector<Stock*> nodes;
    for (int total : {20000, 3000, 300, 200, 5}) nodes.push_back(sparks(total)), root->addChild(nodes.back());
    CHECK(allocations > beforeNodes, "allocations are not being counted");

    const auto update = [&](int frame) {
        for (Stock* node : nodes) {
            node->setPosition(frame % 100, 0);
            node->setAngle(frame);
            if (frame % 100 == 98) node->resetSystem();
            if (frame % 100 == 99) node->addParticles(3);
            node->update(STEP);
        }
    };
    const size_t beforeUpdates = allocations;
    for (int frame = 0; frame < 1000; ++frame) update(frame);
    CHECK(allocations == beforeUpdates, allocations - beforeUpdates << " allocations in updates");

    // Like the renderer's queues, the adapter's commands grow to fit the busiest frame.
    glEnable(GL_RASTERIZER_DISCARD);
    size_t beforeFrames = 0;
    for (int frame = 0; frame < 300; ++frame) {
        if (frame == 100) beforeFrames = allocations;
        update(frame);
        render(root);
    }
    glDisable(GL_RASTERIZER_DISCARD);
    const size_t inFrames = allocations - beforeFrames;
    const size_t beforeEmptyFrames = allocations;
    root->setVisible(false);
    for (int frame = 100; frame < 300; ++frame) render(root);
    CHECK(inFrames == allocations - beforeEmptyFrames, inFrames << " allocations in frames");
}

// Older engines keep no list of them, so there the scene's are counted.
static ssize_t runningSystems() {
#if QUADSPARK_COCOS_VERSION >= 0x00031700
    return ParticleSystem::getAllParticleSystems().size();
#else
    return static_cast<ssize_t>(quadspark::report().accelerated.nodes);
#endif
}

TEST(ten_thousand_lives) {
    Scene* scene = Director::getInstance()->getRunningScene();
    RefPtr<ParticleBatchNode> batch = ParticleBatchNode::createWithTexture(sparkTexture(), 1);
    scene->addChild(batch);
    const ssize_t running = runningSystems();
    const ssize_t children = scene->getChildrenCount();
    int outstayed = 0;
    glEnable(GL_RASTERIZER_DISCARD);
    for (int cycle = 0; cycle < 10000; ++cycle) {
        Stock* node = sparks(cycle % 500 == 0 ? 2500 : cycle % 170);
        node->setLife(0.1f), node->setLifeVar(0.1f), node->setEmissionRate(30000), node->setDuration(0.1f);
        node->setAutoRemoveOnFinish(true);
        (cycle % 3 ? static_cast<Node*>(scene) : batch.get())->addChild(node, cycle % 4, cycle);
        releaseUnused();
        node->update(0);
        if (cycle % 5 == 0) node->setTotalParticles(cycle % 310);
        if (cycle % 7 == 0) static_cast<quadspark::Accelerated<ParticleSun>*>(node)->particleData();
        if (cycle % 11 == 0) node->addParticles(Inside::allocated(node) - static_cast<int>(node->getParticleCount()));
        if (cycle % 13 == 0) {
            const RefPtr<Stock> kept = node;
            node->removeFromParent();
            node->setTotalParticles(cycle % 90);
            if (cycle % 2) node->initWithTotalParticles(40);
            scene->addChild(node, 0, cycle);
        }
        // Most remove themselves, in their update.
        Director::getInstance()->getScheduler()->update(0.06f);
        if (cycle % 4 == 0) render(scene);
        for (Node* parent : {static_cast<Node*>(scene), static_cast<Node*>(batch.get())}) {
            if (Node* old = cycle < 6 ? nullptr : parent->getChildByTag(cycle - 6))
                old->removeFromParent(), ++outstayed;
        }
    }
    glDisable(GL_RASTERIZER_DISCARD);
    CHECK(outstayed > 0 && outstayed < 5000, outstayed << " nodes did not remove themselves");
    for (int cycle = 9994; cycle < 10000; ++cycle) scene->removeChildByTag(cycle), batch->removeChildByTag(cycle);
    CHECK(runningSystems() == running, "");
    CHECK(scene->getChildrenCount() == children && batch->getTextureAtlas()->getTotalQuads() == 0, "");
    batch->removeFromParent();
}

TEST(nodes_may_go_between_their_visit_and_the_render) {
    Renderer* renderer = Director::getInstance()->getRenderer();
    RefPtr<Node> root = Node::create();
    for (int index = 0; index < 4; ++index) {
        Stock* node = sparks(300);
        node->update(1);
        root->addChild(node, 0, index);
    }
    releaseUnused();
    const auto count = [&](int tag) { return static_cast<Stock*>(root->getChildByTag(tag))->getParticleCount(); };
    root->visit(renderer, Mat4::IDENTITY, 0);
    root->removeChildByTag(3);
    static_cast<Stock*>(root->getChildByTag(1))->setTotalParticles(5000);
    renderer->clearDrawStats();
    renderer->render();
    CHECK(count(0) && renderer->getDrawnVertices() == 6 * (count(0) + count(2)), renderer->getDrawnVertices());
}

TEST(unusable_settings) {
    using Setter = void (*)(Stock*, float);
    const Setter setters[] = {
        [](Stock* node, float value) { node->setEmissionRate(value); },
        [](Stock* node, float value) { node->setLifeVar(value); },
        [](Stock* node, float value) { node->setSpeed(value); },
        [](Stock* node, float value) { node->setDuration(value); },
        [](Stock* node, float value) { node->setPositionX(value); },
        [](Stock* node, float value) { node->setScale(value); },
        [](Stock* node, float value) { node->update(value); },
    };
    for (Setter set : setters) {
        for (float value : {NAN, -INFINITY, 1e30f, -5.0f}) {
            Stock* node = sparks(50);
            for (int frame = 0; frame < 20; ++frame) {
                if (frame == 10) set(node, value), node->addParticles(node->getParticleCount() < 40 ? 2 : 0);
                node->update(STEP);
            }
            CHECK(node->getParticleCount() <= 50, node->getParticleCount());
            render(node);
            const V3F_C4B_T2F_Quad* quads = Inside::quads(node);
            for (unsigned index = 0; index < node->getParticleCount(); ++index) {
                CHECK(std::isfinite(quads[index].tl.vertices.x), value);
            }
        }
    }
}
