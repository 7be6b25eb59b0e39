// The cocos2d-x adapter's choice of buffers, against a stand-in with the rule of the engine's Metal buffers.

#include <quadspark/cocos2dx/frame_buffers.hpp>

#include <deque>
#include <vector>

#include "check.h"

static unsigned frame;
static size_t allocated;

// Three allocations. The first upload of a frame moves on to the next one, and later uploads overwrite it.
class MetalBuffer {
public:
    explicit MetalBuffer(size_t bytes) : _bytes(bytes) { allocated += 3 * bytes; }

    const int &upload(size_t bytes, int contents) {
        CHECK(bytes <= _bytes);
        if (_frame != frame) _frame = frame, _current = (_current + 1) % 3;
        return _contents[_current] = contents;
    }

private:
    size_t _bytes;
    unsigned _frame = ~0u;
    int _current = 0, _contents[3] = {};
};

// The GPU reads a frame's buffers as late as it may: when two more frames have been encoded.
class Gpu {
public:
    void draw(size_t bytes) {
        ++_uploads;
        _encoded.push_back({&_buffers.take(bytes, frame).upload(bytes, _uploads), _uploads, frame});
    }

    void endFrame() {
        for (; !_encoded.empty() && _encoded.front().frame + 2 <= frame; _encoded.pop_front()) {
            CHECK(*_encoded.front().memory == _encoded.front().contents);
        }
        ++frame;
    }

private:
    struct Draw {
        const int *memory;
        int contents;
        unsigned frame;
    };
    quadspark::detail::FrameBuffers<MetalBuffer> _buffers;
    std::deque<Draw> _encoded;
    int _uploads = 0;
};

int main() {
    Gpu gpu;
    // Two cameras, with frames that draw no particles between.
    for (int step = 0; step < 30; ++step) {
        for (int camera = 0; camera < 2 && step % 4 != 1; ++camera) gpu.draw(30 * 80);
        gpu.endFrame();
    }
    CHECK(allocated == 2 * 3 * 4096);

    const std::vector<size_t> sizes = {80, 4096, 4097, 9000, 9000, 200000, 16383 * 96};
    size_t settled = 0, needed = 0;
    for (size_t bytes : sizes) needed += 3 * bytes;
    for (size_t step = 0; step < 100; ++step) {
        for (size_t draw = 0; draw < sizes.size(); ++draw) gpu.draw(sizes[(draw + step) % sizes.size()]);
        gpu.endFrame();
        if (step == 0) settled = allocated;
    }
    CHECK(allocated == settled && allocated < 2 * needed);
}
