// A host that rounds differently, flushes denormals or shortens the x87's precision gets the same bytes, and keeps its
// mode.

#include <fenv.h>
#include <string.h>

#include "../native/check.h"

#if defined(__arm__)
#define GET_MODE(mode) __asm__ volatile("vmrs %0, fpscr" : "=r"(mode))
#define SET_MODE(mode) __asm__ volatile("vmsr fpscr, %0" : : "r"(mode))
enum { FLUSH = 1 << 24, CONTROL = 0x03c09f00 };
#elif defined(__aarch64__)
#define GET_MODE(mode) __asm__ volatile("mrs %0, fpcr" : "=r"(mode))
#define SET_MODE(mode) __asm__ volatile("msr fpcr, %0" : : "r"(mode))
enum { FLUSH = 1 << 24, CONTROL = 0x03c09f00 };
#else
#define GET_MODE(mode) __asm__ volatile("stmxcsr %0" : "=m"(mode))
#define SET_MODE(mode) __asm__ volatile("ldmxcsr %0" : : "m"(mode))
enum { FLUSH = 0x8040, CONTROL = 0xffc0 };
#endif

static uint64_t control_bits(void) {
    uintptr_t mode = 0;
    uint16_t x87 = 0;
    GET_MODE(mode);
#ifdef __i386__
    __asm__ volatile("fnstcw %0" : "=m"(x87));
#endif
    return (uint64_t)x87 << 32 | (mode & CONTROL);
}

static void flush_denormals(void) {
    uintptr_t mode = 0;
    GET_MODE(mode);
    mode |= FLUSH;
    SET_MODE(mode);
#ifdef __i386__
    // Direct3D 9 also leaves the x87 at single precision.
    uint16_t x87;
    __asm__ volatile("fnstcw %0" : "=m"(x87));
    x87 &= (uint16_t)~0x300;
    __asm__ volatile("fldcw %0" : : "m"(x87));
#endif
}

static qs_quad quads[2000];

static uint64_t play(qs_system *system, int frames, float dt, uint64_t hash) {
    for (int frame = 0; frame < frames; frame++) {
        size_t count;
        OK(qs_system_update(system, dt, quads, sizeof quads, &count));
        for (size_t i = 0; i < count * sizeof *quads; i++) hash = hash * 31 + ((unsigned char *)quads)[i];
    }
    qs_system_free(system);
    return hash;
}

static uint64_t play_everything(void) {
    static const float dt = 1 / 60.0f;
    uint64_t hash = 0;
    qs_config config;
    qs_system *system;
    for (int preset = 0; preset < 2 * 11; preset++) {
        OK(qs_config_preset((qs_preset)(preset / 2), &config, NULL));
        OK(qs_system_new(&config, &system));
        OK(qs_system_set_behavior(system, (qs_behavior)(preset % 2)));
        OK(qs_system_set_seed(system, 7));
        hash = play(system, 40, dt, hash);
    }

    // Half a second of this is a denormal distance.
    const qs_particle slow = {.life = 1, .velocity = {1.5e-38f, 0}};
    config = qs_config_default();
    config.emission_rate = 0;
    OK(qs_system_new(&config, &system));
    OK(qs_system_import(system, 0, &slow, 1));
    hash = play(system, 1, 0.5f, hash);
    uint32_t x;
    memcpy(&x, quads[0].vertices[0].position, sizeof x);
    CHECK(x > 0 && x < 0x00800000);
    return hash;
}

int main(void) {
    const uint64_t expected = play_everything();
    const int roundings[] = {FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD, FE_TONEAREST};
    for (size_t i = 0; i < 2 * LENGTH(roundings); i++) {
        snprintf(context, sizeof context, "mode %d", (int)i);
        if (i == LENGTH(roundings)) flush_denormals();
        CHECK(fesetround(roundings[i % LENGTH(roundings)]) == 0);
        const uint64_t mode = control_bits();
        CHECK(play_everything() == expected);
        CHECK(control_bits() == mode);
    }
    return 0;
}
