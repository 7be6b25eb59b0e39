// quadspark.hpp: ownership, and that each method reaches its function. The sanitizers check the frees.

#include <array>
#include <cstring>
#include <quadspark.hpp>
#include <type_traits>
#include <vector>

#include "check.h"

using quadspark::Batch;
using quadspark::Effect;
using quadspark::System;

static_assert(!std::is_copy_constructible<System>::value && !std::is_copy_assignable<System>::value, "one owner");
static_assert(std::is_nothrow_move_constructible<System>::value, "a vector can hold it");
static_assert(sizeof(System) == sizeof(void *), "it is only the pointer");

static void empty_objects_refuse() {
    Effect effect;
    System system;
    qs_quad quads[1];
    CHECK(!effect && !system && system.count() == 0 && system.is_finished());
    CHECK(system.update(1, quads) == QS_STATUS_NULL_POINTER);
    CHECK(Batch().update(1, nullptr, 0) == QS_STATUS_NULL_POINTER);
    CHECK(system.create(effect.config()) == QS_STATUS_INVALID_VALUE && !system);
    CHECK(system.create(effect) == QS_STATUS_NULL_POINTER);
    CHECK(!*effect.texture_name() && !*effect.warning(0) && effect.warning_count() == 0);
}

static void ownership_moves() {
    System first, second;
    OK(first.create(QS_PRESET_FIRE));
    OK(second.create(QS_PRESET_SUN));
    qs_system *fire = first.get();
    CHECK(first.create(qs_config()) != QS_STATUS_OK && first.get() == fire);
    second = std::move(first);
    CHECK(!first && second.get() == fire);
    System &same = second;
    second = std::move(same);
    System third(second.release());
    CHECK(!second && third.get() == fire && third.capacity() >= 250);
}

static void an_effect_answers() {
    Effect effect;
    OK(effect.load("examples/effects/fire.plist"));
    CHECK(effect.load("missing.plist") == QS_STATUS_IO && effect.load_bytes("{", 1) == QS_STATUS_BAD_FILE);
    OK(effect.read_as_starling());
    CHECK(effect.config().total_particles == 220 && effect.format() == QS_FORMAT_PLIST);
    CHECK(effect.blend().destination == 1 && effect.warning_count() == 0);
    CHECK(std::strcmp(effect.texture_name(), "flame.png") == 0 && std::strcmp(effect.texture_path(), "flame.png") == 0);
    CHECK(effect.set_search_root("missing") == QS_STATUS_IO);
    OK(effect.set_search_root("examples"));
    OK(effect.read_as_y_up());
    OK(effect.read_as_creator());
    CHECK(effect.format() == QS_FORMAT_CREATOR_PLIST);
    System system;
    const float *points;
    size_t point_count = 1;
    OK(system.create(effect));
    OK(effect.spawn_points(points, point_count));
    CHECK(system.config().total_particles == 220 && effect.extras().time_scale == 1 && point_count == 0);
    float position[2];
    OK(effect.node_position(position));
    qs_image image;
    OK(effect.texture(image));
    const std::vector<uint8_t> png(image.bytes, image.bytes + image.length);
    OK(effect.supply_texture(png.data(), png.size()));
    OK(effect.pixels(QS_ALPHA_STRAIGHT, image));
    CHECK(image.source == QS_TEXTURE_SOURCE_SUPPLIED && image.length == 4 * image.width * image.height);
}

static void a_system_is_controlled() {
    System system;
    size_t count = 0;
    OK(system.create(qs_config_default()));
    OK(system.pause());
    OK(system.advance(0.1f, &count));
    CHECK(count == 0 && system.clock().paused);
    OK(system.resume());
    OK(system.emit_now(1000, &count));
    CHECK(count == 150 && system.is_full());
    OK(system.truncate(3));
    qs_particle particles[4];
    OK(system.export_particles(1, particles, 4, &count));
    OK(system.import_particles(3, particles, count));
    OK(system.stop());
    CHECK(system.count() == 5 && !system.is_active() && !system.is_finished());
    OK(system.set_clock(qs_clock_default()));
    CHECK(system.is_active());
    OK(system.reset());
    CHECK(system.count() == 0);
    OK(system.set_behavior(QS_BEHAVIOR_ENGINE_EXACT));
    qs_plan plan;
    OK(system.plan(0.1f, plan));
    CHECK(plan.needs_seed && plan.births > 0);
    qs_config config = system.config();
    config.total_particles = 400;
    OK(system.set_config(config));
    OK(system.reserve(900));
    CHECK(system.config().total_particles == 400 && system.capacity() >= 900);
}

static void an_attractor_absorbs_at_a_spawn_point() {
    System system;
    OK(system.create(qs_config_default()));
    const float point[] = {5000, 0};
    qs_extras extras = system.extras();
    extras.shape = QS_SHAPE_POINTS;
    extras.attractor_count = 1;
    extras.attractors[0] = {{5000, 0}, 0, 0, 100};
    OK(system.set_spawn_points(point, 1));
    OK(system.set_extras(extras));
    OK(system.advance(0.1f));
    CHECK(system.extras().shape == QS_SHAPE_POINTS && system.absorbed(0) > 0 && system.absorbed(1) == 0);
}

static void every_kind_of_buffer_is_filled() {
    System systems[2];
    for (System &system : systems) {
        OK(system.create(QS_PRESET_FIRE));
        OK(system.set_seed(7));
        OK(system.set_placement(qs_placement_at(1000, 0)));
    }
    OK(systems[1].set_isa(QS_ISA_PORTABLE));
    std::vector<qs_quad> vector(250);
    std::array<qs_quad, 500> both;
    qs_quad plain[250];
    size_t count = 0;
    OK(systems[0].update(0.5f, vector));
    OK(systems[1].update(0.5f, plain, &count));
    CHECK(count > 1 && std::memcmp(vector.data(), plain, count * sizeof(qs_quad)) == 0);
    CHECK(systems[0].bounds().min[0] > 800);
    CHECK(systems[0].write({plain, sizeof(qs_quad)}) == QS_STATUS_BUFFER_TOO_SMALL);

    Batch batch;
    OK(batch.create(2));
    qs_system *const pointers[] = {systems[0].get(), systems[1].get()};
    OK(batch.update_packed(0.1f, pointers, 2, both, &count));
    CHECK(count == 2 * systems[0].count());
    const qs_batch_item item = {systems[0].get(), plain, sizeof plain};
    OK(batch.update(0.1f, &item, 1, &count));
    CHECK(count > systems[1].count());

    OK(systems[0].use_instances());
    OK(systems[1].set_layout(qs_vertex_layout_sdl()));
    CHECK(systems[0].bytes_per_particle() == sizeof(qs_instance) && systems[1].bytes_per_particle() == 80);
}

static void a_blend_has_a_nearest_mode() {
    const qs_blend modulate = {774, 0};
    qs_blend_mode mode;
    bool exact;
    OK(quadspark::blend_nearest_mode(modulate, QS_BLEND_MODE_ADD | QS_BLEND_MODE_MODULATE, mode, &exact));
    CHECK(mode == QS_BLEND_MODE_MODULATE && exact);
    OK(quadspark::blend_nearest_mode(modulate, 0, mode, &exact));
    CHECK(mode < QS_BLEND_MODE_MODULATE && !exact);
    CHECK(quadspark::blend_nearest_mode(modulate, 257, mode) == QS_STATUS_INVALID_VALUE);
    CHECK(qs_blend_nearest_mode(modulate, 0, nullptr, nullptr) == QS_STATUS_NULL_POINTER);
}

int main() {
    empty_objects_refuse();
    ownership_moves();
    a_blend_has_a_nearest_mode();
    an_effect_answers();
    a_system_is_controlled();
    an_attractor_absorbs_at_a_spawn_point();
    every_kind_of_buffer_is_filled();
}
