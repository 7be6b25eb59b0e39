// Buffers and draw calls in cocos2d-x 4.0, through its backend, which also restores buffers after a lost context.
#ifndef QUADSPARK_COCOS2DX_GPU_V4_HPP
#define QUADSPARK_COCOS2DX_GPU_V4_HPP

#include "engine.hpp"
#include "renderer/CCCallbackCommand.h"
#include "renderer/backend/Buffer.h"
#include "renderer/backend/ProgramState.h"

namespace quadspark {
namespace detail {

using CallbackCommand = cocos2d::CallbackCommand;

// Whether a buffer may be refilled while an earlier draw of this frame still needs it.
#ifdef CC_USE_METAL
constexpr bool BUFFERS_REFILL_FREELY = false;
#else
constexpr bool BUFFERS_REFILL_FREELY = true;
#endif

inline void useProgramState(cocos2d::TrianglesCommand& command, cocos2d::backend::ProgramState& state) {
    using Format = cocos2d::backend::VertexFormat;
    command.getPipelineDescriptor().programState = &state;
    const auto layout = state.getVertexLayout();
    const auto describe = [&](const char* name, Format format, size_t offset) {
        const int location = state.getAttributeLocation(name);
        const bool normalized = format == Format::UBYTE4;
        if (location >= 0) layout->setAttribute(name, static_cast<size_t>(location), format, offset, normalized);
    };
    describe("a_position", Format::FLOAT3, offsetof(qs_vertex, position));
    describe("a_color", Format::UBYTE4, offsetof(qs_vertex, color));
    describe("a_texCoord", Format::FLOAT2, offsetof(qs_vertex, uv));
    layout->setLayout(sizeof(qs_vertex));
}

inline void setProjection(cocos2d::backend::ProgramState& state, const cocos2d::Mat4& matrix) {
    state.setUniform(state.getUniformLocation(cocos2d::backend::Uniform::MVP_MATRIX), matrix.m, sizeof matrix.m);
}

// A node's shader and texture.
class Material {
public:
    // Sets up a command as the engine's node would, and returns whether it has the engine's shader.
    bool prepare(cocos2d::TrianglesCommand& command, cocos2d::ParticleSystem& node,
                 const cocos2d::TrianglesCommand::Triangles& triangles, const cocos2d::Mat4& transform,
                 uint32_t flags) {
        command.init(node.getGlobalZOrder(), node.getTexture(), node.getBlendFunc(), triangles, transform, flags);
        const cocos2d::backend::Program* program = command.getPipelineDescriptor().programState->getProgram();
        return program->getProgramType() == cocos2d::backend::ProgramType::POSITION_TEXTURE_COLOR;
    }

    // Gives a node's further command the shader of its first.
    static void share(cocos2d::TrianglesCommand& first, cocos2d::TrianglesCommand& further) {
        further.getPipelineDescriptor().programState = first.getPipelineDescriptor().programState;
    }
};

class IndexBuffer {
public:
    cocos2d::backend::Buffer* get() {
        using Command = cocos2d::CustomCommand;
        if (!_owner.getIndexBuffer()) {
            _owner.createIndexBuffer(Command::IndexFormat::U_SHORT, 6 * PAGE_QUADS, Command::BufferUsage::STATIC);
            _owner.updateIndexBuffer(quadIndices(), 6 * PAGE_QUADS * sizeof(unsigned short));
        }
        return _owner.getIndexBuffer();
    }

    void forget() {}

private:
    cocos2d::CustomCommand _owner;
};

class VertexBuffer {
public:
    void upload(const qs_quad* quads, size_t count) {
        if (!_command.getVertexBuffer()) {
            _command.createVertexBuffer(sizeof(qs_quad), PAGE_QUADS, cocos2d::CustomCommand::BufferUsage::DYNAMIC);
        }
        _command.updateVertexBuffer(const_cast<qs_quad*>(quads), count * sizeof(qs_quad));
    }

    // Draws with the command's material. Quads in node space go through its transform; others are in the world.
    void draw(cocos2d::Renderer& renderer, IndexBuffer& indices, cocos2d::TrianglesCommand& command, bool inNodeSpace,
              const cocos2d::Mat4& projection, size_t first, size_t count) {
        _command.getPipelineDescriptor() = command.getPipelineDescriptor();
        _command.setIndexBuffer(indices.get(), cocos2d::CustomCommand::IndexFormat::U_SHORT);
        _command.setIndexDrawInfo(6 * first, 6 * count);
        cocos2d::backend::ProgramState& state = *command.getPipelineDescriptor().programState;
        if (inNodeSpace) setProjection(state, projection * command.getModelView());
        RendererAccess::process(renderer, _command);
        if (inNodeSpace) setProjection(state, projection);
    }

    void forget() {}

private:
    cocos2d::CustomCommand _command;
};

}  // namespace detail
}  // namespace quadspark

#endif
