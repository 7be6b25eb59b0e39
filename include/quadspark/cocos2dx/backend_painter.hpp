// Draws a stretch of particle commands through cocos2d-x 4.0's backend, which has no instancing and no mapping.
#ifndef QUADSPARK_COCOS2DX_BACKEND_PAINTER_HPP
#define QUADSPARK_COCOS2DX_BACKEND_PAINTER_HPP

#include "frame_buffers.hpp"
#include "node_drawing.hpp"
#include "renderer/backend/Buffer.h"

namespace quadspark {
namespace detail {

class BackendPainter {
public:
    // It is never destroyed, like the backend's device, which its buffers belong to.
    static BackendPainter& shared() {
        static BackendPainter* const painter = new BackendPainter();
        return *painter;
    }

    void paint(cocos2d::Renderer& renderer, Stretch& stretch) {
        for (qs_mirror_draw draw : stretch.plan(QS_MIRROR_FORM_FLAT_QUADS)) {
            // One at a time, so that the copy is still in the caches for the backend's.
            draw.offset = 0;
            if (_copy.size() < draw.bytes) _copy.resize(draw.bytes);
            stretch.fill(&draw, 1, _copy.data(), draw.bytes);
            const ParticleCommand& command = *stretch.commands[draw.first_item];
            cocos2d::backend::ProgramState& state = stateFor(command, draw);
            for (size_t first = 0; first < draw.particles; first += PAGE_QUADS) {
                const size_t count = std::min(draw.particles - first, size_t(PAGE_QUADS));
                const size_t quadBytes = draw.bytes / draw.particles;
                Page& page = _pages.take(count * quadBytes, cocos2d::Director::getInstance()->getTotalFrames());
                page.updateVertexBuffer(&_copy[first * quadBytes], count * quadBytes);
                page.setIndexBuffer(_indices.getIndexBuffer(), Page::IndexFormat::U_SHORT);
                page.setIndexDrawInfo(0, 6 * count);
                page.init(0, command.blend);
                page.getPipelineDescriptor().programState = &state;
                RendererAccess::process(renderer, page);
            }
        }
    }

private:
    struct Page : cocos2d::CustomCommand {
        explicit Page(size_t bytes) { createVertexBuffer(1, bytes, BufferUsage::DYNAMIC); }
    };

    BackendPainter() {
        _indices.createIndexBuffer(Page::IndexFormat::U_SHORT, 6 * PAGE_QUADS, Page::BufferUsage::STATIC);
        _indices.updateIndexBuffer(quadIndices(), 6 * PAGE_QUADS * sizeof(unsigned short));
    }

    // The backend takes the uniforms' values at each draw call, so one state serves many.
    cocos2d::backend::ProgramState& stateFor(const ParticleCommand& command, const qs_mirror_draw& draw) {
        using namespace cocos2d::backend;
        const bool hasDepth = draw.form == QS_MIRROR_FORM_QUADS;
        cocos2d::RefPtr<ProgramState>& state = _states[hasDepth];
        Program* program = Program::getBuiltinProgram(ProgramType::POSITION_TEXTURE_COLOR);
        if (!state || state->getProgram() != program) {
            state.weakAssign(new ProgramState(program));
            describeVertex(*state, hasDepth ? 3 : 2);
        }
        TextureBackend* texture = command.drawing->node.getTexture()->getBackendTexture();
        state->setTexture(state->getUniformLocation(Uniform::TEXTURE), 0, texture);
        state->setUniform(state->getUniformLocation(Uniform::MVP_MATRIX), command.matrix(draw).m,
                          sizeof(cocos2d::Mat4));
        return *state;
    }

    FrameBuffers<Page> _pages;
    cocos2d::CustomCommand _indices;
    cocos2d::RefPtr<cocos2d::backend::ProgramState> _states[2];
    std::vector<char> _copy;
};

}  // namespace detail
}  // namespace quadspark

#endif
