// Loads an effect and runs it for two seconds, into a buffer of cocos2d-x's quads.
//
//     play examples/effects/fire.plist

#include <quadspark.h>
#include <stdio.h>
#include <stdlib.h>

static void check(qs_status status) {
    if (status != QS_STATUS_OK) {
        fprintf(stderr, "%s\n", qs_last_error());
        exit(1);
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s EFFECT\n", argv[0]);
        return 2;
    }
    qs_effect *effect;
    qs_system *system;
    check(qs_effect_load(argv[1], &effect));
    check(qs_system_from_effect(effect, &system));
    qs_effect_free(effect);

    qs_placement placement = qs_placement_at(480, 160);
    check(qs_system_set_placement(system, &placement));

    size_t bytes = qs_system_capacity(system) * sizeof(qs_quad);
    qs_quad *quads = malloc(bytes);
    for (int frame = 1; frame <= 120; frame++) {
        size_t count;
        check(qs_system_update(system, 1.0f / 60, quads, bytes, &count));
        // A game would draw `count` quads here.
        if (frame % 30 == 0 && count > 0) {
            const float *corner = quads[0].vertices[0].position;
            printf("frame %d: %zu quads, the first at %.1f, %.1f\n", frame, count, corner[0], corner[1]);
        }
    }
    free(quads);
    qs_system_free(system);
    return 0;
}
