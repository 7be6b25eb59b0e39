// What drawing needs of cocos2d-x 3.x, which calls OpenGL itself and remembers some of its state.
#ifndef QUADSPARK_COCOS2DX_ENGINE_V3_HPP
#define QUADSPARK_COCOS2DX_ENGINE_V3_HPP

#include <algorithm>
#include <string>

#include "engine.hpp"

namespace quadspark {
namespace detail {

using CallbackCommand = cocos2d::CustomCommand;

// The projection that a command is drawn with: the one at the time.
struct Projection {
    void noteAtVisit() {}
    const cocos2d::Mat4& get() const { return projection(); }
};

// A node's shader and texture.
class Material {
public:
    using Node = cocos2d::ParticleSystemQuad;

    bool hasStockShader(Node& node) const {
        const cocos2d::GLProgramState* state = QUADSPARK_MEMBER(node, _glProgramState);
        return state && state->getGLProgram() == _stockProgram;
    }

    void followShader(Node&) {}

    // Gives the node the shader of another. The engine's setter would bind the shader's uniforms to this node.
    void imitate(Node& node, Material&, Node& other) {
        cocos2d::GLProgramState*& own = QUADSPARK_MEMBER(node, _glProgramState);
        cocos2d::GLProgramState* wanted = QUADSPARK_MEMBER(other, _glProgramState);
        if (own == wanted) return;
        CC_SAFE_RETAIN(wanted);
        CC_SAFE_RELEASE(own);
        own = wanted;
    }

    // Sets up a command as the engine's node would.
    static void prepare(cocos2d::TrianglesCommand& command, Node& node,
                        const cocos2d::TrianglesCommand::Triangles& triangles, const cocos2d::Mat4& transform,
                        uint32_t flags) {
#if COCOS2D_VERSION < 0x00031300
        const GLuint texture = node.getTexture()->getName();
#else
        cocos2d::Texture2D* texture = node.getTexture();
#endif
        command.init(node.getGlobalZOrder(), texture, node.getGLProgramState(), node.getBlendFunc(), triangles,
                     transform, flags);
    }

    static void setUniforms(Node&, const Projection&) {}

    // The rest of the engine's initWithTotalParticles, but for the GL buffers, which nothing draws.
    static void useStockShader(Node& node) {
        node.setGLProgramState(cocos2d::GLProgramState::getOrCreateWithGLProgramName(stockName()));
    }

    // A node that was made without those buffers would not hear that a lost context has taken them.
    static void dropBuffers(Node& node) {
        auto& buffers = QUADSPARK_MEMBER(node, _buffersVBO);
        GLuint& vertexArray = QUADSPARK_MEMBER(node, _VAOname);
        glDeleteBuffers(2, buffers);
        if (vertexArray) glDeleteVertexArrays(1, &vertexArray);
        buffers[0] = buffers[1] = vertexArray = 0;
    }

private:
    static const std::string& stockName() {
        static const std::string name = cocos2d::GLProgram::SHADER_NAME_POSITION_TEXTURE_COLOR_NO_MVP;
        return name;
    }

    // The engine's program for particles, unless the game has edited or replaced it.
    static const cocos2d::GLProgram* plainProgram() {
        static const cocos2d::GLProgram* asked = nullptr;
        static bool isPlain = false;
        const cocos2d::GLProgram* program = cocos2d::GLProgramCache::getInstance()->getGLProgram(stockName());
        if (program && program != asked) {
            GLuint shaders[2];
            GLsizei count = 0;
            glGetAttachedShaders(program->getProgram(), 2, &count, shaders);
            asked = program, isPlain = std::all_of(shaders, shaders + count, isPlainShader);
        }
        return isPlain ? program : nullptr;
    }

    static bool isPlainShader(GLuint shader) {
        GLint length = 0;
        glGetShaderiv(shader, GL_SHADER_SOURCE_LENGTH, &length);
        std::vector<GLchar> source(static_cast<size_t>(length) + 1);
        glGetShaderSource(shader, length, nullptr, source.data());
        // A driver need not keep the source.
        return !source[0] || qs_mirror_is_plain_shader(source.data());
    }

    const cocos2d::GLProgram* _stockProgram = plainProgram();
};

// Changes of OpenGL's state, made so that the engine knows of them.
struct GlState {
    static void begin(cocos2d::Renderer&, CallbackCommand&, cocos2d::ParticleSystemQuad&) { cocos2d::GL::bindVAO(0); }
    static void useProgram(GLuint program) { cocos2d::GL::useProgram(program); }
    static void bindBuffer(GLenum target, GLuint name) { glBindBuffer(target, name); }
    static void enableAttributes(unsigned count) { cocos2d::GL::enableVertexAttribs((1u << count) - 1); }
    static GLuint textureOf(cocos2d::ParticleSystemQuad& node) { return QUADSPARK_MEMBER(node, _texture)->getName(); }
    static void useTexture(GLuint texture) { cocos2d::GL::bindTexture2D(texture); }
    static void useBlend(const cocos2d::BlendFunc& blend) { cocos2d::GL::blendFunc(blend.src, blend.dst); }
};

}  // namespace detail
}  // namespace quadspark

#endif
