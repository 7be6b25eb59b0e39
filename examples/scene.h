// What sdl3.c and raylib.c share: loading an effect, and playing it in a world.
#pragma once

#include <quadspark.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 960, HEIGHT = 640 };

typedef struct {
    qs_prefab *prefab;
    qs_world *world;
    void *vertices;
    size_t bytes;
    size_t quads;
    bool is_still;
} Scene;

static void check(qs_status status) {
    if (status != QS_STATUS_OK) {
        fprintf(stderr, "%s\n", qs_last_error());
        exit(1);
    }
}

// `upload` makes a texture of RGBA bytes, and gives the id by which the world's ranges will name it.
static qs_prefab *load_prefab(const char *path, uint64_t (*upload)(const qs_image *)) {
    qs_effect *effect, *layer;
    size_t layers, same;
    qs_layer_image images[QS_MAX_LAYERS];
    check(qs_effect_load(path, &effect));
    check(qs_effect_layer_count(effect, &layers));
    for (size_t i = 0; i < layers; i++) {
        qs_image image = qs_image_default();
        check(qs_effect_copy_layer(effect, i, &layer));
        check(qs_effect_pixels(layer, QS_ALPHA_AS_COCOS, &image));
        check(qs_effect_image_number(effect, i, &same));
        const uint64_t texture = same < i ? images[same].id : upload(&image);
        images[i] = (qs_layer_image){texture, image.blend, image.opacity_modify_rgb};
        qs_effect_free(layer);
    }
    qs_prefab *prefab;
    check(qs_prefab_from_effect(effect, images, layers, &prefab));
    qs_effect_free(effect);
    return prefab;
}

static void scene_play(Scene *scene, float x, float y) {
    qs_placement placement = qs_placement_at(x, y);
    placement.y_down = true;
    // A full world drops the play, which is what a game wants.
    qs_world_play(scene->world, scene->prefab, &placement, NULL);
}

static void scene_update(Scene *scene, float dt) {
    if (scene->is_still) return;
    if (qs_world_plays(scene->world) == 0) scene_play(scene, WIDTH / 2, HEIGHT / 2);
    check(qs_world_update(scene->world, dt, scene->vertices, scene->bytes, &scene->quads));
}

// With `seconds`, it plays that long from `quadspark render`'s seed, and then stands still.
static Scene scene_open(const char *path, const char *seconds, qs_vertex_layout layout,
                        uint64_t (*upload)(const qs_image *)) {
    Scene scene = {.prefab = load_prefab(path, upload)};
    const qs_world_settings settings = qs_world_settings_default();
    check(qs_world_new(&settings, &scene.world));
    check(qs_world_set_layout(scene.world, &layout));
    scene.bytes = qs_world_capacity(scene.world) * 4 * layout.stride;
    scene.vertices = malloc(scene.bytes);
    if (seconds) {
        check(qs_world_set_seed(scene.world, 1));
        for (int steps = (int)(atof(seconds) * 60 + 0.5); steps > 0; steps--) scene_update(&scene, 1.0f / 60);
        scene.is_still = true;
    }
    return scene;
}

static void scene_close(Scene *scene) {
    free(scene->vertices);
    qs_world_free(scene->world);
    qs_prefab_free(scene->prefab);
}
