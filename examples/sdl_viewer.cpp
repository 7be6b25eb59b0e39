// Shows an effect with SDL_RenderGeometry. It follows the mouse, and reloads whenever the file is saved.
//
//     sdl_viewer examples/effects/fire.plist

#include <SDL.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <quadspark.hpp>
#include <vector>

struct Scene {
    quadspark::System system;
    std::vector<SDL_Vertex> vertices;
    std::vector<uint32_t> indices;
    std::shared_ptr<SDL_Texture> texture;
};

// Effects give their blend factors as OpenGL's numbers.
static SDL_BlendFactor blend_factor(uint32_t gl) {
    switch (gl) {
    case 0: return SDL_BLENDFACTOR_ZERO;
    case 768: return SDL_BLENDFACTOR_SRC_COLOR;
    case 769: return SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR;
    case 770: return SDL_BLENDFACTOR_SRC_ALPHA;
    case 771: return SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    case 772: return SDL_BLENDFACTOR_DST_ALPHA;
    case 773: return SDL_BLENDFACTOR_ONE_MINUS_DST_ALPHA;
    case 774: return SDL_BLENDFACTOR_DST_COLOR;
    case 775: return SDL_BLENDFACTOR_ONE_MINUS_DST_COLOR;
    default: return SDL_BLENDFACTOR_ONE;
    }
}

static std::shared_ptr<SDL_Texture> upload(SDL_Renderer *renderer, const qs_image &image) {
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, image.width, image.height);
    SDL_UpdateTexture(texture, nullptr, image.bytes, 4 * image.width);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    const SDL_BlendFactor from = blend_factor(image.blend.source), to = blend_factor(image.blend.destination);
    const SDL_BlendOperation add = SDL_BLENDOPERATION_ADD;
    // SDL's software renderer has only its ready-made modes.
    if (SDL_SetTextureBlendMode(texture, SDL_ComposeCustomBlendMode(from, to, add, from, to, add)) != 0) {
        SDL_SetTextureBlendMode(texture, to == SDL_BLENDFACTOR_ONE ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
    }
    return {texture, SDL_DestroyTexture};
}

// Leaves `scene` as it was if the file is unusable, as it may be halfway through a save.
static qs_status load(const char *path, SDL_Renderer *renderer, Scene &scene) {
    quadspark::Effect effect;
    if (qs_status failure = effect.load(path)) return failure;
    for (size_t i = 0; i < effect.warning_count(); i++) SDL_Log("%s: %s", path, effect.warning(i));
    if (qs_status failure = scene.system.create(effect)) return failure;

    qs_image image;
    const bool textured = effect.pixels(QS_ALPHA_AS_COCOS, image) == QS_STATUS_OK;
    scene.texture = textured ? upload(renderer, image) : nullptr;
    qs_config config = scene.system.config();
    config.opacity_modify_rgb = image.opacity_modify_rgb;
    scene.system.set_config(config);
    if (textured) scene.system.set_blend(image.blend);

    const qs_vertex_layout layout = qs_vertex_layout_sdl();
    scene.system.set_layout(layout);
    scene.vertices.resize(4 * scene.system.capacity());
    scene.indices.resize(6 * scene.system.capacity());
    return qs_fill_indices_32(&layout, scene.indices.data(), scene.system.capacity());
}

static int show(const char *path, SDL_Renderer *renderer) {
    Scene scene;
    std::filesystem::file_time_type loaded;
    qs_placement placement = qs_placement_at(480, 400);
    for (Uint64 then = SDL_GetPerformanceCounter();;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) return 0;
            if (event.type == SDL_MOUSEMOTION) placement = qs_placement_at(event.motion.x, event.motion.y);
        }
        std::error_code missing;
        const auto saved = std::filesystem::last_write_time(path, missing);
        if (saved != loaded && load(path, renderer, scene) != QS_STATUS_OK) SDL_Log("%s", qs_last_error());
        if (!scene.system) return 1;
        loaded = saved;

        const Uint64 now = SDL_GetPerformanceCounter();
        const float dt = std::min(float(now - then) / SDL_GetPerformanceFrequency(), 0.1f);
        then = now;
        if (scene.system.is_finished()) scene.system.reset();
        placement.y_down = true;
        scene.system.set_placement(placement);
        scene.system.update(dt, scene.vertices);

        const int count = int(scene.system.count());
        SDL_RenderClear(renderer);
        SDL_RenderGeometry(renderer, scene.texture.get(), scene.vertices.data(), 4 * count,
                           reinterpret_cast<const int *>(scene.indices.data()), 6 * count);
        SDL_RenderPresent(renderer);
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        SDL_Log("usage: %s EFFECT", argv[0]);
        return 2;
    }
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_CreateWindowAndRenderer(960, 640, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    SDL_SetWindowTitle(window, argv[1]);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    const int status = show(argv[1], renderer);
    SDL_Quit();
    return status;
}
