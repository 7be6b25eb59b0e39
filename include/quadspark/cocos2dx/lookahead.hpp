// Fetches nodes' memory ahead of their updates and draws. With cold caches, waiting is most of a small node's cost.
#ifndef QUADSPARK_COCOS2DX_LOOKAHEAD_HPP
#define QUADSPARK_COCOS2DX_LOOKAHEAD_HPP

#include <cstdint>
#include <utility>
#include <vector>
#if defined(_M_IX86) || defined(_M_X64)
#include <xmmintrin.h>
#endif

#include "engine.hpp"

namespace quadspark {
namespace detail {

// Lists the nodes in the order of their last updates, which the next frame will mostly repeat.
//
// It fetches a batch of nodes at a time, in a loop that does nothing else. Each fetch from a new page waits for its
// address to be translated, and a processor overlaps those waits only when they come close together.
class Lookahead {
public:
    using Node = cocos2d::ParticleSystemQuad;

    // This is a member of `owner`, which is a member of the node.
    template <class Owner>
    Lookahead(Node& node, const Owner& owner) : _place(list().entries.size()) {
        list().entries.push_back({this, &node, address(&owner), nullptr, 0, 0, 0});
        list().ownerBytes = sizeof owner;
    }
    Lookahead(const Lookahead&) = delete;
    Lookahead& operator=(const Lookahead&) = delete;

    ~Lookahead() { moveTo(list().entries.size() - 1), list().entries.pop_back(); }

    void startUpdate() {
        List& all = list();
        if (!all.hasDrawn && all.next == _place + 1) return;
        if (all.hasDrawn || entry().updated == all.pass || all.next >= all.entries.size()) {
            ++all.pass, all.next = 0, all.hasDrawn = false;
#if QUADSPARK_AXMOL
            SchedulerAccess::fetchCallbacks(*QUADSPARK_MEMBER(*entry().node, _scheduler));
#endif
        }
        moveTo(all.next++);
        entry().updated = all.pass;
        if (entry().fetchedForUpdate != all.pass) fetchUpdates(batch(&Entry::fetchedForUpdate));
    }

    // `used` is the node's mirror, or null if the update had no need of it.
    void endUpdate(const qs_mirror* used) { entry().mirror = used; }

    // Nodes are mostly visited in the order of their updates too.
    void draw() const {
        list().hasDrawn = true;
        if (entry().fetchedForDraw != list().pass) fetchDraws(batch(&Entry::fetchedForDraw));
    }

    // What drawing reads of a layer's node, which has no place in the list.
    template <class Drawing>
    static void fetchLayer(Node& node, const Drawing& drawing) {
        fetchLine(address(&node));
        fetchLine(address(&QUADSPARK_MEMBER(node, _globalZOrder)));
        fetchLine(address(&QUADSPARK_MEMBER(node, _texture)));
        fetchLine(address(&QUADSPARK_MEMBER(node, _blendFunc)));
#if QUADSPARK_COCOS_BACKEND
        fetchLine(address(&QUADSPARK_MEMBER(node, _quadCommand).getPipelineDescriptor().programState));
#else
        fetchLine(address(&QUADSPARK_MEMBER(node, _glProgramState)));
#endif
        fetchBytes(address(&drawing), sizeof drawing);
    }

    static void fetchObject(const void* start, size_t bytes) { fetchBytes(address(start), bytes); }

private:
    struct Entry {
        Lookahead* lookahead;
        Node* node;
        uintptr_t owner;
        const qs_mirror* mirror;
        // The numbers of passes.
        unsigned updated, fetchedForUpdate, fetchedForDraw;
    };

    struct List {
        std::vector<Entry> entries;
        // The place of the next node to be updated in this pass over them.
        size_t next = 0;
        unsigned pass = 2;
        bool hasDrawn = true;
        size_t ownerBytes = 0;
    };

    struct Batch {
        // Their memory fits in a phone's second cache.
        static constexpr size_t MOST = 32;

        const Entry* const* begin() const { return entries; }
        const Entry* const* end() const { return entries + count; }

        const Entry* entries[MOST];
        size_t count;
    };

#if QUADSPARK_AXMOL
    // The scheduler reaches each node through a record of its own, somewhere on the heap.
    struct SchedulerAccess : ax::Scheduler {
        template <class Self = SchedulerAccess>
        static void fetchCallbacks(const ax::Scheduler& scheduler) {
            if constexpr (requires { address(*(scheduler.*&Self::_updatesPosList).begin()); }) {
                for (const auto* record : scheduler.*&Self::_updatesPosList) fetch(*record, *record);
            }
        }
    };
#endif

    // It is never destroyed, since nodes may outlive any static object.
    static List& list() {
        static List* const all = new List();
        return *all;
    }

    Entry& entry() const { return list().entries[_place]; }

    void moveTo(size_t place) {
        if (place == _place) return;
        Entry& other = list().entries[place];
        other.lookahead->_place = _place;
        std::swap(other, entry());
        _place = place;
    }

    // This node and those after it, but for any that have been `fetched` in this pass, or are no longer updated.
    Batch batch(unsigned Entry::*fetched) const {
        List& all = list();
        Batch found;
        found.count = 0;
        for (size_t place = _place; place < all.entries.size() && place < _place + Batch::MOST; ++place) {
            Entry& next = all.entries[place];
            if (next.*fetched != all.pass && all.pass - next.updated <= 2) found.entries[found.count++] = &next;
            next.*fetched = all.pass;
        }
        return found;
    }

    // Each loop reads only what the one before has fetched.
    static void fetchUpdates(const Batch& batch) {
        for (const Entry* entry : batch) {
            Node& node = *entry->node;
            const cocos2d::ParticleData& data = QUADSPARK_MEMBER(node, _particleData);
            fetch(static_cast<Ref&>(node), QUADSPARK_MEMBER(node, _position));
            fetch(QUADSPARK_MEMBER(node, _transform), QUADSPARK_MEMBER(node, _parent));
#if QUADSPARK_AXMOL
            fetch(QUADSPARK_MEMBER(node, _visible), QUADSPARK_MEMBER(node, _componentContainer));
            fetch(QUADSPARK_MEMBER(node, _isAnimAllocated), data);
            fetch(QUADSPARK_MEMBER(node, _emitCounter), QUADSPARK_MEMBER(node, _animIndexCount));
            fetch(QUADSPARK_MEMBER(node, _animationTimescaleInd), QUADSPARK_MEMBER(node, _quads));
#else
            fetch(QUADSPARK_MEMBER(node, _elapsed), QUADSPARK_MEMBER(node, modeB));
            fetch(data.timeToLive, data.timeToLive);
            fetch(data.maxCount, QUADSPARK_MEMBER(node, _quads));
#endif
            fetchBytes(entry->owner, list().ownerBytes);
            if (entry->mirror) qs_mirror_prefetch_state(entry->mirror);
        }
        for (const Entry* entry : batch) qs_mirror_prefetch_particles(entry->mirror);
    }

    static void fetchDraws(const Batch& batch) {
        for (const Entry* entry : batch) {
            Node& node = *entry->node;
            fetch(QUADSPARK_MEMBER(node, _modelViewTransform), QUADSPARK_MEMBER(node, _modelViewTransform));
            fetch(QUADSPARK_MEMBER(node, _parent), QUADSPARK_MEMBER(node, _cameraMask));
#if QUADSPARK_COCOS_BACKEND
            fetchLine(address(&QUADSPARK_MEMBER(node, _quadCommand).getPipelineDescriptor().programState));
#endif
            // What the render will read.
            if (!entry->mirror) continue;
            fetchBytes(address(QUADSPARK_MEMBER(node, _quads)), sizeof(qs_quad));
            fetchBytes(address(QUADSPARK_MEMBER(node, _texture)), 128);
        }
#if QUADSPARK_COCOS_BACKEND
        for (const Entry* entry : batch) {
            const cocos2d::Texture2D* texture = entry->mirror ? QUADSPARK_MEMBER(*entry->node, _texture) : nullptr;
            if (texture) fetchBytes(address(texture->getBackendTexture()), 128);
        }
#endif
    }

    static uintptr_t address(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

    // Into the second cache: a burst of fetches into the first may be dropped.
    static void fetchLine(uintptr_t at) {
#if defined(__GNUC__)
        __builtin_prefetch(reinterpret_cast<const void*>(at), 0, 2);
        // GCC drops calls to a function that does nothing else.
        __asm__ volatile("");
#elif defined(_M_IX86) || defined(_M_X64)
        _mm_prefetch(reinterpret_cast<const char*>(at), _MM_HINT_T1);
#else
        static_cast<void>(at);
#endif
    }

    static void fetchBytes(uintptr_t start, size_t bytes) {
        for (size_t at = 0; at < bytes; at += 64) fetchLine(start + at);
        if (bytes > sizeof(void*)) fetchLine(start + bytes - 1);
    }

    // From one member to another.
    template <class First, class Last>
    static void fetch(const First& first, const Last& last) {
        const uintptr_t start = address(&first), end = address(&last + 1);
        if (start < end) fetchBytes(start, end - start);
    }

    size_t _place;
};

}  // namespace detail
}  // namespace quadspark

#endif
