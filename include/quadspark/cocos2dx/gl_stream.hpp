// A vertex buffer that is filled anew all the time, without ever waiting for the GPU.
#ifndef QUADSPARK_COCOS2DX_GL_STREAM_HPP
#define QUADSPARK_COCOS2DX_GL_STREAM_HPP

#include <algorithm>
#include <vector>

#include "draw_options.hpp"
#include "gl_functions.hpp"
#include "node_drawing.hpp"

namespace quadspark {
namespace detail {

// Each upload goes after the last, where no draw call can be reading, so its mapping need not be synchronised. When
// the buffer is full it is orphaned: the driver keeps the old storage for as long as the GPU needs it.
class GlStream {
public:
    GlStream() { glGenBuffers(1, &_name); }

    void bind() const { GlState::bindBuffer(GL_ARRAY_BUFFER, _name); }

    // Has `fill` write `bytes`, and returns where in the buffer they are.
    template <class Fill>
    size_t upload(const GlFunctions& gl, size_t bytes, Fill fill) {
        bind();
        if (void* mapped = drawOptions().mapping && gl.hasMapping() ? map(gl, bytes) : nullptr) {
            fill(mapped);
            gl.unmap(GL_ARRAY_BUFFER);
            const size_t start = _used;
            _used += (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
            return start;
        }
        if (_copy.size() < bytes) _copy.resize(bytes);
        fill(_copy.data());
        // New storage each time, as in the engine's renderer. glBufferSubData would wait for earlier draws.
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes), _copy.data(), GL_STREAM_DRAW);
        _capacity = 0;
        return 0;
    }

private:
    static constexpr size_t ALIGNMENT = 64, LEAST_CAPACITY = 1 << 19, LEAST_UPLOADS = 3;

    void* map(const GlFunctions& gl, size_t bytes) {
        _largest = std::max(_largest, bytes);
        if (_used + bytes > _capacity) {
            // Drivers reuse orphans of the same size.
            for (_capacity = LEAST_CAPACITY; _capacity < LEAST_UPLOADS * _largest;) _capacity *= 2;
            glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(_capacity), nullptr, GL_STREAM_DRAW);
            _used = _largest = 0;
        }
        // ES 2's headers lack these.
        const GLbitfield write = 0x2, invalidateRange = 0x4, unsynchronized = 0x20;
        return gl.mapRange(GL_ARRAY_BUFFER, static_cast<GLintptr>(_used), static_cast<GLsizeiptr>(bytes),
                           write | invalidateRange | unsynchronized);
    }

    GLuint _name = 0;
    size_t _capacity = 0, _used = 0;
    // The largest upload since the buffer was last orphaned.
    size_t _largest = 0;
    std::vector<char> _copy;
};

}  // namespace detail
}  // namespace quadspark

#endif
