// Every call that writes an array gets one of exactly the size that it needs, at every count around a lane, a tile and
// a threaded chunk. AddressSanitizer and Valgrind see any byte beyond it.

#include <string.h>

#include "check.h"

enum { OUTPUTS = 5, UNWRITTEN = 0xA5 };

static qs_system *burst(size_t count, int output, qs_emitter_mode mode) {
    qs_config config = qs_config_default();
    config.total_particles = (uint32_t)count;
    config.emitter_mode = mode;
    config.emission_rate = 1e30f;
    config.life = 1;
    config.life_var = 0.5f;
    config.end_spin = config.start_radius = config.radial_accel = 30;

    qs_vertex_layout odd = qs_vertex_layout_sdl();
    odd.stride = 39;
    odd.color_format = QS_COLOR_FORMAT_RGBA_FLOATS;
    odd.color_offset = 23;
    const qs_vertex_layout layouts[] = {qs_vertex_layout_default(), qs_vertex_layout_axmol(),
                                        qs_vertex_layout_sdl(), odd};

    qs_system *system;
    OK(qs_system_new(&config, &system));
    OK(qs_system_set_seed(system, count));
    OK(output < (int)LENGTH(layouts) ? qs_system_set_layout(system, &layouts[output])
                                     : qs_system_use_instances(system));
    return system;
}

// Gives a hash of all that was written, or 0 if the processor lacks `isa`.
static uint64_t play(size_t count, int output, qs_emitter_mode mode, qs_isa isa, size_t misalignment) {
    qs_system *system = burst(count, output, mode);
    const bool available = qs_system_set_isa(system, isa) == QS_STATUS_OK;
    const size_t each = qs_system_bytes_per_particle(system);
    uint64_t hash = available;
    // Births fill it, then about half die, then the rest are written without a step.
    for (int step = 0; available && step < 3; step++) {
        const size_t room = step < 2 ? count : qs_system_count(system), bytes = room * each;
        unsigned char *block = malloc(misalignment + bytes), *buffer = block + misalignment;
        memset(block, UNWRITTEN, misalignment + bytes);
        size_t live;
        if (room > 0) {
            CHECK((step < 2 ? qs_system_update(system, 0.1f, buffer, bytes - 1, &live)
                            : qs_system_write(system, buffer, bytes - 1, &live)) == QS_STATUS_BUFFER_TOO_SMALL);
            CHECK(live == room);
        }
        OK(step < 2 ? qs_system_update(system, step ? 0.9f : 0.1f, buffer, bytes, &live)
                    : qs_system_write(system, buffer, bytes, &live));
        CHECK(step == 1 ? live <= room : live == room);
        for (size_t i = 0; i < misalignment; i++) CHECK(block[i] == UNWRITTEN);
        for (size_t i = 0; i < live * each; i++) hash = hash * 31 + buffer[i];
        free(block);
    }
    qs_system_free(system);
    return hash;
}

static void pack(size_t count, int output) {
    qs_system *systems[] = {burst(count, output, QS_EMITTER_MODE_GRAVITY), burst(3, output, QS_EMITTER_MODE_RADIUS)};
    const size_t bytes = (count + 3) * qs_system_bytes_per_particle(systems[0]);
    void *buffer = malloc(bytes);
    qs_batch *batch;
    size_t live;
    OK(qs_batch_new(2, &batch));
    OK(qs_batch_update_packed(batch, 0.1f, systems, 2, buffer, bytes, &live));
    CHECK(live == count + 3);
    qs_batch_free(batch);
    free(buffer);
    qs_system_free(systems[0]);
    qs_system_free(systems[1]);
}

static void copy_out(size_t count) {
    qs_system *system = burst(count, 0, QS_EMITTER_MODE_GRAVITY);
    qs_particle *particles = malloc(count * sizeof *particles);
    size_t exported;
    OK(qs_system_emit(system, count, NULL));
    OK(qs_system_export(system, 0, particles, count, &exported));
    CHECK(exported == count);
    OK(qs_system_import(system, 0, particles, count));
    free(particles);
    qs_system_free(system);

    uint16_t *narrow = malloc(count * 6 * sizeof *narrow);
    uint32_t *wide = malloc(count * 6 * sizeof *wide);
    CHECK((qs_fill_indices_16(NULL, narrow, count) == QS_STATUS_OK) == (count <= 16384));
    OK(qs_fill_indices_32(NULL, wide, count));
    CHECK(count == 0 || wide[6 * count - 1] == 4 * count - 3);
    free(narrow);
    free(wide);
}

static void try_count(size_t count) {
    for (int output = 0; output < OUTPUTS; output++) {
        snprintf(context, sizeof context, "%zu particles, output %d", count, output);
        const qs_emitter_mode mode = (qs_emitter_mode)((count / 3 + (size_t)output) % 2);
        const uint64_t expected = play(count, output, mode, QS_ISA_PORTABLE, 0);
        for (qs_isa isa = QS_ISA_PORTABLE; isa <= QS_ISA_AVX512; isa++) {
            const uint64_t hash = play(count, output, mode, isa, isa ? 8 * (count % 3) : 1);
            CHECK(hash == expected || (hash == 0 && isa != QS_ISA_PORTABLE));
        }
        pack(count, output);
    }
    copy_out(count);
}

int main(void) {
    OK(qs_threads_set_count(3));
    for (size_t count = 0; count <= 66; count++) try_count(count);
    for (size_t middle = 128; middle <= 1024; middle *= 2) {
        for (size_t count = middle - 1; count <= middle + 1; count++) try_count(count);
    }
    try_count(49153);
    OK(qs_threads_shut_down());
    return 0;
}
