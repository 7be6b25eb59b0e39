// A world that plays the subjects as layers, beside a twin on the portable instruction set.
#pragma once

#include "features.hpp"

struct Worlds {
    quadspark::World world, twin;

    template <class Function, class... Arguments> bool call(Function function, Arguments... arguments) {
        if (!accepted(function(or_null(world.get()), arguments...))) return false;
        OK(function(twin.get(), arguments...));
        return true;
    }

    void update() {
        const float dt = any_step();
        const size_t all = world.capacity() * sizeof(qs_quad);
        Fenced buffer(one_in(8) ? below(2000) : all), expected(all);
        size_t count = 0, drawn = 0;
        if (!accepted(qs_world_update(world.get(), dt, or_null(buffer.data()), buffer.bytes, &count))) {
            return CHECK(buffer.untouched());
        }
        OK(twin.update(dt, {expected.data(), all}));
        CHECK(!std::memcmp(buffer.data(), expected.data(), count * sizeof(qs_quad)));
        for (const qs_draw_range &range : world.ranges()) {
            CHECK(range.first == drawn && range.count > 0);
            drawn += range.count;
        }
        CHECK(drawn == count && world.events().size == twin.events().size && same_bytes(world.dropped(), twin.dropped()));
        for (size_t i = 0; i < world.events().size; i++) check_events(world.events().data[i], twin.events().data[i]);
        for (size_t i = 0; i < 4 * count; i++) check_floats(buffer.data() + i * sizeof(qs_vertex), 3);
        hash_output(buffer.data(), count * sizeof(qs_quad));
    }
};

static void play_in_a_world(Subject *subjects, uint32_t subject_count) {
    std::vector<qs_prefab_layer> layers(1 + below(subject_count));
    for (size_t i = 0; i < layers.size(); i++) layers[i] = {or_null(subjects[i].system.get()), {1, 1}, below(2)};
    const size_t count = any_count_of(layers);
    quadspark::Prefab prefab;
    if (!accepted(prefab.create(or_null(layers.data()), count))) return;
    const uint32_t layer = any_enum(subject_count);
    accepted(prefab.record_events(layer, any_enum(8)));

    qs_world_settings size = qs_world_settings_default();
    size.layers = any_enum(12);
    size.particles = one_in(10) ? UINT32_MAX : below(6000);
    size.events = below(100);
    Worlds worlds;
    qs_world *made = nullptr;
    if (!accepted(qs_world_new(or_unusable(&size), &made))) return;
    worlds.world = quadspark::World(made);
    OK(worlds.twin.create(size));
    OK(worlds.twin.set_isa(QS_ISA_PORTABLE));
    OK(worlds.world.set_seed(1));
    OK(worlds.twin.set_seed(1));
    qs_play_id ids[3] = {0, UINT64_MAX, 1};
    for (int call = 0; call < 30; call++) {
        qs_play_id &id = ids[below(LENGTH(ids))];
        qs_placement placement = qs_placement_at(any_float(), 5);
        scramble(placement.world, placement.position, 1);
        const qs_placement *place = or_unusable(&placement);
        std::vector<qs_collider> colliders = any_colliders();
        switch (below(10)) {
        case 0: case 1: {
            const qs_status status = qs_world_play(worlds.world.get(), or_null(prefab.get()), place, &id);
            if (accepted(status) || status == QS_STATUS_WORLD_FULL) CHECK(worlds.twin.play(prefab, placement) == status);
            break;
        }
        case 2: worlds.call(any_of({qs_world_set_placement, qs_world_teleport}), id, place); break;
        case 3: worlds.call(any_of({qs_world_stop, qs_world_remove}), id); break;
        case 4: worlds.call(qs_world_set_colliders, colliders.data(), any_count_of(colliders)); break;
        case 5: one_in(4) ? worlds.call(qs_world_clear) : worlds.call(qs_world_advance, any_step(), nullptr); break;
        default: worlds.update();
        }
        CHECK(worlds.world.is_playing(id) == worlds.twin.is_playing(id) && worlds.world.count() == worlds.twin.count());
    }
}
