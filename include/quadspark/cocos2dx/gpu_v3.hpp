// Buffers and draw calls in cocos2d-x 3.17, which calls OpenGL itself.
#ifndef QUADSPARK_COCOS2DX_GPU_V3_HPP
#define QUADSPARK_COCOS2DX_GPU_V3_HPP

#include "engine.hpp"

namespace quadspark {
namespace detail {

using CallbackCommand = cocos2d::CustomCommand;

// Whether a buffer may be refilled while an earlier draw of this frame still needs it.
constexpr bool BUFFERS_REFILL_FREELY = true;

// A node's shader and texture.
class Material {
public:
    // Sets up a command as the engine's node would, and returns whether it has the engine's shader.
    bool prepare(cocos2d::TrianglesCommand& command, cocos2d::ParticleSystem& node,
                 const cocos2d::TrianglesCommand::Triangles& triangles, const cocos2d::Mat4& transform,
                 uint32_t flags) {
        cocos2d::GLProgramState* state = node.getGLProgramState();
        command.init(node.getGlobalZOrder(), node.getTexture(), state, node.getBlendFunc(), triangles, transform,
                     flags);
        return state->getGLProgram() == _stockProgram;
    }

    static void share(cocos2d::TrianglesCommand&, cocos2d::TrianglesCommand&) {}

private:
    const cocos2d::GLProgram* _stockProgram = cocos2d::GLProgramCache::getInstance()->getGLProgram(
        cocos2d::GLProgram::SHADER_NAME_POSITION_TEXTURE_COLOR_NO_MVP);
};

class GlBuffer {
public:
    GlBuffer() = default;
    GlBuffer(const GlBuffer&) = delete;
    GlBuffer& operator=(const GlBuffer&) = delete;
    ~GlBuffer() { glDeleteBuffers(1, &_name); }

    // After a lost context the name may be someone else's.
    void forget() { _name = 0; }

protected:
    // Returns whether the buffer is new.
    bool bind(GLenum target) {
        const bool isNew = _name == 0;
        if (isNew) glGenBuffers(1, &_name);
        glBindBuffer(target, _name);
        return isNew;
    }

private:
    GLuint _name = 0;
};

class IndexBuffer : public GlBuffer {
public:
    void bind() {
        if (GlBuffer::bind(GL_ELEMENT_ARRAY_BUFFER)) {
            glBufferData(GL_ELEMENT_ARRAY_BUFFER, 6 * PAGE_QUADS * sizeof(GLushort), quadIndices(), GL_STATIC_DRAW);
        }
    }
};

class VertexBuffer : public GlBuffer {
public:
    void upload(const qs_quad* quads, size_t count) {
        bind(GL_ARRAY_BUFFER);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(count * sizeof(qs_quad)), quads, GL_DYNAMIC_DRAW);
    }

    // Draws with the command's material. Quads in node space go through its transform; others are in the world.
    void draw(cocos2d::Renderer& renderer, IndexBuffer& indices, cocos2d::TrianglesCommand& command, bool inNodeSpace,
              const cocos2d::Mat4& /* the projection at the visit, which only 4.0 uses */, size_t first, size_t count) {
        const auto stack = cocos2d::MATRIX_STACK_TYPE::MATRIX_STACK_PROJECTION;
        cocos2d::Director* director = cocos2d::Director::getInstance();
        if (inNodeSpace) {
            const cocos2d::Mat4 saved = projection();
            director->multiplyMatrix(stack, command.getModelView());
            command.useMaterial();
            director->loadMatrix(stack, saved);
        } else {
            command.useMaterial();
        }
        cocos2d::GL::enableVertexAttribs(cocos2d::GL::VERTEX_ATTRIB_FLAG_POS_COLOR_TEX);
        bind(GL_ARRAY_BUFFER);
        indices.bind();
        point(cocos2d::GLProgram::VERTEX_ATTRIB_POSITION, 3, GL_FLOAT, offsetof(qs_vertex, position));
        point(cocos2d::GLProgram::VERTEX_ATTRIB_COLOR, 4, GL_UNSIGNED_BYTE, offsetof(qs_vertex, color));
        point(cocos2d::GLProgram::VERTEX_ATTRIB_TEX_COORD, 2, GL_FLOAT, offsetof(qs_vertex, uv));
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(6 * count), GL_UNSIGNED_SHORT,
                       reinterpret_cast<const void*>(6 * first * sizeof(GLushort)));
        glBindBuffer(GL_ARRAY_BUFFER, 0);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
        renderer.addDrawnBatches(1);
        renderer.addDrawnVertices(static_cast<ssize_t>(6 * count));
    }

private:
    static void point(GLuint attribute, GLint size, GLenum type, size_t offset) {
        const GLboolean normalized = type == GL_FLOAT ? GL_FALSE : GL_TRUE;
        glVertexAttribPointer(attribute, size, type, normalized, sizeof(qs_vertex), reinterpret_cast<void*>(offset));
    }
};

}  // namespace detail
}  // namespace quadspark

#endif
