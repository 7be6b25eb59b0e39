// Effects of several layers. tests/adapter has their logic; here is what takes an engine.

#include <algorithm>
#include <cmath>

#include "bend.hpp"
#include "camera.hpp"
#include "logged.hpp"

static ValueMap fire() {
    ValueMap values = FileUtils::getInstance()->getValueMapFromFile(QUADSPARK_ROOT "/examples/effects/fire.plist");
    values["sourcePositionx"] = values["sourcePositiony"] = 0;
    return values;
}

// Every particle is the same, so that the seed does not matter, and none dies within a picture's time.
static ValueMap stream(const std::string& image, float angle, bool isAdditive) {
    ValueMap values = FileUtils::getInstance()->getValueMapFromFile(QUADSPARK_ROOT "/examples/effects/" + image);
    for (auto& pair : values) {
        if (pair.first.find("Variance") != std::string::npos) pair.second = 0;
    }
    const ValueMap own = {{"maxParticles", Value(31)},     {"particleLifespan", Value(3)},
                          {"duration", Value(-1)},         {"emitterType", Value(0)},
                          {"speed", Value(150)},           {"angle", Value(angle)},
                          {"startParticleSize", Value(70)}, {"finishParticleSize", Value(70)},
                          {"blendFuncSource", Value(1)},   {"blendFuncDestination", Value(isAdditive ? 1 : 771)}};
    for (const auto& pair : own) values[pair.first] = pair.second;
    return values;
}

static ValueMap layered(std::vector<ValueMap> layers) {
    layers[0]["qsLayers"] = ValueVector(layers.begin() + 1, layers.end());
    return layers[0];
}

static std::vector<ValueMap> streams() {
    return {stream("fire.plist", 80, true), stream("bubbles.plist", 90, false), stream("fire.plist", 100, false)};
}

struct TemporaryFile {
    explicit TemporaryFile(const ValueMap& values) { FileUtils::getInstance()->writeValueMapToFile(values, path); }
    ~TemporaryFile() { FileUtils::getInstance()->removeFile(path); }

    const std::string path = FileUtils::getInstance()->getWritablePath() + "layered.plist";
};

// Compares one node of three layers with three stock nodes. `arrange` is called for each node.
static void compareWithThreeNodes(const std::string& name, std::function<void(Scene*, Stock*)> arrange) {
    std::vector<ValueMap> layers = streams();
    // The last takes the image of the first.
    layers[2].erase("textureImageData");
    const TemporaryFile file(layered(layers));
    compare("layers_" + name, DrawCalls::Any, [&](Scene* scene, Maker maker) -> Script {
        std::vector<Stock*> nodes;
        for (ValueMap& values : streams()) nodes.push_back(Stock::create(values));
        if (maker.accelerated) nodes = {Fast::create(file.path)};
        for (Stock* node : nodes) node->setPosition(300, 120), arrange(scene, node);
        return [=](int frame) {
            for (Stock* node : nodes) node->setPositionX(300 + frame);
        };
    });
}

TEST(layers_draw_as_separate_nodes_would) {
    compareWithThreeNodes("plain", [](Scene* scene, Stock* node) { scene->addChild(node); });
    compareWithThreeNodes("grouped", [](Scene* scene, Stock* node) {
        node->setPositionType(Stock::PositionType::GROUPED), node->setRotation(30), node->setScaleX(1.5f);
        scene->addChild(node);
    });
    compareWithThreeNodes("in_3d", [](Scene* scene, Stock* node) {
        node->setRotation3D(Vec3(30, 20, 0));
        scene->addChild(node);
    });
    compareWithThreeNodes("over_a_later_sprite", [](Scene* scene, Stock* node) {
        node->setGlobalZOrder(2);
        scene->addChild(node);
        scene->addChild(LayerColor::create(Color4B::BLUE, WIDTH, 200));
    });
    compareWithThreeNodes("after_a_sprite", [](Scene* scene, Stock* node) {
        if (scene->getChildrenCount() < 2) scene->addChild(Sprite::create());
        scene->addChild(node);
    });
#if !QUADSPARK_AXMOL
    compareWithThreeNodes("with_a_shader", [](Scene* scene, Stock* node) {
        bend(node, quadspark::extrasOf(node));
        scene->addChild(node);
    });
#endif
}

static int litPixels(Node* node) {
    Scene* scene = Scene::create();
    scene->addChild(node);
    node->setPosition(300, 120);
    Director::getInstance()->replaceScene(scene);
    runFrame(0);
    for (int frame = 0; frame < 60; ++frame) Director::getInstance()->getScheduler()->update(STEP);
    const Picture picture = drawFrame(STEP);
    Director::getInstance()->replaceScene(Scene::create());
    runFrame(0);
    return Difference(picture, picture).lit;
}

TEST(layers_fade_and_hide_with_the_node) {
    ValueMap values = layered(streams());
    const int lit = litPixels(Fast::create(values));
    Fast *hidden = Fast::create(values), *faded = Fast::create(values), *dimmed = Fast::create(values);
    RefPtr<Node> parent = Node::create(), kept[] = {hidden, dimmed};
    hidden->setVisible(false);
    parent->setCascadeOpacityEnabled(true), parent->addChild(faded), parent->runAction(FadeOut::create(0.5f));
    qs_extras extras = dimmed->getExtras();
    extras.opacity = 0;
    dimmed->setExtras(extras);
    CHECK(lit > 2000 && !litPixels(kept[0]) && !litPixels(parent) && !litPixels(kept[1]), lit);

    values.erase("textureImageData"), values.erase("textureFileName");
    CHECK(litPixels(Fast::create(values)) > 2000, "the other layers have images");
    struct Subclass : Fast {
        static Fast* create(ValueMap& values) { return createAs<Subclass>(values); }
    };
    values = layered(streams());
    CHECK(std::abs(litPixels(Subclass::create(values)) - lit) < 20, "a subclass draws them all");
}

TEST(layers_keep_their_own_images) {
    std::vector<ValueMap> layers = streams();
    const int lit = litPixels([&] {
        ValueMap values = layered(layers);
        return Fast::create(values);
    }());
    for (const char* name : {"same.png", ""}) {
        layers[1]["textureFileName"] = layers[2]["textureFileName"] = name;
        ValueMap values = layered(layers);
        const TemporaryFile file(values);
        CHECK(litPixels(Fast::create(values)) == lit, name);
        for (int again = 0; again < 2; ++again) CHECK(litPixels(Fast::create(file.path)) == lit, name);
    }
}

// A short puff, and a far larger one after it has died.
static ValueMap twoPuffs() {
    ValueMap first = fire(), second = fire();
    first["maxParticles"] = 10, second["maxParticles"] = 900, second["qsDelay"] = 1;
    for (ValueMap* values : {&first, &second}) {
        (*values)["duration"] = (*values)["particleLifespan"] = 0.25f, (*values)["particleLifespanVariance"] = 0;
    }
    return layered({first, second});
}

static void play(Stock* node, int frames) {
    for (int frame = 0; frame < frames; ++frame) node->update(STEP);
}

TEST(layers_through_a_pointer_to_the_engines_class) {
    const TemporaryFile file(twoPuffs());
    Stock *loadedLater = Fast::create(), *subclass = GamesClass::createWithTotalParticles(5);
    CHECK(loadedLater->initWithFile(file.path) && subclass->initWithFile(file.path), "");
    for (Stock* node : {static_cast<Stock*>(Fast::create(file.path)), loadedLater, subclass}) {
        Node::create()->addChild(node);
        node->setAutoRemoveOnFinish(true);
        CHECK(quadspark::extrasOf(node)->getLayerCount() == 2 && node->getTotalParticles() == 10, "");
        play(node, 50);
        CHECK(node->getParticleCount() == 0 && node->isActive() && node->getParent(), "it waits for the second");
        play(node, 24);
        CHECK(node->getParticleCount() > 700, node->getParticleCount());
        node->addParticles(10), node->resetSystem(), node->addParticles(3);
        play(node, 1);
        // Axmol's adds none to a node that is full, as it is until the step after a reset.
        CHECK(node->getParticleCount() == (QUADSPARK_AXMOL ? 0 : 3), node->getParticleCount());
        for (int total : {20, 2000}) {
            node->setTotalParticles(total);
            play(node, 14);
            CHECK(node->getParticleCount() > 0.8 * total, node->getParticleCount());
            play(node, 60);
            CHECK(node->getParticleCount() > 700, node->getParticleCount());
        }
        play(node, 20);
        CHECK(!node->getParent(), node->getParticleCount());

        CHECK(node->initWithFile(QUADSPARK_ROOT "/examples/effects/fire.plist"), "");
        play(node, 5);
        CHECK(quadspark::extrasOf(node)->getLayerCount() == 1 && node->getParticleCount() > 0, "");
    }
}

TEST(layers_that_are_unusable_leave_what_the_engine_plays) {
    const auto fault = [](const char* key, Value value) {
        std::vector<ValueMap> layers = streams();
        layers[2][key] = value;
        return layered(layers);
    };
    ValueMap notAList = fire(), notLayers = fire();
    notAList["qsLayers"] = 3, notLayers["qsLayers"] = ValueVector{Value(3)};
    std::pair<ValueMap, const char*> cases[] = {
        {fault("qsShape", Value("blob")), "layer 2: qsShape is \"blob\", but must be none, circle"},
        {fault("maxParticles", Value(2000000000)), "layer 2: total_particles"},
        {fault("textureImageData", Value("AAAA")), "layer 2: qsLayers holds what the engine cannot load"},
        {layered(std::vector<ValueMap>(40, fire())), "limit of 32"},
        {notAList, "qsLayers"},
        {notLayers, "layer 1: qsLayers"}};
    for (auto& each : cases) {
        Fast* node = nullptr;
        const std::string text = logged([&] { node = Fast::create(each.first); });
        CHECK(node && text.find(each.second) != std::string::npos, text);
        play(node, 30);
        CHECK(node->getLayerCount() == 1 && node->getParticleCount() > 0, each.second);
    }
    ValueMap misspelt = fault("qsDragg", Value(1));
    misspelt["qsName"] = "flames";
    const std::string text = logged([&] { CHECK(Fast::create(misspelt)->getLayerCount() == 3, ""); });
    CHECK(std::count(text.begin(), text.end(), '\n') == 1 && text.find("layer 2 of") != std::string::npos, text);
}

TEST(layers_in_a_batch_node) {
    ValueMap values = twoPuffs();
    RefPtr<Fast> node = Fast::create(values);
    ParticleBatchNode* batch = ParticleBatchNode::createWithTexture(node->getTexture());
    play(node, 70);
    const std::string text = logged([&] { batch->addChild(node); });
    CHECK(text.find("only the first layer") != std::string::npos, text);
    play(node, 2);
    batch->removeChild(node, true);
    node->resetSystem();
    CHECK(litPixels(node) > 100, "out of it, the second shows again");
}

TEST(colliders_and_events) {
    ValueMap values = stream("fire.plist", 90, true);
    Fast* node = Fast::create(values);
    Node* parent = Node::create();
    parent->setPosition(100, 50), parent->setScale(2), parent->addChild(node);
    node->setPosition(10, 0);
    qs_collider ceiling = {};
    ceiling.position[1] = ceiling.end[1] = 150, ceiling.end[0] = WIDTH;
    CHECK(node->setColliders({ceiling}) && node->recordEvents(QS_RECORD_HITS | QS_RECORD_DEATHS), qs_last_error());
    int hits = 0, deaths = 0;
    for (int frame = 0; frame < 240; ++frame) {
        node->update(STEP);
        for (const qs_event& event : node->getEvents()) {
            const Vec2 place(event.position[0], event.position[1]);
            const bool isHit = event.kind == QS_EVENT_KIND_HIT;
            CHECK(isHit ? place.distance(Vec2(120, 150)) < 0.1f : place.y < 150, place.x << ", " << place.y);
            ++(isHit ? hits : deaths);
        }
    }
    CHECK(hits >= 30 && deaths >= 9, hits << " hits and " << deaths << " deaths");
    CHECK(!node->recordEvents(QS_RECORD_HITS, 1) && !node->getSystem(1), "it has one layer");
}
