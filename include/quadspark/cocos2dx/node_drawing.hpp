// One node's particles as a render command of ours, or as commands of the engine's.
#ifndef QUADSPARK_COCOS2DX_NODE_DRAWING_HPP
#define QUADSPARK_COCOS2DX_NODE_DRAWING_HPP

#include <algorithm>
#include <memory>
#include <typeinfo>
#include <vector>

#include "engine.hpp"
#if QUADSPARK_COCOS_BACKEND
#include "engine_v4.hpp"
#else
#include "engine_v3.hpp"
#endif

namespace quadspark {
namespace detail {

// The renderer of 3.12 counts the indices of a draw call, and its place in the upload, in 16 bits.
constexpr bool RENDERER_OVERFLOWS = QUADSPARK_COCOS_VERSION < 0x00031400;
constexpr size_t COMMAND_QUADS = RENDERER_OVERFLOWS ? 0xffff / 6 : PAGE_QUADS;

// What a node keeps for drawing.
struct NodeDrawing {
    NodeDrawing(cocos2d::ParticleSystemQuad& owner, cocos2d::TrianglesCommand& own) : node(owner), first(own) {}

    void reserve(size_t quads) {
        while ((further.size() + 1) * COMMAND_QUADS < quads) further.emplace_back(new cocos2d::TrianglesCommand());
    }

    cocos2d::ParticleSystemQuad& node;
    Material material;
    // The number of the ParticleCommand of its latest visit, which may have gone to another node since.
    size_t latestVisit = 0;
    // The node's own command. It is set up as plain triangles, as QuadCommand's indices stop at 10,922 quads.
    cocos2d::TrianglesCommand& first;
    // The commands for quads past the first page.
    std::vector<std::unique_ptr<cocos2d::TrianglesCommand>> further;
};

// One visit's particles.
struct ParticleCommand final : CallbackCommand {
    // Null if the node has gone since.
    NodeDrawing* drawing;
    // The node's visit before this one, if that is for the same render.
    ParticleCommand* earlier;
    // The next command, if the renderer knows nothing of it, and so leaves it to this one.
    ParticleCommand* follower;
    qs_mirror_item item;
    size_t count;
    // Only to compare: the node may have let go of it.
    const cocos2d::Texture2D* texture;
    cocos2d::BlendFunc blend;
    uint32_t flags;
    cocos2d::Mat4 transform;
    Projection projection;

    cocos2d::Renderer* renderer;
    QueuePlace place;
    // What stands for it in that place: its callback, or the node's triangles.
    cocos2d::RenderCommand* queued;

#if QUADSPARK_AXMOL
    cocos2d::RenderCommand* callback() { return standIn(*renderer, transform, flags); }
    static bool isCallback(const cocos2d::RenderCommand* command) { return behind(command); }

    // Whether the renderer has yet to reach it. Once it has, anyone may get the same stand-in.
    bool isQueued(cocos2d::Renderer& now) const {
        const cocos2d::RenderCommand* found = place.command(now, 0);
        return found && found == queued && (found->getType() != Type::CALLBACK_COMMAND || behind(found) == this);
    }
#else
    cocos2d::RenderCommand* callback() { return this; }
    static bool isCallback(const cocos2d::RenderCommand* command) {
        return command && typeid(*command) == typeid(ParticleCommand);
    }

    bool isQueued(cocos2d::Renderer& now) const { return place.command(now, 0) == queued; }
#endif

    // From the space that a draw's particles are in to the screen.
    cocos2d::Mat4 matrix(const qs_mirror_draw& draw) const {
        return draw.in_node_space ? projection.get() * transform : projection.get();
    }

    // Writes the node's quads, and calls `send` with a command of the engine's for each page of them.
    template <class Send>
    void asTriangles(Send send) const {
        size_t live = 0;
        succeeded(qs_mirror_fill_own_quads(&item, &live));
        drawing->reserve(live);
        Material::setUniforms(drawing->node, projection);
        // Even pages, so that where two share an upload the second starts early enough for any renderer.
        const size_t pages = (live + COMMAND_QUADS - 1) / COMMAND_QUADS;
        for (size_t page = 0, start = 0; page < pages; ++page) {
            cocos2d::TrianglesCommand& command = page ? *drawing->further[page - 1] : drawing->first;
            const auto length = static_cast<unsigned short>((live - start) / (pages - page));
            cocos2d::TrianglesCommand::Triangles triangles;
            triangles.verts = reinterpret_cast<cocos2d::V3F_C4B_T2F*>(item.quads + start);
            triangles.vertCount = 4 * length;
            triangles.indices = quadIndices();
            triangles.indexCount = 6 * length;
            Material::prepare(command, drawing->node, triangles, transform, flags);
            if (RENDERER_OVERFLOWS) {
                const bool isAlone = command.getMaterialID() == cocos2d::Renderer::MATERIAL_ID_DO_NOT_BATCH;
                command.setSkipBatching(isAlone || pages > 1);
            }
            send(command);
            start += length;
        }
    }
};

// Commands that the renderer reaches one after another, and their plan.
class Stretch {
public:
    std::vector<ParticleCommand*> commands;

    // Returns the draw calls, in the order of their bytes.
    const std::vector<qs_mirror_draw>& plan(qs_mirror_form smallest) {
        _items.clear();
        size_t count = 0;
        for (const ParticleCommand* command : commands) _items.push_back(command->item), count += !command->item.joins;
        _draws.resize(count);
        if (!succeeded(qs_mirror_plan(_items.data(), _items.size(), smallest, _draws.data(), &count))) _draws.clear();
        return _draws;
    }

    void fill(const qs_mirror_draw* draws, size_t count, void* buffer, size_t bytes) const {
        succeeded(qs_mirror_fill(_items.data(), _items.size(), draws, count, buffer, bytes));
    }

private:
    std::vector<qs_mirror_item> _items;
    std::vector<qs_mirror_draw> _draws;
};

}  // namespace detail
}  // namespace quadspark

#endif
