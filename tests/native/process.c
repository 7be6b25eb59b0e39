// The host's process state: floating-point traps, fork, and unloading.
//
//     process SHARED_LIBRARY

#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <fenv.h>
#include <math.h>
#include <quadspark.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

enum { LARGE = 70000 };
static qs_quad quads[LARGE];

static int count_threads(void) {
    DIR *tasks = opendir("/proc/self/task");
    int count = -2;
    while (readdir(tasks)) count++;
    closedir(tasks);
    return count;
}

// A joined thread can stay listed for a moment.
static bool has_threads(int expected) {
    for (int tries = 0; tries < 2000; tries++, usleep(1000)) {
        if (count_threads() == expected) return true;
    }
    return false;
}

static void with_traps(void) {
    qs_config good = qs_config_default(), bad = good;
    good.life = 0, good.emission_rate = INFINITY, bad.speed = NAN;
    qs_extras extras = qs_extras_default(), bad_extras = extras;
    extras.prewarm = 9, extras.drag = 1, extras.smooth_births = extras.world_space = true, bad_extras.drag = NAN;
    qs_placement flat = qs_placement_default(), lost = qs_placement_at(NAN, 0);
    flat.world[0] = 0;
    qs_clock clock = qs_clock_default();
    clock.elapsed = NAN;
    const float points[2] = {NAN, 0};
    qs_particle particle = {.life = NAN};
    qs_system *system;
    qs_plan plan;

    if (feenableexcept(FE_ALL_EXCEPT) == -1) return;
    CHECK(qs_config_validate(&bad) && qs_system_new(&bad, &system) && qs_extras_validate(&bad_extras));
    OK(qs_system_new(&good, &system));
    CHECK(qs_system_set_config(system, &bad) && qs_system_set_extras(system, &bad_extras));
    CHECK(qs_system_set_placement(system, &lost) && qs_system_set_clock(system, &clock));
    CHECK(qs_system_set_spawn_points(system, points, 1) && qs_system_import(system, 0, &particle, 1));
    CHECK(qs_system_plan(system, NAN, &plan) && qs_system_update(system, NAN, quads, sizeof quads, NULL));
    OK(qs_system_set_extras(system, &extras));
    OK(qs_system_set_placement(system, &flat));
    OK(qs_system_update(system, 0.1f, quads, sizeof quads, NULL));
    good.capacity_factor = 0.3f, good.emission_rate = 0;
    OK(qs_system_set_config(system, &good));
    OK(qs_system_emit(system, 7, NULL));
    CHECK(!qs_system_is_full(system) && !qs_system_is_finished(system));
    qs_system_free(system);
    CHECK(fegetexcept() == FE_ALL_EXCEPT);
    fedisableexcept(FE_ALL_EXCEPT);
}

static void update_large(qs_system *system) {
    size_t count = 0;
    OK(qs_system_update(system, 0.001f, quads, sizeof quads, &count));
    CHECK(count == LARGE);
}

static void in_a_child(qs_system *system, int generations) {
    for (int first_call = 0; first_call < 3; first_call++) {
        update_large(system);
        const pid_t child = fork();
        if (child == 0) {
            alarm(60);
            if (first_call == 0) update_large(system);
            if (first_call == 1) OK(qs_threads_shut_down());
            qs_threads_help();
            OK(qs_threads_set_count(3));
            CHECK(has_threads(3));
            if (generations > 1) in_a_child(system, generations - 1);
            update_large(system);
            OK(qs_threads_shut_down());
            CHECK(has_threads(1));
            _exit(0);
        }
        int status;
        CHECK(waitpid(child, &status, 0) == child && status == 0);
    }
}

static void across_forks(void) {
    qs_config config = qs_config_default();
    config.total_particles = LARGE, config.emission_rate = INFINITY;
    qs_system *system;
    OK(qs_threads_set_count(2));
    OK(qs_system_new(&config, &system));
    in_a_child(system, 2);
    CHECK(has_threads(2));
    qs_system_free(system);
    OK(qs_threads_shut_down());
}

#define LOAD(name) __typeof__(name) *name; { void *found = dlsym(library, #name); memcpy(&name, &found, sizeof found); }

// Gives the threads that a freshly opened library runs by default.
static int reloaded(const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    CHECK(library && has_threads(1));
    LOAD(qs_batch_new) LOAD(qs_batch_free) LOAD(qs_threads_shut_down)
    qs_batch *batch;
    CHECK(qs_batch_new(1, &batch) == QS_STATUS_OK);
    const int threads = count_threads();
    qs_batch_free(batch);
    CHECK(qs_threads_shut_down() == QS_STATUS_OK && dlclose(library) == 0);
    return threads;
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    with_traps();
    across_forks();
    const int at_first = reloaded(argv[1]);
    CHECK(reloaded(argv[1]) == at_first);
    return 0;
}
