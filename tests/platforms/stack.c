// Prints the most stack that updates used, and fails above the figure in docs/platforms.md.

#include <pthread.h>
#include <string.h>

#include "../native/check.h"

enum { LIMIT = 64 << 10, UNTOUCHED = 0xA5, LARGE = 70000 };

static _Alignas(4096) unsigned char stack[1 << 20];
static qs_quad quads[LARGE];
static size_t most;

struct Frame {
    qs_system *system;
    qs_batch *batch;
    uintptr_t top;
};

static void *update(void *argument) {
    struct Frame *frame = argument;
    size_t count;
    frame->top = (uintptr_t)&count;
    OK(qs_system_update(frame->system, 0.6f, quads, sizeof quads, &count));
    OK(qs_batch_update_packed(frame->batch, 0.6f, &frame->system, 1, quads, sizeof quads, &count));
    CHECK(count > 0);
    return NULL;
}

static void measure(qs_system *system) {
    struct Frame frame = {system, NULL, 0};
    pthread_attr_t attributes;
    pthread_t thread;
    OK(qs_batch_new(1, &frame.batch));
    memset(stack, UNTOUCHED, sizeof stack);
    CHECK(pthread_attr_init(&attributes) == 0 && pthread_attr_setstack(&attributes, stack, sizeof stack) == 0);
    CHECK(pthread_create(&thread, &attributes, update, &frame) == 0 && pthread_join(thread, NULL) == 0);
    const unsigned char *deepest = stack;
    while (*deepest == UNTOUCHED) deepest++;
    if (frame.top - (uintptr_t)deepest > most) most = frame.top - (uintptr_t)deepest;
    qs_batch_free(frame.batch);
}

int main(void) {
    OK(qs_threads_set_count(2));
    // Each bit of `kind` is one choice.
    for (int kind = 0; kind < 32; kind++) {
        for (qs_isa isa = QS_ISA_PORTABLE; isa <= QS_ISA_AVX512; isa++) {
            qs_config config = qs_config_default();
            config.total_particles = kind & 1 ? LARGE : 500;
            config.emission_rate = 1e6f;
            config.life = config.life_var = 1;
            config.end_spin = config.start_radius = config.radial_accel = 30;
            config.emitter_mode = kind & 2 ? QS_EMITTER_MODE_RADIUS : QS_EMITTER_MODE_GRAVITY;
            qs_extras extras = qs_extras_default();
            extras.shape = QS_SHAPE_CIRCLE;
            extras.drag = extras.shape_radius = 1;
            extras.color_stop_count = extras.size_stop_count = 1;

            qs_system *system;
            OK(qs_system_new(&config, &system));
            if (kind & 4) OK(qs_system_set_extras(system, &extras));
            if (kind & 8) OK(qs_system_use_instances(system));
            if (kind & 16) OK(qs_system_set_behavior(system, QS_BEHAVIOR_ENGINE_EXACT));
            if (qs_system_set_isa(system, isa) == QS_STATUS_OK) measure(system);
            qs_system_free(system);
        }
    }
    printf("an update used %zu bytes of stack\n", most);
    CHECK(most > 0 && most <= LIMIT);
    return 0;
}
