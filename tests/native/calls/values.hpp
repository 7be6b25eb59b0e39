// Arguments from a seed: mostly usable, often at a limit, sometimes wrong. The same on every platform, so no two draws
// may share an expression whose order of evaluation is open.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <initializer_list>
#include <limits>

#include "../check.h"

static uint64_t random_state;

static uint32_t below(uint32_t bound) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return uint32_t(((random_state >> 32) * bound) >> 32);
}

static bool one_in(uint32_t chances) { return below(chances) == 0; }

template <class T> static T any_of(std::initializer_list<T> choices) {
    return choices.begin()[below(uint32_t(choices.size()))];
}

// Overflow takes several values at their limits at once, so some seeds draw little else.
static bool at_the_limits;

static float any_float() {
    using Limits = std::numeric_limits<float>;
    const float sign = one_in(3) ? -1 : 1;
    if (at_the_limits && !one_in(8)) return sign * any_of({1e7f, 1e7f, 1e7f, 1e9f, 1e3f, 1e2f, 2e-18f, 1e-9f});
    const float digits = float(below(1 << 20));
    switch (below(8)) {
    case 0: return sign * any_of({NAN, INFINITY, Limits::max(), Limits::min(), Limits::denorm_min()});
    case 1: return sign * any_of({1e4f, 1e7f, 1e7f, 1e7f, 1e8f, 1e9f, 1e12f, 1e18f, 1e28f});
    case 2: return sign * any_of({0.0f, 1.0f, 1e-18f, 1.1e-18f, 1e-9f});
    case 3: return sign * std::ldexp(digits, int(below(240)) - 150);
    case 4: return sign * digits / (1 << 20);
    default: return sign * digits / (1 << 13);
    }
}

static float any_step() { return one_in(6) ? any_float() : any_of({1 / 60.0f, 1 / 60.0f, 0.1f, 1.0f}); }

// Counts above 70,000 are refused.
static size_t any_count() {
    if (one_in(12)) return any_of<size_t>({QS_MAX_PARTICLES + 1, UINT32_MAX, SIZE_MAX / 2 + 1, SIZE_MAX});
    return one_in(400) ? 70000 : below(any_of({3u, 20u, 70u, 600u}));
}

static size_t any_length(size_t needed) {
    return one_in(6) ? (one_in(2) && needed ? needed - 1 : below(uint32_t(needed) + 1)) : needed + below(2) * 100;
}

static uint32_t any_enum(uint32_t choices) { return one_in(12) ? any_of({choices, 255u, UINT32_MAX}) : below(choices); }

// Writes past the types, since C++ may not hold a bool of 2.
template <class Field, class Value> static void poke(Field &field, Value value) {
    static_assert(sizeof field == sizeof value, "");
    std::memcpy(&field, &value, sizeof value);
}

static void maybe_flip(bool &flag) {
    if (one_in(4)) poke(flag, uint8_t(any_enum(2)));
}

// Changes a few of the floats in an array, or in the fields from `first` to `last`.
template <class First, class Last> static void scramble(First &first, Last &last, uint32_t most) {
    char *const start = reinterpret_cast<char *>(&first), *const end = reinterpret_cast<char *>(&last) + sizeof last;
    for (uint32_t left = below(most + 1); left > 0; left--) {
        const float value = any_float();
        std::memcpy(start + 4 * below(uint32_t(end - start) / 4), &value, 4);
    }
}

template <class T> static T *or_null(T *pointer) { return one_in(40) ? nullptr : pointer; }

// For a struct that starts with its size.
template <class T> static const T *or_unusable(T *settings) {
    if (one_in(40)) settings->struct_size = any_of<uint32_t>({0, sizeof(T) - 4, sizeof(T) + 4, UINT32_MAX});
    return or_null(settings);
}

static void scramble(qs_config &config) {
    if (one_in(2)) config.total_particles = uint32_t(std::min<size_t>(any_count(), UINT32_MAX));
    if (one_in(8)) poke(config.emitter_mode, any_enum(2));
    if (one_in(4)) poke(config.position_type, any_enum(3));
    if (one_in(8)) config.capacity_factor = any_float();
    if (one_in(3)) config.emission_rate = any_of({INFINITY, 1e4f, 1e7f});
    if (one_in(6)) config.life = any_of({1e9f, 1e5f, 0.0f, 0.05f});
    if (one_in(8)) config.y_coord_flipped = any_of({0, 1, -1, 100, -100, 101, INT32_MIN});
    maybe_flip(config.rotation_is_dir);
    maybe_flip(config.opacity_modify_rgb);
    scramble(config.duration, config.pos_var, 4);
    scramble(config.start_color, config.end_color_var, 1);
    if (one_in(4)) scramble(config.aspect_ratio, config.texture_rect, 2);
}

static qs_vertex_layout any_layout() {
    qs_vertex_layout layout = any_of({qs_vertex_layout_default(), qs_vertex_layout_axmol(), qs_vertex_layout_sdl()});
    if (one_in(2)) return layout;
    layout.stride = one_in(8) ? any_of({0u, 1u, 2048u, 2049u, UINT32_MAX}) : 20 + below(60);
    for (uint32_t *offset : {&layout.position_offset, &layout.color_offset, &layout.uv_offset}) {
        if (one_in(3)) *offset = one_in(8) ? UINT32_MAX - below(16) : below(64);
    }
    if (one_in(2)) poke(layout.position_format, any_enum(3));
    if (one_in(2)) poke(layout.color_format, any_enum(4));
    if (one_in(2)) poke(layout.uv_format, any_enum(2));
    std::swap(layout.corners[0], layout.corners[below(4)]);
    if (one_in(10)) poke(layout.corners[3], any_enum(4));
    return layout;
}
