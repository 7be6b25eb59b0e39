// Draws a stretch of particle commands with OpenGL, from one upload.
#ifndef QUADSPARK_COCOS2DX_GL_PAINTER_HPP
#define QUADSPARK_COCOS2DX_GL_PAINTER_HPP

#include <memory>
#include <vector>

#include "gl_program.hpp"
#include "gl_stream.hpp"
#include "node_drawing.hpp"

namespace quadspark {
namespace detail {

// Its GL objects are never deleted: they end with their context, after which their names may be someone else's.
class GlPainter {
public:
    // The one for the present context.
    static GlPainter& shared() {
        static std::weak_ptr<std::unique_ptr<GlPainter>> current;
        static const cocos2d::EventDispatcher* owner = nullptr;
        cocos2d::EventDispatcher* events = cocos2d::Director::getInstance()->getEventDispatcher();
        std::shared_ptr<std::unique_ptr<GlPainter>> holder = current.lock();
        if (!holder || events != owner) {
            // A new director has a new context. This listener lasts as long as the director's dispatcher, since
            // removeAllEventListeners spares those of this event.
            current = holder = std::make_shared<std::unique_ptr<GlPainter>>();
            owner = events;
            events->addCustomEventListener(EVENT_RENDERER_RECREATED,
                                           [holder](cocos2d::EventCustom*) { holder->reset(); });
        }
        if (!*holder) holder->reset(new GlPainter());
        return **holder;
    }

    bool isUsable() const { return _quadProgram.isUsable(); }

    void paint(cocos2d::Renderer& renderer, Stretch& stretch) {
        const bool hasInstances = drawOptions().instancing && _instanceProgram && _instanceProgram->isUsable();
        const auto& draws = stretch.plan(hasInstances ? QS_MIRROR_FORM_INSTANCES : QS_MIRROR_FORM_CORNERS);
        const size_t bytes = draws.empty() ? 0 : draws.back().offset + draws.back().bytes;
        if (bytes == 0) return;
        // Now, since writing the particles pushes the commands, nodes and textures out of the caches.
        _states.clear();
        for (const qs_mirror_draw& draw : draws) {
            const ParticleCommand& command = *stretch.commands[draw.first_item];
            _states.push_back({command.matrix(draw), command.blend, GlState::textureOf(command.drawing->node)});
        }
        GlState::begin(renderer, *stretch.commands.front(), stretch.commands.front()->drawing->node);
        const size_t start =
            _stream.upload(_gl, bytes, [&](void* to) { stretch.fill(draws.data(), draws.size(), to, bytes); });
        const cocos2d::BlendFunc* blend = nullptr;
        for (const qs_mirror_draw& draw : draws) {
            if (draw.particles == 0) continue;
            const DrawState& state = _states[static_cast<size_t>(&draw - draws.data())];
            const bool isInstanced = draw.form == QS_MIRROR_FORM_INSTANCES;
            GlProgram& program = isInstanced ? *_instanceProgram : _quadProgram;
            if (draw.form != _form) use(draw.form, program);
            program.setUniforms(state.matrix, draw.look);
            GlState::useTexture(state.texture);
            if (!blend || *blend != state.blend) GlState::useBlend(*(blend = &state.blend));
            isInstanced ? drawInstances(renderer, draw, start + draw.offset)
                        : drawQuads(renderer, draw, start + draw.offset);
            renderer.addDrawnVertices(static_cast<ssize_t>(6 * draw.particles));
        }
        if (_form == QS_MIRROR_FORM_INSTANCES) setInstanced(false), GlState::enableAttributes(3);
        _form = NO_FORM;
        GlState::bindBuffer(GL_ARRAY_BUFFER, 0);
        GlState::bindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
    }

private:
    static constexpr uint32_t NO_FORM = ~0u;

    struct DrawState {
        cocos2d::Mat4 matrix;
        cocos2d::BlendFunc blend;
        GLuint texture;
    };

    GlPainter() : _quadProgram(false), _instanceProgram(_gl.hasInstancing() ? new GlProgram(true) : nullptr) {
        // Top-left, bottom-left, top-right and bottom-right, each padded to the 4 bytes that GPUs like.
        const GLubyte quad[] = {0, 0, 0, 0, 0, 255, 0, 0, 255, 0, 0, 0, 255, 255, 0, 0};
        std::vector<GLubyte> corners(sizeof quad * PAGE_QUADS);
        for (size_t at = 0; at < corners.size(); at += sizeof quad) std::memcpy(&corners[at], quad, sizeof quad);
        GlState::enableAttributes(3);
        _corners = constantBuffer(GL_ARRAY_BUFFER, corners.data(), corners.size());
        _indices = constantBuffer(GL_ELEMENT_ARRAY_BUFFER, quadIndices(), 6 * PAGE_QUADS * sizeof(GLushort));
    }

    static GLuint constantBuffer(GLenum target, const void* data, size_t bytes) {
        GLuint name = 0;
        glGenBuffers(1, &name);
        GlState::bindBuffer(target, name);
        glBufferData(target, static_cast<GLsizeiptr>(bytes), data, GL_STATIC_DRAW);
        GlState::bindBuffer(target, 0);
        return name;
    }

    static void point(GLuint attribute, GLint size, GLenum type, size_t stride, size_t offset) {
        glVertexAttribPointer(attribute, size, type, type == GL_UNSIGNED_BYTE, static_cast<GLsizei>(stride),
                              reinterpret_cast<void*>(offset));
    }

    void setInstanced(bool isInstanced) const {
        for (GLuint index = GlProgram::COLOR; index <= GlProgram::TURN_AND_FRAME; ++index) {
            _gl.setDivisor(index, isInstanced);
        }
    }

    void use(uint32_t form, const GlProgram& program) {
        const bool isInstanced = form == QS_MIRROR_FORM_INSTANCES;
        GlState::useProgram(program.name());
        GlState::enableAttributes(isInstanced ? 4 : 3);
        if (isInstanced || _form == QS_MIRROR_FORM_INSTANCES) setInstanced(isInstanced);
        if (!isInstanced) GlState::bindBuffer(GL_ELEMENT_ARRAY_BUFFER, _indices);
        if (form <= QS_MIRROR_FORM_CORNERS) {
            GlState::bindBuffer(GL_ARRAY_BUFFER, _corners);
            point(GlProgram::CORNER, 2, GL_UNSIGNED_BYTE, 4, 0);
            _stream.bind();
        }
        _form = form;
    }

    void drawInstances(cocos2d::Renderer& renderer, const qs_mirror_draw& draw, size_t start) const {
        const size_t stride = sizeof(qs_instance);
        point(GlProgram::PLACE, 3, GL_FLOAT, stride, start + offsetof(qs_instance, center));
        point(GlProgram::TURN_AND_FRAME, 2, GL_UNSIGNED_SHORT, stride, start + offsetof(qs_instance, rotation));
        point(GlProgram::COLOR, 4, GL_UNSIGNED_BYTE, stride, start + offsetof(qs_instance, color));
        _gl.drawInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(draw.particles));
        renderer.addDrawnBatches(1);
    }

    static void drawQuads(cocos2d::Renderer& renderer, const qs_mirror_draw& draw, size_t start) {
        const size_t stride = draw.bytes / draw.particles / 4, dimensions = draw.form == QS_MIRROR_FORM_QUADS ? 3 : 2;
        for (size_t first = 0; first < draw.particles; first += PAGE_QUADS) {
            const size_t place = start + 4 * first * stride, color = place + dimensions * sizeof(float);
            point(GlProgram::PLACE, static_cast<GLint>(dimensions), GL_FLOAT, stride, place);
            point(GlProgram::COLOR, 4, GL_UNSIGNED_BYTE, stride, color);
            if (draw.form != QS_MIRROR_FORM_CORNERS) point(GlProgram::CORNER, 2, GL_FLOAT, stride, color + 4);
            const size_t count = std::min(draw.particles - first, size_t(PAGE_QUADS));
            glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(6 * count), GL_UNSIGNED_SHORT, nullptr);
            renderer.addDrawnBatches(1);
        }
    }

    const GlFunctions _gl;
    GlStream _stream;
    GlProgram _quadProgram;
    const std::unique_ptr<GlProgram> _instanceProgram;
    GLuint _corners, _indices;
    std::vector<DrawState> _states;
    // What the attributes are set up for.
    uint32_t _form = NO_FORM;
};

}  // namespace detail
}  // namespace quadspark

#endif
