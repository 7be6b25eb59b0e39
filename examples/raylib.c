// Plays an effect in raylib 5.5, and again wherever you click. With SECONDS, it shows that moment.
//
//     raylib examples/effects/showcase/fireworks.plist [SECONDS]

#include <raylib.h>
#include <raymath.h>
#include <rlgl.h>

#include "scene.h"

// raylib's indices have 16 bits.
enum { QUADS_A_CALL = 16384 };

static uint64_t upload(const qs_image *image) {
    const Image pixels = {(void *)image->bytes, image->width, image->height, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8};
    const Texture texture = LoadTextureFromImage(pixels);
    SetTextureFilter(texture, TEXTURE_FILTER_BILINEAR);
    SetTextureWrap(texture, TEXTURE_WRAP_CLAMP);
    return texture.id;
}

static void point_at(int attribute, int size, int type, size_t offset) {
    const int location = rlGetShaderLocsDefault()[attribute];
    rlSetVertexAttribute(location, size, type, type == RL_UNSIGNED_BYTE, sizeof(qs_vertex), (int)offset);
    rlEnableVertexAttribute(location);
}

// Draws with raylib's own shader, from buffers of ours: rlVertex2f would cost more than the whole update.
static void draw(const Scene *scene, unsigned vertex_array, unsigned vertex_buffer, unsigned index_buffer) {
    const qs_draw_range *ranges;
    size_t count;
    check(qs_world_ranges(scene->world, &ranges, &count));
    rlUpdateVertexBuffer(vertex_buffer, scene->vertices, (int)(scene->quads * sizeof(qs_quad)), 0);
    const Matrix view = MatrixMultiply(rlGetMatrixModelview(), rlGetMatrixProjection());
    // What raylib has queued goes first. A mirrored effect's quads face away.
    rlDrawRenderBatchActive();
    rlDisableBackfaceCulling();
    for (const qs_draw_range *range = ranges; range < ranges + count; range++) {
        rlSetBlendFactors(range->blend.source, range->blend.destination, RL_FUNC_ADD);
        BeginBlendMode(BLEND_CUSTOM);
        rlEnableShader(rlGetShaderIdDefault());
        rlSetUniformMatrix(rlGetShaderLocsDefault()[SHADER_LOC_MATRIX_MVP], view);
        rlSetUniform(rlGetShaderLocsDefault()[SHADER_LOC_COLOR_DIFFUSE], (float[]){1, 1, 1, 1}, SHADER_UNIFORM_VEC4, 1);
        rlEnableTexture((unsigned)range->image);
        rlEnableVertexArray(vertex_array);
        rlEnableVertexBuffer(vertex_buffer);
        rlEnableVertexBufferElement(index_buffer);
        for (size_t done = 0; done < range->count; done += QUADS_A_CALL) {
            const size_t start = (range->first + done) * sizeof(qs_quad), left = range->count - done;
            point_at(SHADER_LOC_VERTEX_POSITION, 3, RL_FLOAT, start + offsetof(qs_vertex, position));
            point_at(SHADER_LOC_VERTEX_COLOR, 4, RL_UNSIGNED_BYTE, start + offsetof(qs_vertex, color));
            point_at(SHADER_LOC_VERTEX_TEXCOORD01, 2, RL_FLOAT, start + offsetof(qs_vertex, uv));
            rlDrawVertexArrayElements(0, 6 * (int)(left < QUADS_A_CALL ? left : QUADS_A_CALL), NULL);
        }
    }
    rlDisableVertexArray();
    rlEnableBackfaceCulling();
    EndBlendMode();
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3) {
        fprintf(stderr, "usage: %s EFFECT [SECONDS]\n", argv[0]);
        return 2;
    }
    SetTraceLogLevel(LOG_WARNING);
    InitWindow(WIDTH, HEIGHT, argv[1]);
    SetTargetFPS(60);

    const qs_vertex_layout layout = qs_vertex_layout_default();
    Scene scene = scene_open(argv[1], argv[2], layout, upload);
    static uint16_t indices[6 * QUADS_A_CALL];
    check(qs_fill_indices_16(&layout, indices, QUADS_A_CALL));
    const unsigned vertex_array = rlLoadVertexArray();
    rlEnableVertexArray(vertex_array);
    const unsigned vertex_buffer = rlLoadVertexBuffer(NULL, (int)scene.bytes, true);
    const unsigned index_buffer = rlLoadVertexBufferElement(indices, sizeof indices, false);
    rlDisableVertexArray();

    while (!WindowShouldClose()) {
        if (IsMouseButtonPressed(MOUSE_BUTTON_LEFT)) scene_play(&scene, GetMouseX(), GetMouseY());
        scene_update(&scene, Clamp(GetFrameTime(), 0, 0.1f));
        BeginDrawing();
        ClearBackground((Color){0x20, 0x20, 0x28, 0xff});
        draw(&scene, vertex_array, vertex_buffer, index_buffer);
        EndDrawing();
    }
    scene_close(&scene);
    CloseWindow();
    return 0;
}
