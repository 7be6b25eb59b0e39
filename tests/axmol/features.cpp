// Axmol's own features, in stock and accelerated nodes side by side.

#include "effects.hpp"

namespace {

const std::string FIRE = QUADSPARK_ROOT "/examples/effects/fire.plist";

Twins sprays(int total) { return {spray(Maker{false}, total, Vec2::ZERO), spray(Maker{true}, total, Vec2::ZERO)}; }

void play(Twins& twins, int frames) {
    for (int frame = 0; frame < frames; ++frame) twins.update(frame % 7 ? STEP : 1.7f * STEP);
}

}  // namespace

TEST(features_one_by_one) {
    for (const Feature& feature : features()) {
        for (int variant = 0; variant < 6; ++variant) {
            context() = feature.name + " " + std::to_string(variant);
            // The last has about as many births in a step as quadspark makes by itself.
            Twins twins = sprays(variant == 5 ? 5000 : 150);
            twins.both([&](Stock* node) {
                node->setPositionType(static_cast<Stock::PositionType>(variant % 3));
                node->setOpacityModifyRGB(variant % 2);
                if (variant == 4) node->setEmitterMode(Stock::Mode::RADIUS), node->setStartRadius(80);
                feature.use(node);
            });
            for (int part = 0; part < 12; ++part) {
                twins.both([&](Stock* node) {
                    node->setPosition(7.0f * part, -3.0f * part);
                    if (part == 6) node->resetSystem();
                    if (part == 8) node->addParticles(9);
                    if (part == 10) node->stopSystem();
                });
                play(twins, 11);
            }
        }
        std::printf("%s: ", feature.name.c_str());
        Twins::report();
    }
}

TEST(features_in_pictures) {
    for (const Feature& feature : features()) {
        compare(feature.name, DrawCalls::Same, [&](Scene* scene, Maker maker) -> Script {
            for (int index = 0; index < 3; ++index) {
                Stock* node = spray(maker, 200, Vec2(180.0f + 140 * index, 240));
                scene->addChild(node);
                if (index != 1) feature.use(node);
            }
            return nullptr;
        });
    }
}

TEST(features_on_plists) {
    const std::vector<Feature> all = features();
    const std::string folder = options().effects.empty() ? QUADSPARK_ROOT "/examples/effects" : options().effects;
    size_t next = 0;
    for (const std::string& file : loadablePlists(folder)) {
        for (const Feature& feature : {all[next++ % all.size()], all.back()}) {
            context() = file + " with " + feature.name;
            Twins twins(Stock::create(file), Fast::create(file));
            if (hasExtras(file) || !twins.stock->getTexture()) continue;
            twins.both(feature.use);
            play(twins, 120);
        }
        releaseUnused();
    }
    Twins::report();
}

// Levels past 255 wrap, so one that is a rounding away from that can land at either end.
TEST(features_hsv_past_1_wraps_as_the_engines) {
    Twins twins = sprays(300);
    twins.both([](Stock* node) { useHsv(node, HSV(0, 1, 1), HSV(180, 0.5f, 0.5f)); });
    twins.comparesQuads = false;
    play(twins, 30);
    const V3F_C4B_T2F_Quad *stock = Inside::quads(twins.stock), *fast = Inside::quads(twins.fast);
    CHECK(twins.stock->getParticleCount() > 100, "");
    for (unsigned index = 0; index < 4 * twins.stock->getParticleCount(); ++index) {
        const int difference = (&stock[index / 4].tl.colors.r)[index % 4] - (&fast[index / 4].tl.colors.r)[index % 4];
        CHECK(std::abs(static_cast<int8_t>(difference)) <= 1, difference << " in quad " << index / 4);
    }
}

TEST(features_with_particles_alive) {
    Twins twins = sprays(200);
    twins.both([](Stock* node) { node->useHSV(true), addAnimations(node); });
    play(twins, 30);
    twins.both([](Stock* node) { node->useHSV(false), node->resetAnimationDescriptors(); });
    play(twins, 30);
    // Only this one can be switched on meanwhile: for the others, Axmol reads memory that it never wrote.
    twins.both([](Stock* node) { node->setLifeAnimation(true); });
    play(twins, 30);
    twins.both([](Stock* node) { node->addAnimationIndex(1, Rect(1, 2, 3, 4)), node->setAnimationReverse(true); });
    play(twins, 30);
    Twins::report();
}

TEST(features_of_chosen_births) {
    Twins twins = sprays(60);
    twins.both([](Stock* node) { node->setLoopAnimation(true), addAnimations(node), node->stopSystem(); });
    for (int call = 0; call < 20; ++call) {
        twins.both([=](Stock* node) { node->addParticles(7, call % 2 * 3, call % 3); });
        play(twins, 4);
    }
    Twins::report();
}

TEST(features_in_a_batch_node_or_a_games_class) {
    for (const Feature& feature : features()) {
        context() = feature.name;
        Twins own(spray(Stock::createWithTotalParticles(99), Vec2::ZERO),
                  spray(GamesClass::createWithTotalParticles(99), Vec2::ZERO));
        Twins batched = sprays(99);
        own.both([](Stock* node) { node->setTexture(sparkTexture()), node->setDuration(-1); });
        Vector<Node*> batches;
        batched.both([&](Stock* node) {
            batches.pushBack(ParticleBatchNode::createWithTexture(node->getTexture()));
            node->removeFromParent(), batches.back()->addChild(node), node->setPosition(30, 40);
        });
        for (Twins* twins : {&own, &batched}) twins->both(feature.use), play(*twins, 90);
    }
    Twins::report();
}

// Axmol itself crashes here, so its twin is made at the final size.
TEST(features_survive_a_change_of_capacity) {
    for (int first : {20, 400}) {
        Twins twins(spray(Maker{false}, 300, Vec2::ZERO), spray(Maker{true}, first, Vec2::ZERO));
        twins.fast->setTotalParticles(10);
        twins.both([](Stock* node) { node->useHSV(true), fadeIn(node), scaleIn(node); });
        twins.both([](Stock* node) { node->setLifeAnimation(true), addCells(node), node->setTotalParticles(300); });
        play(twins, 60);
    }
    Twins::report();
}

TEST(features_beside_extras) {
    const auto dragged = [](const char* key) {
        Fast* node = Fast::create(FIRE);
        CHECK(node->loadExtras({{"qsDrag", Value(50)}, {key, Value(1)}}), qs_last_error());
        return node;
    };
    const Feature point = shapes("", {Stock::createPointShape(Vec2(500, 0))});
    Fast *shaped = dragged("qsOpacity"), *prewarmed = dragged("qsPrewarm"), *faded = dragged("qsOpacity");
    point.use(shaped), point.use(prewarmed), fadeIn(faded);
    for (int frame = 0; frame < 30; ++frame) shaped->update(STEP), prewarmed->update(STEP), faded->update(STEP);
    const Vec3 oldest = (Inside::quads(shaped)->tl.vertices + Inside::quads(shaped)->br.vertices) / 2;
    CHECK(oldest.distance(Vec3(500, 0, 0)) < 10, oldest.x << ", " << oldest.y);
    CHECK(prewarmed->getExtras().drag == 0 && faded->getExtras().drag == 0, "extras that clash are removed");
}
