// Runs an emitter for simulated hours at 60 Hz. Its last minute must look like its second, with the same memory.
//
//     soak HOURS

#include <math.h>

#include "check.h"
#include "heap.h"

enum { CAPACITY = 200, MINUTE = 60 * 60 };
static const float STEP = 1.0f / 60, RATE = 47.3f;

typedef struct {
    double births_per_second, live, color[4], reach;
} Minute;

static Minute run_minute(qs_system *system) {
    static qs_quad quads[CAPACITY];
    Minute minute = {0};
    for (int frame = 0; frame < MINUTE; frame++) {
        qs_plan plan;
        size_t count;
        OK(qs_system_plan(system, STEP, &plan));
        OK(qs_system_update(system, STEP, quads, sizeof quads, &count));
        minute.births_per_second += (double)plan.births / 60;
        minute.live += (double)count / MINUTE;
        for (size_t i = 0; frame % 20 == 19 && i < count; i++) {
            const qs_vertex *vertex = quads[i].vertices;
            const double weight = 20.0 / MINUTE / (double)count;
            for (int channel = 0; channel < 4; channel++) minute.color[channel] += weight * vertex->color[channel];
            minute.reach += weight * hypot(vertex->position[0], vertex->position[1]);
        }
    }
    return minute;
}

static void soak(int hours, qs_behavior behavior, qs_emitter_mode mode) {
    qs_config config;
    OK(qs_config_preset(QS_PRESET_FIRE, &config, NULL));
    config.total_particles = CAPACITY;
    config.emitter_mode = mode;
    config.emission_rate = RATE;
    config.start_radius = config.rotate_per_second = config.end_spin = 90;
    qs_system *system;
    OK(qs_system_new(&config, &system));
    OK(qs_system_set_behavior(system, behavior));
    OK(qs_system_set_seed(system, 1));

    const size_t calls = heap_calls, bytes = heap_in_use();
    CHECK(calls > 0 && bytes > 0);
    run_minute(system);
    const Minute first = run_minute(system);
    Minute now = first;
    for (int minute = 2; minute < 60 * hours; minute++) {
        snprintf(context, sizeof context, "behaviour %u, mode %u, minute %d", behavior, mode, minute);
        now = run_minute(system);
        // A minute holds a whole number of births.
        CHECK(fabs(now.births_per_second - RATE) < 1.5 / 60);
        CHECK(fabs(now.live / first.live - 1) < 0.01 && fabs(now.reach / first.reach - 1) < 0.03);
        for (int channel = 0; channel < 4; channel++) CHECK(fabs(now.color[channel] - first.color[channel]) < 1);
        CHECK(heap_calls == calls && heap_in_use() == bytes);
    }
    printf("%s: %.3f births/s, mean red %.2f then %.2f\n", context, now.births_per_second,
           first.color[0], now.color[0]);
    qs_system_free(system);
}

int main(int argc, char **argv) {
    CHECK(argc == 2 && atoi(argv[1]) > 0);
    for (uint32_t kind = 0; kind < 4; kind++) soak(atoi(argv[1]), kind / 2, kind % 2);
    return 0;
}
