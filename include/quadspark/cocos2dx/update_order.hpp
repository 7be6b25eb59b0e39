// Fetches nodes' memory ahead of their updates. With cold caches, waiting for it is most of a small node's cost.
#ifndef QUADSPARK_COCOS2DX_UPDATE_ORDER_HPP
#define QUADSPARK_COCOS2DX_UPDATE_ORDER_HPP

#include <cstdint>

#include "engine.hpp"

namespace quadspark {
namespace detail {

// A node's place in a ring of those that have been updated, in the latest order, which the next frame mostly repeats.
class UpdateOrder {
public:
    UpdateOrder() = default;
    UpdateOrder(const UpdateOrder&) = delete;
    UpdateOrder& operator=(const UpdateOrder&) = delete;

    ~UpdateOrder() {
        if (latest() == this) latest() = _previous == this ? nullptr : _previous;
        leave();
    }

    // Call at the start of each update, with the node that this is a member of, and the end of what is read in it.
    void note(const void* node, const void* end, const qs_mirror* mirror, const void* texture) {
        _mirror = mirror, _texture = texture;
        UpdateOrder* const previous = latest();
        latest() = this;
        if (previous && previous != this && previous != _previous) {
            leave();
            _previous = previous, _next = previous->_next;
            _previous->_next = _next->_previous = this;
        }
        // Each of the three reads only what an earlier update has fetched. Other nodes are laid out much like this one.
        const UpdateOrder &first = *_next, &second = *first._next;
        const uintptr_t third = address(second._next) - (address(this) - address(node));
        qs_mirror_prefetch(first._mirror, first._texture, second._mirror, reinterpret_cast<const void*>(third),
                           address(end) - address(node));
    }

private:
    static UpdateOrder*& latest() {
        static UpdateOrder* order = nullptr;
        return order;
    }

    static uintptr_t address(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

    void leave() { _previous->_next = _next, _next->_previous = _previous; }

    UpdateOrder *_previous = this, *_next = this;
    const qs_mirror* _mirror = nullptr;
    const void* _texture = nullptr;
};

}  // namespace detail
}  // namespace quadspark

#endif
