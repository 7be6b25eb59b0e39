// Extras, which the engine has no twin for: a node must do what the same effect does through the C ABI.

#include <set>

#include "check.hpp"
#include "logged.hpp"

using namespace cocos2d;

static Fast* atOrigin(Fast* node) {
    CHECK(node, "it must load");
    node->setPosition(Vec2::ZERO);
    return node;
}

static Value list(std::initializer_list<ValueMap> items) { return Value(ValueVector(items.begin(), items.end())); }

TEST(extras_from_a_dictionary_or_a_file) {
    ValueMap values = FileUtils::getInstance()->getValueMapFromFile(QUADSPARK_ROOT "/examples/effects/fire.plist");
    values["qsShape"] = "circle";
    values["qsShapeRadius"] = 40.0f;
    values["qsOutward"] = true;
    values["qsPrewarm"] = 2;
    values["qsAtlasColumns"] = 2;
    values["qsSizeStops"] = list({{{"at", Value(0)}, {"scale", Value(0.5f)}}, {{"at", Value(1)}, {"scale", Value(2)}}});
    const std::string file = FileUtils::getInstance()->getWritablePath() + "quadspark.plist";
    FileUtils::getInstance()->writeValueMapToFile(values, file);
    Fast* const nodes[] = {atOrigin(Fast::create(values)), atOrigin(Fast::create(file))};
    CHECK(nodes[1]->getResourceFile() == file, nodes[1]->getResourceFile());
    FileUtils::getInstance()->removeFile(file);

    qs_extras extras = qs_extras_default();
    extras.shape = QS_SHAPE_CIRCLE, extras.shape_radius = 40, extras.outward = true;
    extras.prewarm = 2, extras.atlas_columns = 2;
    extras.size_stop_count = 2, extras.size_stops[0] = {0, 0.5f}, extras.size_stops[1] = {1, 2};
    for (Fast* node : nodes) {
        node->updateParticleQuads();
        qs_config config;
        qs_system* system = nullptr;
        qs_system_config(node->getSystem(), &config);
        CHECK(qs_system_new(&config, &system) == QS_STATUS_OK, qs_last_error());
        qs_system_set_behavior(system, QS_BEHAVIOR_ENGINE_EXACT);
        qs_system_set_extras(system, &extras);
        std::vector<qs_quad> quads(config.total_particles);
        for (unsigned frame = 0; frame < 60; ++frame) {
            size_t count = 0;
            std::srand(frame), node->update(STEP);
            std::srand(frame), qs_system_set_seed(system, static_cast<uint64_t>(std::rand()));
            qs_system_update(system, STEP, quads.data(), quads.size() * sizeof(qs_quad), &count);
            CHECK(count > 50 && count == node->getParticleCount(), count << " in frame " << frame);
            CHECK(!std::memcmp(quads.data(), Inside::quads(node), count * sizeof(qs_quad)), "frame " << frame);
        }
        qs_system_free(system);
    }

    values["qsShape"] = "blob";
    CHECK(atOrigin(Fast::create(values))->getExtras().prewarm == 0, "unusable extras leave a plain effect");
}

TEST(a_file_of_bursts_alone) {
    ValueMap values =
        FileUtils::getInstance()->getValueMapFromFile(QUADSPARK_ROOT "/examples/effects/extras/bursts/volley.plist");
    Fast* node = atOrigin(Fast::create(values));
    for (int frame = 0; frame < 10; ++frame) node->update(STEP);
    CHECK(node->getEmissionRate() == 0 && node->getParticleCount() == 20, node->getParticleCount());

    values["qsEmissionRate"] = -1;
    node = atOrigin(Fast::create(values));
    CHECK(node->getEmissionRate() > 0 && node->getExtras().burst_count == 0, "an unusable rate leaves a plain effect");
}

TEST(extras_from_calls) {
    Fast* node = atOrigin(Fast::createWithTotalParticles(30));
    node->setPositionType(Stock::PositionType::GROUPED);
    node->setLife(10), node->setDuration(-1), node->setStartSize(4);
    Node* parent = Node::create();
    parent->setPosition(300, 200), parent->setRotation(40);
    parent->addChild(node);
    node->setAutoRemoveOnFinish(true);

    qs_extras extras = node->getExtras();
    extras.shape = QS_SHAPE_POINTS, extras.drag = 3;
    extras.burst_count = 2, extras.bursts[0] = {0, 20}, extras.bursts[1] = {3, 5};
    extras.attractors_in_world = true;
    extras.attractor_count = 1, extras.attractors[0] = {{100, 50}, 2000, 0, 30};
    CHECK(node->setSpawnPoints({Vec2(-20, 0), Vec2(20, 0)}) && node->setExtras(extras), qs_last_error());
    size_t absorbed = 0;
    for (int frame = 0; frame < 600 && node->getParent(); ++frame) {
        node->update(STEP);
        absorbed += node->getAbsorbed(0);
        const V3F_C4B_T2F_Quad* quads = Inside::quads(node);
        for (unsigned index = 0; index < node->getParticleCount(); ++index) {
            const Vec3 corner = quads[index].tl.vertices;
            const Vec2 world = node->convertToWorldSpace(Vec2(corner.x, corner.y));
            CHECK(Rect(60, 10, 270, 220).containsPoint(world), world.x << ", " << world.y);
        }
    }
    CHECK(absorbed == 25 && !node->getParent(), absorbed << " absorbed");

    extras.drag = -1;
    CHECK(!node->setExtras(extras) && node->getExtras().drag == 3, "");
}

static const std::string VOLLEY = QUADSPARK_ROOT "/examples/effects/extras/bursts/volley.plist";
static const std::string RING = QUADSPARK_ROOT "/examples/effects/extras/shapes/ring.plist";

TEST(extras_of_any_node) {
    qs_extras extras = qs_extras_default();
    extras.drag = 2;
    for (Node* node : std::vector<Node*>{Fast::create(), quadspark::Accelerated<ParticleSun>::create(),
                                         GamesClass::createWithTotalParticles(5)}) {
        quadspark::Extras* found = quadspark::extrasOf(node);
        CHECK(found && found->setExtras(extras) && found->getExtras().drag == 2, "");
        CHECK(found->loadExtras({{"qsOpacity", Value(0.5f)}, {"qsEmissionRate", Value(7)}}), qs_last_error());
        CHECK(!found->loadExtras({{"qsOpacity", Value(9)}}), "");
        CHECK(found->getExtras().opacity == 0.5f && found->getExtras().drag == 0, "");
        CHECK(static_cast<Stock*>(node)->getEmissionRate() == 7, "");
    }
    for (Node* node : std::vector<Node*>{nullptr, Node::create(), Stock::create()})
        CHECK(!quadspark::extrasOf(node), "");
}

TEST(extras_keep_their_rate_through_a_change_of_capacity) {
    ParticleBatchNode* batch = ParticleBatchNode::createWithTexture(sparkTexture());
    Fast *batched = Fast::create(VOLLEY), *inCode = Fast::create(QUADSPARK_ROOT "/examples/effects/fire.plist");
    batched->setTexture(sparkTexture());
    batch->addChild(batched);
    inCode->setExtras(batched->getExtras());
    inCode->setEmissionRate(0);
    for (Fast* node : {Fast::create(VOLLEY), batched, inCode}) {
        for (int total : {400, 100}) {
            node->setTotalParticles(total);
            for (int frame = 0; frame < 10; ++frame) node->update(STEP);
            CHECK(node->getEmissionRate() == 0 && node->getParticleCount() == 20, node->getParticleCount());
        }
    }
    Fast* ring = Fast::create(RING);
    ring->setTotalParticles(400);
    CHECK(ring->getEmissionRate() == 400 / ring->getLife(), "other extras leave the rate to the engine");
}

TEST(extras_load_through_a_pointer_to_the_engines_class) {
    for (Stock* node : std::vector<Stock*>{Fast::create(), quadspark::Accelerated<ParticleSun>::create(),
                                           GamesClass::createWithTotalParticles(5)}) {
        quadspark::Extras& extras = *quadspark::extrasOf(node);
        for (int again = 0; again < 2; ++again) {
            CHECK(node->initWithFile(VOLLEY), "");
            for (int frame = 0; frame < 10 && !again; ++frame) node->update(STEP);
            CHECK(again || node->getParticleCount() == 20, node->getParticleCount());
            CHECK(extras.getExtras().burst_count > 0 && node->getEmissionRate() == 0, node->getEmissionRate());
            extras.setExtras(qs_extras_default());
        }
        node->initWithTotalParticles(node->getTotalParticles());
        CHECK(extras.getExtras().burst_count == 0, "no file was loaded");
        CHECK(node->initWithFile(VOLLEY), "");
        node->setEmissionRate(3);
        node->update(STEP);
        CHECK(node->getEmissionRate() == 3, "the game's rate came later");
        CHECK(node->initWithFile(QUADSPARK_ROOT "/examples/effects/fire.plist"), "");
        CHECK(extras.getExtras().burst_count == 0 && node->getEmissionRate() > 3, "this file has no extras");
    }
}

TEST(extras_shape_added_particles) {
    Fast* node = atOrigin(Fast::createWithTotalParticles(60));
    node->setLife(5), node->setStartSize(2), node->stopSystem();
    node->loadExtras({{"qsShape", Value("circle")}, {"qsShapeRadius", Value(50)}, {"qsShapeInnerRadius", Value(40)}});
    const Vec2 sources[] = {Vec2(0, 0), Vec2(300, 0), Vec2(300, 0)};
    for (int call = 0; call < 3; ++call) {
        node->setSourcePosition(sources[call]);
        node->addParticles(20);
        if (call > 0) node->update(STEP);
    }
    const V3F_C4B_T2F_Quad* quads = Inside::quads(node);
    std::set<float> places;
    for (int index = 0; index < 60; ++index) {
        const Vec3 centre = (quads[index].tl.vertices + quads[index].br.vertices) / 2;
        const float distance = Vec2(centre.x, centre.y).distance(sources[index / 20]);
        CHECK(distance > 39.9f && distance < 50.1f, distance << " for particle " << index);
        places.insert(centre.y);
    }
    CHECK(places.size() > 55, places.size() << " places");
}

TEST(extras_name_each_unknown_key_once) {
    ValueMap values = FileUtils::getInstance()->getValueMapFromFile(RING);
    values["qsDragg"] = values["QsOpacity"] = 1;
    values["qsBurts"] = list({{{"time", Value(0)}, {"count", Value(5)}}});
    values["qsAttractors"] = list({{{"strenght", Value(1)}}, {{"strenght", Value(2)}}});
    const std::string file = FileUtils::getInstance()->getWritablePath() + "misspelt.plist";
    FileUtils::getInstance()->writeValueMapToFile(values, file);
    Fast* node = nullptr;
    const std::string texts[] = {logged([&] { Fast::create(values); }),
                                 logged([&] { Fast::create(file), node = Fast::create(file); })};
    FileUtils::getInstance()->removeFile(file);
    for (const std::string& text : texts) {
        CHECK(std::count(text.begin(), text.end(), '\n') == 4, text);
        for (const char* key : {"qsDragg", "QsOpacity", "qsBurts", "strenght in qsAttractors"}) {
            CHECK(text.find(key) != std::string::npos, text);
        }
    }
    CHECK(texts[1].find(file) != std::string::npos && node->getExtras().shape == QS_SHAPE_CIRCLE, texts[1]);
    CHECK(logged([] { Fast::create(VOLLEY), Fast::create(RING); }).empty(), "");
}
