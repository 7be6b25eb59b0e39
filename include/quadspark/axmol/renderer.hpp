// What drawing needs of Axmol's renderer, where that differs from cocos2d-x 4.0's.
#ifndef QUADSPARK_AXMOL_RENDERER_HPP
#define QUADSPARK_AXMOL_RENDERER_HPP

#include <functional>

#include "../cocos2dx/engine.hpp"
#include "renderer/CallbackCommand.h"
#if QUADSPARK_COCOS_OPENGL
#include "renderer/backend/opengl/DepthStencilStateGL.h"
#include "renderer/backend/opengl/OpenGLState.h"
#endif

namespace quadspark {
namespace detail {

// The renderer makes and keeps every callback command itself, so one of those stands for this in its queue.
class CallbackCommand : public ax::RenderCommand {
public:
    std::function<void()> func;

    // What to put into the queue.
    ax::RenderCommand* standIn(ax::Renderer& renderer, const ax::Mat4& transform, uint32_t flags) {
        ax::CallbackCommand* command = renderer.nextCallbackCommand();
        command->init(getGlobalOrder(), transform, flags);
        command->func = Call{this};
        return command;
    }

    // The one that a queued command stands for, if any.
    static const CallbackCommand* behind(const ax::RenderCommand* queued) {
        if (!queued || queued->getType() != Type::CALLBACK_COMMAND) return nullptr;
        const Call* call = static_cast<const ax::CallbackCommand*>(queued)->func.target<Call>();
        return call ? call->command : nullptr;
    }

private:
    struct Call {
        CallbackCommand* command;
        void operator()() const { command->func(); }
    };
};

#if QUADSPARK_COCOS_OPENGL
// OpenGL's state, set through Axmol's record of it.
struct GlState {
    // The target, viewport, scissor, depth, stencil and culling.
    static void begin(ax::Renderer& renderer, CallbackCommand&, ax::ParticleSystemQuad&) {
        using namespace ax::backend;
        renderer.beginRenderPass();
        const auto& depth = *static_cast<DepthStencilStateGL*>(renderer.*&RendererAccess::_depthStencilState);
        const unsigned reference = renderer.getStencilReferenceValue();
        depth.isEnabled() ? depth.apply(reference, reference) : DepthStencilStateGL::reset();
        const ax::CullMode cull = renderer.getCullMode();
        cull == ax::CullMode::NONE ? gl().disableCullFace() : gl().enableCullFace(UtilsGL::toGLCullMode(cull));
        gl().enableBlend();
        gl().blendEquationSeparate(GL_FUNC_ADD, GL_FUNC_ADD);
        gl().colorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        gl().activeTexture(GL_TEXTURE0);
        // Instanced meshes leave theirs set.
        for (GLuint index = 0; index < 4; ++index) gl().clearVertexAttribDivisor(index);
    }

    static void useProgram(GLuint program) { gl().useProgram(program); }

    static void bindBuffer(GLenum target, GLuint name) {
        using Type = ax::backend::BufferType;
        gl().bindBuffer(target == GL_ARRAY_BUFFER ? Type::ARRAY_BUFFER : Type::ELEMENT_ARRAY_BUFFER, name);
    }

    static void enableAttributes(unsigned count) {
        for (GLuint index = 0; index < count; ++index) gl().enableVertexAttribArray(index);
        gl().disableUnusedVertexAttribs((1u << count) - 1);
    }

    static GLuint textureOf(ax::ParticleSystemQuad& node) {
        return static_cast<GLuint>(QUADSPARK_MEMBER(node, _texture)->getBackendTexture()->getHandler());
    }

    static void useTexture(GLuint texture) { gl().bindTexture(GL_TEXTURE_2D, texture); }

    static void useBlend(const ax::BlendFunc& blend) {
        const GLenum source = ax::backend::UtilsGL::toGLBlendFactor(blend.src);
        const GLenum destination = ax::backend::UtilsGL::toGLBlendFactor(blend.dst);
        gl().blendFuncSeparate(source, destination, source, destination);
    }

private:
    static ax::backend::OpenGLState& gl() { return *ax::backend::__gl; }
};
#endif

}  // namespace detail
}  // namespace quadspark

#endif
