// The calls that set the other features, and those about events.
#pragma once

#include "subject.hpp"

static std::vector<qs_collider> any_colliders() {
    std::vector<qs_collider> colliders(below(4));
    for (qs_collider &collider : colliders) {
        collider = {QS_COLLIDER_SHAPE_LINE, QS_COLLIDER_ROLE_SOLID, {-30, 10}, {90, 20}, 45, {80, 30}, 0};
        poke(collider.shape, any_enum(3));
        poke(collider.role, any_enum(4));
        if (one_in(2)) scramble(collider.position, collider.angle, 3);
    }
    return colliders;
}

template <class Item> static size_t any_count_of(const std::vector<Item> &items) {
    return one_in(15) ? SIZE_MAX - below(2) * (SIZE_MAX / 2) : items.size();
}

// Reads a struct, lets `change` spoil it, and sets it.
template <class Settings, class Change>
static void edit(Subject &subject, Settings settings, qs_status (*get)(const qs_system *, Settings *),
                 qs_status (*set)(qs_system *, const Settings *), Change change) {
    if (!one_in(3)) accepted(get(subject.system.get(), or_null(&settings)));
    change(settings);
    subject.call(set, or_unusable(&settings));
}

#define EDIT(name, ...) \
    edit(subject, qs_##name##_default(), qs_system_##name, qs_system_set_##name, [](qs_##name &s) { __VA_ARGS__; })

static void set_list(Subject &subject) {
    std::vector<qs_curve_stop> stops(below(QS_MAX_STOPS + 2));
    std::vector<qs_color_stop> colors;
    float at = 0;
    for (qs_curve_stop &stop : stops) {
        at = std::min(at + any_of({0.0f, 1e-30f, 0.1f, 0.3f}), 1.0f);
        stop = {at, any_of({0.0f, 0.5f, -10.0f, 10.0f})};
        if (one_in(30)) scramble(stop, stop, 1);
        colors.push_back({stop.at, {at, 1, 0, 1 - at}});
    }
    const size_t count = any_count_of(stops);
    if (one_in(5)) return void(subject.call(qs_system_set_ribbon_color_stops, or_null(colors.data()), count));
    const auto function = any_of({qs_system_set_speed_stops, qs_system_set_width_stops, qs_system_set_height_stops,
                                  qs_system_set_ribbon_width_stops});
    subject.call(function, or_null(stops.data()), count);
}

static void set_colliders(Subject &subject) {
    std::vector<qs_collider> colliders = any_colliders();
    const auto function = any_of({qs_system_set_colliders, qs_system_set_world_colliders});
    const size_t count = any_count_of(colliders);
    subject.call(function, or_null(colliders.data()), count);
}

static void set_features(Subject &subject) {
    switch (below(13)) {
    case 0: EDIT(layering, scramble(s.offset, s.offset, 2); s.delay = one_in(8) ? any_float() : 0); break;
    case 1:
        EDIT(sub_emitter, poke(s.trigger, one_in(2) ? 0 : any_enum(5)); s.source = any_enum(3); s.count = any_enum(5);
             s.inherit_color = 0.5f; s.inherit_velocity = 1; scramble(s.rate, s.inherit_color, 1));
        break;
    case 2: EDIT(turbulence, s.strength = 300; scramble(s.strength, s.drift, 2); s.octaves = any_enum(4)); break;
    case 3: EDIT(wind, scramble(s.velocity, s.grip, 3)); break;
    case 4:
        EDIT(collisions, poke(s.response, any_enum(2)); poke(s.with_world, uint8_t(any_enum(2)));
             scramble(s.bounce, s.rest_speed, 1));
        break;
    case 5:
        EDIT(sprite, s.stretch = any_of({0.0f, 0.1f, 10.0f}); scramble(s.stretch, s.curve_repeats, 1);
             poke(s.image_rotation, any_enum(3)));
        break;
    case 6: EDIT(ribbon, poke(s.mode, any_enum(3)); scramble(s.length, s.length, 1); s.segments = any_enum(17)); break;
    case 7: subject.call(qs_system_set_even_places, any_enum(20)); break;
    case 8: subject.call(qs_system_set_interpolation, !one_in(3)); break;
    case 9: set_list(subject); break;
    case 10: subject.call(qs_system_record_events, any_enum(8)); break;
    default: set_colliders(subject);
    }
}

static void emit_from(Subject &subject, Subject &source) {
    if (one_in(2)) source.call(qs_system_prepare_as_source, any_enum(5));
    size_t births = 0, before = subject.system.count();
    qs_system *const from = or_null(source.system.get());
    if (!accepted(qs_system_emit_from(or_null(subject.system.get()), from, &births))) return;
    OK(subject.twin.emit_from(source.twin));
    CHECK(subject.system.count() == before + births);
}
