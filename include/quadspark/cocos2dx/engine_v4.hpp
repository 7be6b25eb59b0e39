// What drawing needs of cocos2d-x 4.0 and Axmol, whose backend sets all of its state for each draw call.
#ifndef QUADSPARK_COCOS2DX_ENGINE_V4_HPP
#define QUADSPARK_COCOS2DX_ENGINE_V4_HPP

#include <cstring>

#include "engine.hpp"
#include "renderer/backend/ProgramState.h"
#if QUADSPARK_AXMOL
#include "../axmol/renderer.hpp"
#else
#include "renderer/CCCallbackCommand.h"
#endif
#if QUADSPARK_COCOS_OPENGL && !QUADSPARK_AXMOL
#include "renderer/backend/opengl/DepthStencilStateGL.h"
#include "renderer/backend/opengl/TextureGL.h"
#include "renderer/backend/opengl/UtilsGL.h"
#endif

namespace quadspark {
namespace detail {

#if !QUADSPARK_AXMOL
using CallbackCommand = cocos2d::CallbackCommand;
#endif

// The projection that a command is drawn with: the one at the node's visit.
class Projection {
public:
    void noteAtVisit() { _matrix = projection(); }
    const cocos2d::Mat4& get() const { return _matrix; }

private:
    cocos2d::Mat4 _matrix;
};

// Gives a program state the engine's vertex, with a position of 2 or 3 floats.
inline void describeVertex(cocos2d::backend::ProgramState& state, size_t dimensions) {
    using Format = cocos2d::backend::VertexFormat;
    using Layout = cocos2d::backend::VertexLayout;
#if QUADSPARK_AXMOL
    Layout& layout = *state.getMutableVertexLayout();
    const auto setAttribute = &Layout::setAttrib;
    layout.setStride(4 * (dimensions + 3));
#else
    Layout& layout = *state.getVertexLayout();
    const auto setAttribute = &Layout::setAttribute;
    layout.setLayout(4 * (dimensions + 3));
#endif
    const auto describe = [&](const char* name, Format format, size_t word) {
        const int location = state.getAttributeLocation(name);
        const bool normalized = format == Format::UBYTE4;
        if (location >= 0) (layout.*setAttribute)(name, static_cast<size_t>(location), format, 4 * word, normalized);
    };
    describe("a_position", dimensions == 2 ? Format::FLOAT2 : Format::FLOAT3, 0);
    describe("a_color", Format::UBYTE4, dimensions);
    describe("a_texCoord", Format::FLOAT2, dimensions + 1);
}

// A node's shader and texture.
class Material {
public:
    using Node = cocos2d::ParticleSystemQuad;

    bool hasStockShader(Node& node) {
        // The state is far from the node in memory, so it is asked only when it is new.
        if (stateOf(node) != _askedState) {
            _askedState = stateOf(node);
            const cocos2d::backend::Program& program = *_askedState->getProgram();
            _isStock =
                program.getProgramType() == cocos2d::backend::ProgramType::POSITION_TEXTURE_COLOR && isPlain(program);
        }
        return _isStock;
    }

#if !QUADSPARK_AXMOL
    // Follows setProgramState, where the engine frees the state that it goes on drawing with.
    void followShader(Node& node) {
        cocos2d::backend::ProgramState* state = stateOf(node) = node.getProgramState();
        describeVertex(*state, 3);
        QUADSPARK_MEMBER(node, _textureLocation) = state->getUniformLocation("u_texture");
        QUADSPARK_MEMBER(node, _mvpMatrixLocaiton) = state->getUniformLocation("u_MVPMatrix");
        _askedState = nullptr;
    }

    // Gives the node the shader and uniforms of another, in a state of its own, since that holds its texture too.
    void imitate(Node& node, Material& material, Node& other) {
        if (material.hasStockShader(other) && hasStockShader(node)) return;
        cocos2d::backend::ProgramState& wanted = *stateOf(other);
        if (_imitated != &wanted || stateOf(node)->getProgram() != wanted.getProgram()) {
            cocos2d::backend::ProgramState* copy = wanted.clone();
            node.setProgramState(copy);
            copy->release();
            followShader(node);
            _imitated = &wanted;
        }
        using State = cocos2d::backend::ProgramState;
        for (const auto buffer : {&State::getVertexUniformBuffer, &State::getFragmentUniformBuffer}) {
            char *from = nullptr, *to = nullptr;
            size_t bytes = 0;
            (wanted.*buffer)(&from, bytes), (stateOf(node)->*buffer)(&to, bytes);
            if (from && to) std::memcpy(to, from, bytes);
        }
    }
#else
    // Its particle nodes draw with no shader but their own.
    void imitate(Node&, Material&, Node&) {}
#endif

    // Sets up a command as the engine's node would.
    static void prepare(cocos2d::TrianglesCommand& command, Node& node,
                        const cocos2d::TrianglesCommand::Triangles& triangles, const cocos2d::Mat4& transform,
                        uint32_t flags) {
        command.getPipelineDescriptor().programState = stateOf(node);
        command.init(node.getGlobalZOrder(), node.getTexture(), node.getBlendFunc(), triangles, transform, flags);
    }

    static void setUniforms(Node& node, const Projection& projection) {
        cocos2d::backend::ProgramState& state = *stateOf(node);
#if !QUADSPARK_AXMOL
        state.setTexture(QUADSPARK_MEMBER(node, _textureLocation), 0, node.getTexture()->getBackendTexture());
#endif
        state.setUniform(QUADSPARK_MEMBER(node, _mvpMatrixLocaiton), projection.get().m, sizeof(cocos2d::Mat4));
    }

    // The node's constructor has given it its shader, and it has no buffers.
    static void useStockShader(Node&) {}
    static void dropBuffers(Node&) {}

    static cocos2d::backend::ProgramState*& stateOf(Node& node) {
        return QUADSPARK_MEMBER(node, _quadCommand).getPipelineDescriptor().programState;
    }

private:
    // Whether the game has left the source of the engine's program alone.
    static bool isPlain(const cocos2d::backend::Program& builtIn) {
        static const bool plain = qs_mirror_is_plain_shader(std::string(builtIn.getVertexShader()).c_str()) &&
                                  qs_mirror_is_plain_shader(std::string(builtIn.getFragmentShader()).c_str());
        return plain;
    }

    const cocos2d::backend::ProgramState* _askedState = nullptr;
    bool _isStock = false;
#if !QUADSPARK_AXMOL
    // Only to compare.
    const cocos2d::backend::ProgramState* _imitated = nullptr;
#endif
};

#if QUADSPARK_COCOS_OPENGL && !QUADSPARK_AXMOL
// OpenGL's state, set as the backend would set it.
struct GlState {
    // The target, viewport, scissor, depth, stencil and culling.
    static void begin(cocos2d::Renderer& renderer, CallbackCommand& command, cocos2d::ParticleSystemQuad& node) {
        using namespace cocos2d::backend;
        command.getPipelineDescriptor().programState = Material::stateOf(node);
        command.getPipelineDescriptor().blendDescriptor.blendEnabled = true;
        (renderer.*&RendererAccess::beginRenderPass)(&command);
        const RenderPassDescriptor& pass = renderer.*&RendererAccess::_renderPassDescriptor;
        if (pass.depthTestEnabled || pass.stencilTestEnabled) {
            const unsigned reference = renderer.getStencilReferenceValue();
            DepthStencilStateGL(renderer.*&RendererAccess::_depthStencilDescriptor).apply(reference, reference);
        } else {
            DepthStencilStateGL::reset();
        }
        glActiveTexture(GL_TEXTURE0);
        if (renderer.getCullMode() == CullMode::NONE) return glDisable(GL_CULL_FACE);
        glEnable(GL_CULL_FACE);
        glCullFace(UtilsGL::toGLCullMode(renderer.getCullMode()));
    }

    static void useProgram(GLuint program) { glUseProgram(program); }
    static void bindBuffer(GLenum target, GLuint name) { glBindBuffer(target, name); }

    // Of the first four.
    static void enableAttributes(unsigned count) {
        for (GLuint index = 0; index < 4; ++index) {
            index < count ? glEnableVertexAttribArray(index) : glDisableVertexAttribArray(index);
        }
    }

    static GLuint textureOf(cocos2d::ParticleSystemQuad& node) {
        cocos2d::backend::TextureBackend* texture = QUADSPARK_MEMBER(node, _texture)->getBackendTexture();
        return static_cast<cocos2d::backend::Texture2DGL*>(texture)->getHandler();
    }

    static void useTexture(GLuint texture) { glBindTexture(GL_TEXTURE_2D, texture); }

    static void useBlend(const cocos2d::BlendFunc& blend) {
        using cocos2d::backend::UtilsGL;
        glBlendFunc(UtilsGL::toGLBlendFactor(blend.src), UtilsGL::toGLBlendFactor(blend.dst));
    }
};
#endif

}  // namespace detail
}  // namespace quadspark

#endif
