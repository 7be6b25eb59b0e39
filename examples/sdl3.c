// Plays an effect on SDL3's renderer, and again wherever you click. With SECONDS, it shows that moment.
//
//     sdl3 examples/effects/showcase/fireworks.plist [SECONDS]

#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>

#include "scene.h"

static SDL_Renderer *renderer;

static uint64_t upload(const qs_image *image) {
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, image->width, image->height);
    SDL_UpdateTexture(texture, NULL, image->bytes, 4 * image->width);
    return (uintptr_t)texture;
}

// Every one of SDL's renderers has the named modes. Only some take other factors.
static SDL_BlendMode blend_mode(qs_blend blend) {
    const uint32_t named = QS_BLEND_MODE_ALPHA | QS_BLEND_MODE_ALPHA_PREMULTIPLIED | QS_BLEND_MODE_ADD |
                           QS_BLEND_MODE_ADD_PREMULTIPLIED | QS_BLEND_MODE_MODULATE | QS_BLEND_MODE_MULTIPLY |
                           QS_BLEND_MODE_REPLACE;
    qs_blend_mode mode;
    check(qs_blend_nearest_mode(blend, named, &mode, NULL));
    switch (mode) {
    case QS_BLEND_MODE_ALPHA: return SDL_BLENDMODE_BLEND;
    case QS_BLEND_MODE_ALPHA_PREMULTIPLIED: return SDL_BLENDMODE_BLEND_PREMULTIPLIED;
    case QS_BLEND_MODE_ADD: return SDL_BLENDMODE_ADD;
    case QS_BLEND_MODE_ADD_PREMULTIPLIED: return SDL_BLENDMODE_ADD_PREMULTIPLIED;
    case QS_BLEND_MODE_MODULATE: return SDL_BLENDMODE_MOD;
    case QS_BLEND_MODE_MULTIPLY: return SDL_BLENDMODE_MUL;
    default: return SDL_BLENDMODE_NONE;
    }
}

static void draw(const Scene *scene, const uint32_t *indices) {
    const qs_draw_range *ranges;
    size_t count;
    check(qs_world_ranges(scene->world, &ranges, &count));
    for (const qs_draw_range *range = ranges; range < ranges + count; range++) {
        SDL_Texture *texture = (SDL_Texture *)(uintptr_t)range->image;
        SDL_SetTextureBlendMode(texture, blend_mode(range->blend));
        SDL_RenderGeometry(renderer, texture, (const SDL_Vertex *)scene->vertices + 4 * range->first,
                           4 * (int)range->count, (const int *)indices, 6 * (int)range->count);
    }
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3) {
        SDL_Log("usage: %s EFFECT [SECONDS]", argv[0]);
        return 2;
    }
    SDL_Window *window;
    if (!SDL_Init(SDL_INIT_VIDEO) || !SDL_CreateWindowAndRenderer(argv[1], WIDTH, HEIGHT, 0, &window, &renderer)) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    SDL_SetRenderVSync(renderer, 1);
    SDL_SetRenderDrawColor(renderer, 0x20, 0x20, 0x28, 0xff);

    const qs_vertex_layout layout = qs_vertex_layout_sdl3();
    Scene scene = scene_open(argv[1], argv[2], layout, upload);
    uint32_t *indices = malloc(qs_world_capacity(scene.world) * 6 * sizeof *indices);
    check(qs_fill_indices_32(&layout, indices, qs_world_capacity(scene.world)));

    Uint64 then = SDL_GetTicksNS();
    for (bool is_open = true; is_open;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_EVENT_QUIT) is_open = false;
            if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN) scene_play(&scene, event.button.x, event.button.y);
        }
        const Uint64 now = SDL_GetTicksNS();
        scene_update(&scene, SDL_min((now - then) / 1e9f, 0.1f));
        then = now;
        SDL_RenderClear(renderer);
        draw(&scene, indices);
        SDL_RenderPresent(renderer);
    }
    free(indices);
    scene_close(&scene);
    SDL_Quit();
    return 0;
}
