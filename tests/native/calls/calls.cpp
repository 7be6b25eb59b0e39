// Seeded sequences of C calls, with NaN, infinities, huge and negative values, nulls and short buffers.
//
//     calls FIRST_SEED SEEDS
//
// It ends with a hash of every vertex written, which is the same on every platform.

#include <cinttypes>
#include <cstdio>
#include <cstdlib>

#include "extras.hpp"
#include "features.hpp"
#include "subject.hpp"
#include "world.hpp"
#ifndef KERNEL_ONLY
#include "effect.hpp"
#include "adapter.hpp"
#endif

enum { SUBJECTS = 3, CALLS_PER_SEED = 200 };

static Subject subjects[SUBJECTS];

static size_t bytes_needed(Subject &subject, float dt) {
    qs_plan plan = {};
    accepted(qs_system_plan(subject.system.get(), dt, or_null(&plan)));
    return plan.bound * subject.system.bytes_per_particle();
}

static void create(Subject &subject) {
    qs_config config = qs_config_default();
    const uint32_t preset = any_enum(11);
    accepted(qs_config_preset(preset, or_null(&config), nullptr));
    scramble(config);
    const qs_config *given = or_unusable(&config);
    const bool valid = accepted(qs_config_validate(given));
    CHECK(!subject.create(given) || valid);
}

static void configure(Subject &subject) {
    qs_config config = subject.system.config();
    scramble(config);
    subject.call(qs_system_set_config, or_unusable(&config));
}

static void place(Subject &subject) {
    qs_placement placement = one_in(2) ? qs_placement_default() : qs_placement_at(any_float(), 5);
    scramble(placement.world, placement.position, 4);
    scramble(placement.output, placement.output, 2);
    maybe_flip(placement.y_down);
    const auto function = any_of({qs_system_set_placement, qs_system_teleport});
    subject.call(function, or_unusable(&placement));
}

static void lay_out(Subject &subject) {
    qs_vertex_layout layout = any_layout();
    if (one_in(5)) {
        subject.instances |= subject.call(qs_system_use_instances);
    } else if ((layout.stride < 100 || subject.system.capacity() < 1000) &&
               subject.call(qs_system_set_layout, or_unusable(&layout))) {
        subject.layout = layout;
        subject.instances = false;
    }
}

static void control(Subject &subject) {
    size_t count;
    switch (below(8)) {
    case 0: subject.call(any_of({qs_system_stop, qs_system_pause})); break;
    case 1: subject.call(any_of({qs_system_reset, qs_system_restart, qs_system_resume})); break;
    case 2: subject.call(qs_system_set_behavior, any_enum(2)); break;
    case 3: subject.call(qs_system_set_seed, any_of<uint64_t>({0, 1, 32767, UINT64_MAX})); break;
    case 4: CHECK(qs_system_set_isa(subject.system.get(), any_enum(3)) <= QS_STATUS_INVALID_VALUE); break;
    case 5: subject.call(qs_system_set_blend, qs_blend{any_enum(2), any_of<uint32_t>({0, 1, 771, UINT32_MAX})}); break;
    default: subject.call(qs_system_emit, any_count(), &count);
    }
}

static void resize(Subject &subject) {
    const auto function = any_of({qs_system_reserve, qs_system_truncate});
    subject.call(function, any_count());
}

static void set_clock(Subject &subject) {
    qs_clock clock = qs_clock_default();
    accepted(qs_system_clock(subject.system.get(), or_null(&clock)));
    maybe_flip(clock.active);
    maybe_flip(clock.paused);
    scramble(clock.elapsed, clock.emit_counter, 2);
    scramble(clock.step_counter, clock.step_counter, 4);
    subject.call(qs_system_set_clock, or_unusable(&clock));
}

static void copy(Subject &subject) {
    Subject &from = subjects[below(SUBJECTS)];
    qs_system *const to = or_null(subject.system.get());
    if (!accepted(qs_system_copy(to, or_null(from.system.get())))) return;
    OK(subject.twin.copy_from(from.twin));
    subject.layout = from.layout;
    subject.instances = from.instances;
}

static void export_and_import(Subject &subject) {
    std::vector<qs_particle> particles(below(40));
    size_t exported = 0;
    const size_t first = one_in(2) ? 0 : any_count();
    accepted(qs_system_export(subject.system.get(), first, or_null(particles.data()), particles.size(), &exported));
    CHECK(exported <= particles.size());
    for (qs_particle &particle : particles) {
        if (one_in(6)) scramble(particle.life, particle.radius_rate, 4);
    }
    const size_t at = any_of<size_t>({0, subject.system.count(), any_count()});
    const size_t count = one_in(30) ? SIZE_MAX : particles.size();
    subject.call(qs_system_import, at, or_null(particles.data()), count);
}

static void update(Subject &subject) {
    const float dt = any_step();
    const bool steps = !one_in(5);
    const size_t each = subject.system.bytes_per_particle();
    Fenced buffer(any_length(steps ? bytes_needed(subject, dt) : subject.system.quad_count() * each));
    qs_system *const system = or_null(subject.system.get());
    void *const data = or_null(buffer.data());
    size_t count = 0;
    const qs_status status = steps ? qs_system_update(system, dt, data, buffer.bytes, &count)
                                   : qs_system_write(system, data, buffer.bytes, &count);
    if (accepted(status)) {
        CHECK(count == subject.system.quad_count());
        subject.check_written(buffer.data(), steps ? &dt : nullptr);
    } else {
        CHECK(buffer.untouched() && (status != QS_STATUS_BUFFER_TOO_SMALL || count * each > buffer.bytes));
    }
}

static void advance(Subject &subject) { subject.call(qs_system_advance, any_step(), nullptr); }

static void measure(Subject &subject) {
    qs_bounds box = {};
    if (!subject.call(qs_system_bounds, or_null(&box))) return;
    const qs_bounds own = subject.system.bounds();
    for (int axis = 0; axis < 2; axis++) {
        CHECK(own.min[axis] == box.min[axis] && own.max[axis] == box.max[axis] && box.min[axis] <= box.max[axis]);
    }
}

static void update_batch(Subject &) {
    quadspark::Batch batch;
    accepted(batch.create(one_in(10) ? any_of<size_t>({0, 1, SIZE_MAX}) : size_t(SUBJECTS)));
    const float dt = any_step();
    const bool packed = one_in(2);
    std::vector<Subject *> members;
    std::vector<qs_system *> systems;
    std::vector<qs_batch_item> items;
    std::vector<Fenced> buffers;
    size_t total = 0;
    for (Subject &next : subjects) {
        if (one_in(4)) continue;
        members.push_back(one_in(20) ? &subjects[0] : &next);
        systems.push_back(or_null(members.back()->system.get()));
        const size_t needed = bytes_needed(*members.back(), dt);
        total += needed;
        buffers.emplace_back(packed ? 0 : any_length(needed));
        items.push_back({systems.back(), one_in(8) ? nullptr : buffers.back().data(), buffers.back().bytes});
    }
    Fenced shared(packed ? any_length(total) : 0);
    const quadspark::Buffer all(shared.data(), shared.bytes);
    const bool stepped = accepted(packed ? batch.update_packed(dt, or_null(systems.data()), systems.size(), all)
                                         : batch.update(dt, or_null(items.data()), items.size()));
    const unsigned char *next = shared.data();
    for (size_t i = 0; i < members.size(); i++) {
        Subject &member = *members[i];
        if (!stepped) {
            CHECK(shared.untouched() && buffers[i].untouched());
        } else if (packed) {
            member.check_written(next, &dt);
            next += member.system.quad_count() * member.system.bytes_per_particle();
        } else if (items[i].buffer) {
            member.check_written(buffers[i].data(), &dt);
        } else {
            OK(member.twin.advance(dt));
        }
    }
}

static void fill_indices(Subject &) {
    qs_vertex_layout layout = any_layout();
    const qs_vertex_layout *given = or_unusable(&layout);
    const size_t particles = one_in(10) ? SIZE_MAX / (1 + below(6)) : below(50);
    std::vector<uint16_t> narrow(particles < 50 ? 6 * particles : 1);
    std::vector<uint32_t> wide(narrow.size());
    const bool filled = accepted(qs_fill_indices_16(given, or_null(narrow.data()), particles));
    if (accepted(qs_fill_indices_32(given, or_null(wide.data()), particles)) && filled) {
        CHECK(std::equal(wide.begin(), wide.end(), narrow.begin()));
    }
}

static void help_at_once(void *, size_t jobs) {
    while (jobs-- > 0) qs_threads_help();
}

static void choose_threads(Subject &) {
    const size_t count = one_in(5) ? any_of<size_t>({257, SIZE_MAX}) : below(4);
    switch (below(3)) {
    case 0: accepted(qs_threads_set_count(count)); break;
    case 1: accepted(qs_threads_use_host(count, one_in(10) ? nullptr : help_at_once, nullptr)); break;
    default: accepted(qs_threads_shut_down());
    }
    qs_threads_help();
}

static void sub_emit(Subject &subject) { emit_from(subject, subjects[below(SUBJECTS)]); }

static void play(Subject &) { play_in_a_world(subjects, SUBJECTS); }

#define ACTION(weight, function) {weight, #function, function}

static const struct Action {
    uint32_t weight;
    const char *name;
    void (*run)(Subject &);
} actions[] = {
    ACTION(3, create),  ACTION(16, configure), ACTION(6, place),        ACTION(4, lay_out),
    ACTION(8, control), ACTION(2, resize),     ACTION(2, set_clock),    ACTION(6, export_and_import),
    ACTION(30, update), ACTION(4, advance),    ACTION(6, update_batch), ACTION(1, fill_indices),
    ACTION(3, measure), ACTION(1, choose_threads), ACTION(12, set_extras), ACTION(2, set_spawn_points),
    ACTION(2, copy),    ACTION(14, set_features), ACTION(3, sub_emit),  ACTION(2, play),
};

static const Action &any_action() {
    for (;;) {
        const Action &action = actions[below(LENGTH(actions))];
        if (below(30) < action.weight) return action;
    }
}

int main(int argc, char **argv) {
    CHECK(argc == 3);
    const uint64_t first = std::strtoull(argv[1], nullptr, 10), seeds = std::strtoull(argv[2], nullptr, 10);
    for (uint64_t seed = first; seed < first + seeds; seed++) {
        random_state = seed * 0x9E3779B97F4A7C15u;
        at_the_limits = seed % 3 == 2;
        for (Subject &subject : subjects) {
            subject = Subject();
            while (!subject.system) create(subject);
        }
        for (int call = 0; call < CALLS_PER_SEED; call++) {
            const Action &action = any_action();
            std::snprintf(context, sizeof context, "seed %" PRIu64 ", call %d: %s", seed, call, action.name);
            action.run(subjects[below(SUBJECTS)]);
            for (Subject &subject : subjects) subject.check_like_twin();
        }
#ifndef KERNEL_ONLY
        std::snprintf(context, sizeof context, "seed %" PRIu64 ": an effect, then a mirror", seed);
        load_effect();
        follow_node();
#endif
    }
    OK(qs_threads_shut_down());
    CHECK(accepted_calls > refused_calls && refused_calls > 0 && particles_written > 0);
    std::printf("%" PRIu64 " calls accepted, %" PRIu64 " refused\n", accepted_calls, refused_calls);
    std::printf("%" PRIu64 " particles written, hash %016" PRIx64 "\n", particles_written, output_hash);
}
