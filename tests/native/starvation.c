// With too little memory or too few threads, a call gives a status or the calling thread does the work.

#include <quadspark/cocos2dx/mirror.h>
#include <string.h>

#include "check.h"
#include "heap.h"

enum { LARGE = 100000 };

static qs_quad expected[LARGE], quads[LARGE];

static qs_config burst(uint32_t particles) {
    qs_config config = qs_config_default();
    config.total_particles = particles;
    config.emission_rate = 1e30f;
    return config;
}

static void play(qs_system *system, qs_quad *to) {
    size_t count;
    memset(to, 0, sizeof quads);
    OK(qs_system_set_seed(system, 1));
    OK(qs_system_update(system, 0.1f, to, sizeof quads, &count));
    CHECK(count == LARGE);
}

static void check_plays(qs_system *system) {
    play(system, quads);
    CHECK(memcmp(quads, expected, sizeof quads) == 0);
}

// Tries `call` with more and more memory to spare, from none until it succeeds.
static void starve(const char *name, qs_status (*call)(void)) {
    for (size_t spare = 0;; spare += spare / 8 + 16) {
        snprintf(context, sizeof context, "%s, with %zu bytes to spare", name, spare);
        heap_budget = heap_in_use() + spare;
        const qs_status status = call();
        heap_budget = SIZE_MAX;
        if (status == QS_STATUS_OK) {
            CHECK(spare > 0);
            return;
        }
        CHECK(status == QS_STATUS_OUT_OF_MEMORY && strstr(qs_last_error(), "memory"));
    }
}

static qs_system *subject;
static qs_batch *batch;

static qs_status create_system(void) {
    const qs_config config = burst(LARGE);
    return qs_system_new(&config, &subject);
}

static qs_status create_batch(void) { return qs_batch_new(1000, &batch); }

// A refusal must leave the particles as they were.
static qs_status harmless(qs_status status) {
    OK(qs_system_write(subject, quads, sizeof quads, NULL));
    CHECK(status == QS_STATUS_OK || memcmp(quads, expected, sizeof quads) == 0);
    return status;
}

static qs_status grow_system(void) {
    const qs_config larger = burst(2 * LARGE);
    qs_config config;
    const qs_status status = qs_system_set_config(subject, &larger);
    OK(qs_system_config(subject, &config));
    CHECK(status == QS_STATUS_OK || config.total_particles == LARGE);
    return harmless(status);
}

static qs_status set_spawn_points(void) {
    static const float points[2000];
    return harmless(qs_system_set_spawn_points(subject, points, 1000));
}

static qs_status set_extras(void) {
    qs_extras extras = qs_extras_default();
    extras.smooth_births = extras.world_space = true;
    extras.atlas_columns = 4;
    extras.atlas_mode = QS_ATLAS_MODE_RANDOM;
    extras.draw_order = QS_DRAW_ORDER_OLDEST_FIRST;
    return harmless(qs_system_set_extras(subject, &extras));
}

static void request_nothing(void *user, size_t jobs) { (void)user, (void)jobs; }

static qs_status use_host(void) { return qs_threads_use_host(2, request_nothing, NULL); }

static qs_effect *effect;

static qs_status load_effect(void) { return qs_effect_load("examples/effects/fire.plist", &effect); }

static qs_status count_warnings(void) {
    size_t count = 0;
    const qs_status status = qs_effect_warning_count(effect, &count);
    CHECK(count == 0);
    return status;
}

static qs_status decode_image(void) {
    qs_image image = qs_image_default();
    return qs_effect_pixels(effect, QS_ALPHA_PREMULTIPLIED, &image);
}

static qs_system *from_file;

static qs_status start_effect(void) { return qs_system_from_effect(effect, &from_file); }

static qs_mirror *mirror;

static qs_status create_mirror(void) { return qs_mirror_new(&mirror); }

// Whatever became of the workers, the results are the same.
static void start_workers(size_t threads, size_t spare_bytes, size_t spare_threads) {
    snprintf(context, sizeof context, "%zu threads, spare %zu B, %zu threads", threads, spare_bytes, spare_threads);
    OK(qs_threads_shut_down());
    OK(qs_system_reset(subject));
    heap_budget = heap_in_use() + spare_bytes;
    thread_budget = spare_threads;
    OK(qs_threads_set_count(threads));
    check_plays(subject);
    OK(qs_threads_shut_down());
    heap_budget = SIZE_MAX;
}

int main(void) {
    OK(qs_threads_set_count(1));
    OK(create_system());
    play(subject, expected);
    qs_system_free(subject);

    starve("a new system", create_system);
    check_plays(subject);
    starve("growth", grow_system);
    starve("spawn points", set_spawn_points);
    starve("extras", set_extras);
    starve("a new batch", create_batch);
    starve("a host's threads", use_host);
    starve("loading", load_effect);
    starve("warnings", count_warnings);
    starve("pixels", decode_image);
    starve("a system from an effect", start_effect);
    qs_system_free(from_file);
    starve("a new mirror", create_mirror);
    qs_mirror_free(mirror);
    qs_effect_free(effect);
    qs_batch_free(batch);
    qs_system_free(subject);
    OK(qs_threads_shut_down());
    CHECK(heap_in_use() == 0);

    OK(create_system());
    for (size_t started = 0; started < 4; started++) {
        start_workers(5, 1 << 30, started);
        CHECK(thread_budget == 0);
    }
    for (size_t spare = 0; spare < 1 << 24; spare = 2 * spare + 16) {
        start_workers(0, spare, 8);
        start_workers(8, spare, 8);
    }
    CHECK(thread_budget == 1);
    qs_system_free(subject);
    return 0;
}
