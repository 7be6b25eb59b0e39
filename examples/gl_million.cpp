// Draws a galaxy of 1,000,000 particles in one instanced call. quadspark writes straight into the mapped GPU buffer.

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>

#include <quadspark.hpp>

const int STARS = 1000000;

const char *const VERTEX_SHADER = R"(#version 330 core
layout(location = 0) in vec3 center_and_size;
layout(location = 1) in float turns;
layout(location = 2) in vec4 color;
out vec2 corner;
out vec4 tint;
void main() {
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5;
    tint = color;
    float c = cos(turns * 6.2831853), s = sin(turns * 6.2831853);
    vec2 position = center_and_size.xy + mat2(c, -s, s, c) * corner * center_and_size.z;
    gl_Position = vec4(position / vec2(480, 320), 0, 1);
})";

const char *const FRAGMENT_SHADER = R"(#version 330 core
in vec2 corner;
in vec4 tint;
out vec4 pixel;
void main() { pixel = tint * tint.a * max(1 - 2 * length(corner), 0); })";

static void require(bool succeeded, const char *(*cause)()) {
    if (!succeeded) {
        SDL_Log("%s", cause());
        exit(1);
    }
}

static void check(qs_status status) { require(status == QS_STATUS_OK, qs_last_error); }

// Particles keep the settings that they were born with, so the arms can be laid out a cluster at a time.
static quadspark::System make_galaxy() {
    qs_config config = qs_config_default();
    config.total_particles = STARS;
    config.emitter_mode = QS_EMITTER_MODE_RADIUS;
    config.emission_rate = 0;
    config.life = 1e6f;
    config.start_size = 2;
    config.end_size = config.end_radius = -1;
    config.rotate_per_second = -8;
    config.rotate_per_second_var = 0.3f;
    quadspark::System galaxy;
    check(galaxy.create(config));
    check(galaxy.use_instances());
    const int clusters = 1000;
    for (int cluster = 0; cluster < clusters; cluster++) {
        const float out = float(cluster) / clusters;
        config.start_radius = 290 * out;
        config.start_radius_var = 10 + 15 * out;
        config.angle = 420 * out + 180 * (cluster % 2);
        config.angle_var = cluster % 7 < 2 ? 180 : 8 + 9 * (cluster % 5);
        const float color[] = {1 - 0.8f * out, 0.6f - 0.15f * out, 0.25f + 0.75f * out, 0.1f + 0.3f * out};
        for (int channel = 0; channel < 4; channel++) config.start_color[channel] = color[channel];
        check(galaxy.set_config(config));
        check(galaxy.emit_now(STARS / clusters));
    }
    return galaxy;
}

static void attach(GLuint program, GLenum stage, const char *source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void describe(GLuint location, GLint components, GLenum type, size_t offset) {
    glVertexAttribPointer(location, components, type, type != GL_FLOAT, sizeof(qs_instance), (void *)offset);
    glVertexAttribDivisor(location, 1);
    glEnableVertexAttribArray(location);
}

int main(int, char **) {
    require(SDL_Init(SDL_INIT_VIDEO) == 0, SDL_GetError);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    const int centered = SDL_WINDOWPOS_CENTERED;
    SDL_Window *window = SDL_CreateWindow("quadspark", centered, centered, 960, 640, SDL_WINDOW_OPENGL);
    require(window && SDL_GL_CreateContext(window), SDL_GetError);
    SDL_GL_SetSwapInterval(1);

    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, VERTEX_SHADER);
    attach(program, GL_FRAGMENT_SHADER, FRAGMENT_SHADER);
    glLinkProgram(program);
    glUseProgram(program);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);

    const size_t bytes = STARS * sizeof(qs_instance);
    GLuint array, buffer;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, bytes, nullptr, GL_STREAM_DRAW);
    describe(0, 3, GL_FLOAT, offsetof(qs_instance, center));
    describe(1, 1, GL_UNSIGNED_SHORT, offsetof(qs_instance, rotation));
    describe(2, 4, GL_UNSIGNED_BYTE, offsetof(qs_instance, color));
    require(glGetError() == GL_NO_ERROR, [] { return "OpenGL refused the shaders or the buffer"; });

    quadspark::System galaxy = make_galaxy();
    SDL_Log("drawing %zu particles", galaxy.count());
    for (Uint64 then = SDL_GetTicks64(), now; !SDL_QuitRequested(); then = now) {
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
        now = SDL_GetTicks64();
        void *mapped = glMapBufferRange(GL_ARRAY_BUFFER, 0, bytes, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
        check(galaxy.update((now - then) / 1000.0f, {mapped, bytes}));
        glUnmapBuffer(GL_ARRAY_BUFFER);
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, GLsizei(galaxy.count()));
        SDL_GL_SwapWindow(window);
    }
    SDL_Quit();
    return 0;
}
