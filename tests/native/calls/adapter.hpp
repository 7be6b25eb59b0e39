// The calls behind the cocos2d-x adapter, on a node whose members and arrays a game may set to anything.
#pragma once

#include <quadspark/cocos2dx/mirror.h>

#include "subject.hpp"

// What a node owns, each array of its exact size.
struct NodeMemory {
    explicit NodeMemory(size_t slots) : quads(one_in(6) ? below(uint32_t(slots) + 1) : slots) {
        for (int array = 0; array < ARRAYS; array++) {
            arrays[array].assign(slots, 0.5f);
            starts[array] = arrays[array].data();
        }
        view = {starts, slots, quads.data(), quads.size(), one_in(6) ? any_count() : quads.size(), nullptr};
        if (one_in(2)) add_axmols();
    }

    void add_axmols() {
        float **const added = starts + QS_MIRROR_ARRAYS;
        axmol = {added[0], added[1], one_in(3) ? nullptr : &looks, nullptr, nullptr};
        view.axmol = &axmol;
        looks.slots = below(uint32_t(view.slots) + 1);
        float **next = added + 2;
        for (float *&array : looks.hsv) array = one_in(4) ? nullptr : *next++;
        for (float **pair : {looks.fade_in, looks.scale_in, looks.timer}) {
            for (int index = 0; index < 2; index++) pair[index] = one_in(4) ? nullptr : *next++;
        }
        for (int index = 0; index < 2; index++) {
            while (numbers[index].size() < looks.slots) numbers[index].push_back(uint16_t(below(4)));
            looks.numbers[index] = numbers[index].data();
        }
        static const uint16_t sequence[] = {2, 0, 9};
        static const qs_mirror_animation animations[] = {{0, true, sequence, 3}, {2, false, sequence, 0}};
        static const qs_mirror_cell cells[] = {{0, {0, 0, 0.5f, 1}}, {2, {0.5f, 0, 1, 1}}};
        looks.mode = below(5), looks.is_reversed = one_in(2);
        looks.cells = cells, looks.cell_count = below(3);
        looks.animations = animations, looks.animation_count = below(3);
        if (one_in(9)) return;
        axmol.random = [](void *, float *values, size_t count) {
            while (count > 0) values[--count] = float(below(256)) / 256;
        };
    }

    // Axmol's follow those of cocos2d-x.
    static constexpr int ARRAYS = QS_MIRROR_ARRAYS + 11;
    std::vector<float> arrays[ARRAYS];
    float *starts[ARRAYS];
    std::vector<uint16_t> numbers[2];
    qs_mirror_looks looks = {};
    qs_mirror_axmol_arrays axmol;
    std::vector<qs_quad> quads;
    qs_mirror_memory view;
};

static int any_random() { return int(below(UINT32_MAX)); }

static void meddle(qs_mirror_node &node, NodeMemory &memory) {
    const uint32_t slots = uint32_t(memory.view.slots);
    if (one_in(3)) {
        if (one_in(2)) node.config = qs_config_default();
        scramble(node.config);
    }
    if (one_in(8)) scramble(node.clock.elapsed, node.clock.emit_counter, 2);
    if (one_in(8)) node.clock.active = one_in(2);
    if (one_in(8)) node.batched = one_in(2);
    if (one_in(8)) node.batch_is_still = one_in(2);
    if (one_in(8)) node.blend = {below(800), below(800)};
    if (one_in(8)) node.color[below(4)] = uint8_t(below(256));
    if (one_in(8)) node.shows_quads = one_in(2);
    if (one_in(4)) scramble(node.position, node.world, 3);
    if (one_in(6)) node.count = any_of({int32_t(below(slots + 2)), 0, -1, INT32_MAX, INT32_MIN});
    for (uint32_t left = slots > 0 && one_in(3) ? below(20) : 0; left > 0; left--) {
        std::vector<float> &array = memory.arrays[below(NodeMemory::ARRAYS)];
        float &value = array[below(slots)];
        value = any_float();
    }
}

static void load_extras(qs_mirror *mirror) {
    std::vector<qs_mirror_entry> entries(below(4));
    for (qs_mirror_entry &entry : entries) {
        if (one_in(2)) {
            entry.list = any_of({"qsColorStops", "qsSizeStops", "qsBursts", "qsAttractors", "qsSpawnPoints", "qs"});
            entry.index = one_in(4) ? any_count() : 0;
            entry.key = any_of({"at", "red", "scale", "count", "x", "strength", "absorbRadius", ""});
        } else {
            entry.key = or_null(any_of({"qsPrewarm", "qsFixedStep", "qsShape", "qsDrag", "qsWorldSpace", "qsDrawOrder",
                                        "qsSmoothBirths", "qsAtlasColumns", "qsInheritVelocity", "qs\xff"}));
        }
        entry.number = one_in(2) ? 1 : any_float();
        if (one_in(6)) entry.text = any_of({"", "1", "circle", "1e999", "\xff"});
    }
    const size_t count = one_in(20) ? SIZE_MAX : entries.size();
    accepted(qs_mirror_load_extras(mirror, or_null(entries.data()), count, nullptr));
}

static void load_layers(qs_mirror *mirror) {
    std::vector<qs_mirror_layer> layers(below(5));
    std::vector<std::vector<qs_mirror_entry>> entries(layers.size());
    for (size_t index = 0; index < layers.size(); index++) {
        for (uint32_t left = below(4); left > 0; left--) {
            const char *key = any_of({"qsTrigger", "qsTrigger", "qsSourceLayer", "qsRibbon", "qsStretch", "qsDelay",
                                      "qsOpacity", "qsTimeScale", "qsCollidesWithWorld", "qsEmissionRate"});
            entries[index].push_back({nullptr, 0, key, one_in(20) ? any_float() : float(below(3)), nullptr, false});
        }
        qs_mirror_layer &layer = layers[index];
        layer = {!one_in(40), qs_config_default(), {770, 771}, entries[index].data(), entries[index].size()};
        if (one_in(4)) scramble(layer.config);
        layer.config.total_particles = below(30);
    }
    accepted(qs_mirror_load_layers(mirror, or_null(layers.data()), layers.size(), nullptr));
}

// What a game and the drawing do to a whole effect. Its memory is not enlarged, so it is often too small.
static void use_layers(qs_mirror *mirror, const qs_mirror_node &node, NodeMemory &memory) {
    qs_collider floor = {};
    floor.position[0] = -500, floor.end[0] = 500, floor.end[1] = one_in(10) ? any_float() : 5;
    if (one_in(20)) accepted(qs_mirror_set_colliders(mirror, or_null(&floor), below(2)));
    if (one_in(20)) accepted(qs_mirror_record_events(mirror, int32_t(below(5)) - 1, below(9)));
    if (one_in(40)) accepted(qs_mirror_expose(qs_mirror_of_layer(mirror, below(5))));
    std::vector<qs_event> events(below(4));
    size_t count = 0;
    accepted(qs_mirror_events(or_null(mirror), events.data(), events.size(), or_null(&count)));
    qs_mirror_room(or_null(mirror), any_count(), or_null(&count));
    std::vector<qs_mirror_part> parts(below(6));
    const auto color = or_null(&node.color);
    if (!accepted(qs_mirror_parts(mirror, memory.quads.size(), color, parts.data(), parts.size()))) return;
    for (const qs_mirror_part &part : parts) {
        CHECK(part.count <= part.room && part.first_quad + part.room <= memory.quads.size());
        const qs_mirror_item item = {part.mirror, memory.quads.data() + part.first_quad, part.room, node.world, false};
        if (part.count > 0) accepted(qs_mirror_fill_own_quads(&item, &count));
    }
}

// The node twice, and its quads as a subclass's.
static void draw_node(qs_mirror *mirror, const qs_mirror_node &node, NodeMemory &memory) {
    const qs_mirror_item own = {mirror, memory.quads.data(), memory.quads.size(), node.world, one_in(2)};
    qs_mirror_item items[] = {own, own, own};
    items[2].mirror = nullptr;
    qs_mirror_draw draws[3] = {};
    size_t count = 1 + below(3), draw_count = below(4);
    if (!accepted(qs_mirror_plan(or_null(&items[0]), count, below(5), draws, or_null(&draw_count)))) return;
    qs_mirror_draw &last = draws[draw_count - 1];
    std::vector<uint32_t> buffer((last.offset + last.bytes) / 4 / (one_in(10) ? 2 : 1));
    if (one_in(10)) last.items = any_count();
    if (one_in(10)) last.form = below(5);
    accepted(qs_mirror_fill(items, count, draws, draw_count, buffer.data(), 4 * buffer.size()));
    if (one_in(4)) accepted(qs_mirror_fill_own_quads(items, or_null(&count)));
    if (one_in(20)) accepted(qs_mirror_expose(or_null(mirror)));
    qs_mirror_prefetch_state(or_null(mirror)), qs_mirror_prefetch_particles(or_null(mirror));
}

static qs_status update_axmol(qs_mirror *mirror, qs_mirror_node *node, const qs_mirror_memory *view, float dt) {
    if (qs_mirror_is_extended(or_null(mirror)) && one_in(2)) qs_mirror_make_way_for_axmol(mirror, one_in(2));
    if (one_in(4)) accepted(qs_mirror_hand_over(mirror, node, view));
    int32_t births;
    accepted(qs_mirror_take_births(node, dt, or_null(&births)));
    bool emptied;
    const size_t count = one_in(9) ? any_count() : below(9);
    return qs_mirror_update_axmol(mirror, node, view, count, dt, any_step(), or_null(&emptied));
}

static void follow_node() {
    qs_mirror *mirror = nullptr;
    accepted(qs_mirror_new(or_null(&mirror)));
    qs_mirror_node node = {};
    node.config = qs_config_default();
    node.clock = qs_clock_default();
    node.world[0] = node.world[5] = node.world[10] = node.world[15] = 1;
    for (int resize = 0; resize < 3; resize++) {
        NodeMemory memory(below(any_of({2u, 20u, 200u})));
        accepted(qs_mirror_resize(mirror, &memory.view, any_count()));
        for (int call = 0; call < 20; call++) {
            meddle(node, memory);
            if (one_in(10)) load_extras(mirror);
            if (one_in(30)) load_layers(mirror);
            qs_mirror_node *const given = or_null(&node);
            const qs_mirror_memory *const view = or_null(&memory.view);
            const auto random = one_in(40) ? nullptr : any_random;
            const float dt = any_step();
            bool emptied;
            const bool worked =
                accepted(one_in(3)   ? any_of({qs_mirror_write, qs_mirror_lend, qs_mirror_hold})(mirror, given, view)
                         : one_in(3) ? update_axmol(mirror, given, view, dt)
                                     : qs_mirror_update(mirror, given, view, dt, random, or_null(&emptied)));
            CHECK(!worked || (node.count >= 0 && size_t(node.count) <= memory.view.slots));
            if (one_in(2)) draw_node(mirror, node, memory);
            if (one_in(2)) use_layers(mirror, node, memory);
            CHECK(qs_system_count(qs_mirror_system(mirror)) <= qs_system_capacity(qs_mirror_system(mirror)));
            for (const qs_quad &quad : memory.quads) {
                for (const qs_vertex &vertex : quad.vertices) {
                    CHECK(std::isfinite(vertex.position[0]) && std::isfinite(vertex.position[1]));
                }
            }
        }
    }
    qs_mirror_free(mirror);
}
