// Buffers for a backend on which each can be filled once a frame. It needs no engine, so that `cargo test` can run it.
#ifndef QUADSPARK_COCOS2DX_FRAME_BUFFERS_HPP
#define QUADSPARK_COCOS2DX_FRAME_BUFFERS_HPP

#include <cstddef>
#include <memory>
#include <vector>

namespace quadspark {
namespace detail {

// On Metal a dynamic buffer is three allocations, and moves to the next one once a frame. A second upload in the same
// frame would overwrite the first before either is drawn. `Buffer` is constructed from its size in bytes.
template <class Buffer>
class FrameBuffers {
public:
    // A buffer that this frame has not had yet, of under twice `bytes`, or the least size.
    Buffer& take(size_t bytes, unsigned frame) {
        size_t doublings = 0;
        while (LEAST_BYTES << doublings < bytes) ++doublings;
        if (_sizes.size() <= doublings) _sizes.resize(doublings + 1);
        Size& size = _sizes[doublings];
        if (size.frame != frame) size.frame = frame, size.taken = 0;
        if (size.taken == size.buffers.size()) size.buffers.emplace_back(new Buffer(LEAST_BYTES << doublings));
        return *size.buffers[size.taken++];
    }

private:
    static constexpr size_t LEAST_BYTES = 4096;

    struct Size {
        std::vector<std::shared_ptr<Buffer>> buffers;
        size_t taken = 0;
        unsigned frame = 0;
    };

    std::vector<Size> _sizes;
};

}  // namespace detail
}  // namespace quadspark

#endif
