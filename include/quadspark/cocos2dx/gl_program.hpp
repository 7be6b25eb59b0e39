// The shaders that draw instances and small vertices as the engine's shader draws its own.
#ifndef QUADSPARK_COCOS2DX_GL_PROGRAM_HPP
#define QUADSPARK_COCOS2DX_GL_PROGRAM_HPP

#include <cstring>
#include <string>

#include "gl_functions.hpp"

namespace quadspark {
namespace detail {

class GlProgram {
public:
    // A corner is 0 or 1 across and down the image, or any texture coordinates. Some drivers need the first attribute
    // to change with each vertex.
    enum Attribute : GLuint { CORNER, COLOR, PLACE, TURN_AND_FRAME };

    explicit GlProgram(bool forInstances) : _name(glCreateProgram()) {
        attach(GL_VERTEX_SHADER, forInstances ? "#define INSTANCES\n" : "", R"(
            attribute vec2 a_corner;
            attribute vec4 a_color;
            attribute vec3 a_place;
            attribute vec2 a_turnAndFrame;
            uniform mat4 u_matrix;
            uniform vec4 u_rect;
            uniform vec3 u_gridAndAspect;
            void main() {
            #ifdef INSTANCES
                float turn = a_turnAndFrame.x / 65536.0;
                float angle = 6.2831853 * (turn - step(0.5, turn));
                vec2 offset = (a_corner - 0.5) * vec2(1.0, -u_gridAndAspect.z) * a_place.z;
                vec3 place = vec3(a_place.xy + offset * cos(angle) + vec2(offset.y, -offset.x) * sin(angle), 0.0);
                float row = floor((a_turnAndFrame.y + 0.5) / u_gridAndAspect.x);
                vec2 corner = (a_corner + vec2(a_turnAndFrame.y - row * u_gridAndAspect.x, row)) / u_gridAndAspect.xy;
            #else
                vec3 place = a_place;
                vec2 corner = a_corner;
            #endif
                gl_Position = u_matrix * vec4(place, 1.0);
                v_color = a_color;
                v_texCoord = mix(u_rect.xy, u_rect.zw, corner);
            })");
        attach(GL_FRAGMENT_SHADER, "#ifdef GL_ES\nprecision lowp float;\n#endif\n", R"(
            uniform sampler2D u_texture;
            void main() { COLOR = v_color * texture2D(u_texture, v_texCoord); })");
        const char* const attributes[] = {"a_corner", "a_color", "a_place", "a_turnAndFrame"};
        for (GLuint at = CORNER; at <= TURN_AND_FRAME; ++at) glBindAttribLocation(_name, at, attributes[at]);
        glLinkProgram(_name);
        glGetProgramiv(_name, GL_LINK_STATUS, &_isLinked);
        if (!_isLinked) {
            warn(std::string("the driver refused the shader for ") + (forInstances ? "instances" : "quads"));
            return;
        }
        _matrixAt = glGetUniformLocation(_name, "u_matrix");
        _rectAt = glGetUniformLocation(_name, "u_rect");
        _gridAt = glGetUniformLocation(_name, "u_gridAndAspect");
    }

    bool isUsable() const { return _isLinked != 0; }
    GLuint name() const { return _name; }

    // The program must be in use.
    void setUniforms(const cocos2d::Mat4& matrix, const qs_mirror_look& look) {
        if (std::memcmp(matrix.m, _matrix, sizeof _matrix) != 0) {
            std::memcpy(_matrix, matrix.m, sizeof _matrix);
            glUniformMatrix4fv(_matrixAt, 1, GL_FALSE, _matrix);
        }
        if (std::memcmp(&look, &_look, sizeof look) != 0) {
            _look = look;
            glUniform4fv(_rectAt, 1, look.texture_rect);
            glUniform3f(_gridAt, look.grid[0], look.grid[1], look.aspect_ratio);
        }
    }

private:
    void attach(GLenum stage, const char* preamble, const char* body) {
        const char* const varyings = R"(
            #ifdef GL_ES
            varying lowp vec4 v_color;
            varying mediump vec2 v_texCoord;
            #else
            varying vec4 v_color;
            varying vec2 v_texCoord;
            #endif
            )";
        const char* const coreVertex = "#version 330\n#define attribute in\n#define varying out\n";
        const char* const coreFragment =
            "#version 330\n#define varying in\n#define texture2D texture\nout vec4 COLOR;\n";
        const char* const core = stage == GL_VERTEX_SHADER ? coreVertex : coreFragment;
        const std::string start = (IS_CORE_PROFILE ? core : "#define COLOR gl_FragColor\n") + std::string(preamble);
        const char* sources[] = {start.c_str(), varyings, body};
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 3, sources, nullptr);
        glCompileShader(shader);
        glAttachShader(_name, shader);
        glDeleteShader(shader);
    }

    GLuint _name;
    GLint _isLinked = 0, _matrixAt = -1, _rectAt = -1, _gridAt = -1;
    // The uniforms' present values.
    float _matrix[16] = {};
    qs_mirror_look _look = {};
};

}  // namespace detail
}  // namespace quadspark

#endif
