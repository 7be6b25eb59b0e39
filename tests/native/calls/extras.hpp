// The calls that set extras.
#pragma once

#include "subject.hpp"

static void scramble_lists(qs_extras &extras) {
    if (one_in(4)) extras.color_stop_count = any_enum(QS_MAX_STOPS + 1);
    if (one_in(4)) extras.size_stop_count = any_enum(QS_MAX_STOPS + 1);
    if (one_in(4)) extras.burst_count = any_enum(QS_MAX_BURSTS + 1);
    if (one_in(4)) extras.attractor_count = any_enum(QS_MAX_ATTRACTORS + 1);
    float at = 0;
    for (int stop = 0; stop < QS_MAX_STOPS; stop++) {
        at = std::min(at + any_of({0.0f, 1e-30f, 1e-7f, 0.1f, 0.3f}), 1.0f);
        extras.color_stops[stop] = {at, {at, 1 - at, 1, any_of({0.0f, 1.0f})}};
        extras.size_stops[stop] = {at, any_of({0.0f, 0.5f, 3.0f})};
    }
    if (one_in(6)) scramble(extras.color_stops, extras.color_stops, 2);
    if (one_in(3)) scramble(extras.size_stops, extras.size_stops, 2);
    for (qs_burst &burst : extras.bursts) {
        if (one_in(4)) burst = {one_in(10) ? any_float() : float(below(8)) / 4, any_enum(300)};
    }
    for (qs_attractor &attractor : extras.attractors) {
        if (one_in(4)) attractor = {{any_of({0.0f, 30.0f}), 0}, 500, any_of({0.0f, 80.0f}), any_of({0.0f, 20.0f})};
        if (one_in(8)) scramble(attractor, attractor, 3);
    }
}

static void set_extras(Subject &subject) {
    qs_extras extras = one_in(4) ? qs_extras_default() : subject.system.extras();
    if (one_in(4)) scramble(extras.prewarm, extras.fixed_step, 1);
    if (one_in(8)) extras.fixed_step = any_of({0.0f, 1 / 120.0f, 0.25f});
    if (one_in(8)) extras.max_steps = any_enum(20);
    if (one_in(3)) poke(extras.shape, any_enum(5));
    if (one_in(4)) poke(extras.atlas_mode, any_enum(4));
    if (one_in(4)) poke(extras.draw_order, any_enum(3));
    for (uint32_t *count : {&extras.atlas_columns, &extras.atlas_rows, &extras.atlas_frames}) {
        if (one_in(6)) *count = any_enum(5);
    }
    for (bool *flag : {&extras.smooth_births, &extras.outward, &extras.face_velocity, &extras.world_space,
                       &extras.attractors_in_world}) {
        maybe_flip(*flag);
    }
    scramble(extras.shape_radius, extras.value_var, 2);
    if (one_in(2)) scramble(extras.atlas_rate, extras.tint, 1);
    if (one_in(2)) scramble_lists(extras);
    const qs_extras *given = or_unusable(&extras);
    const bool valid = accepted(qs_extras_validate(given));
    CHECK(!subject.call(qs_system_set_extras, given) || valid);
    accepted(qs_system_extras(subject.system.get(), or_null(&extras)));
}

static void set_spawn_points(Subject &subject) {
    std::vector<float> points(2 * below(20), 25);
    for (float &value : points) {
        if (one_in(10)) value = any_float();
    }
    const size_t count = one_in(10) ? SIZE_MAX - below(2) * (SIZE_MAX / 2) : points.size() / 2;
    subject.call(qs_system_set_spawn_points, or_null(points.data()), count);
}
