// Turns one node's quads into render commands.
#ifndef QUADSPARK_COCOS2DX_NODE_DRAWING_HPP
#define QUADSPARK_COCOS2DX_NODE_DRAWING_HPP

#include <algorithm>
#include <memory>
#include <vector>

#include "direct_draw.hpp"

namespace quadspark {
namespace detail {

class NodeDrawing {
public:
    void reserve(size_t quads) {
        while ((_further.size() + 1) * PAGE_QUADS < quads) _further.emplace_back(new cocos2d::TrianglesCommand());
    }

    // `first` is the node's own command. It is set up as plain triangles, as QuadCommand's indices stop at 10,922
    // quads.
    void draw(cocos2d::Renderer& renderer, cocos2d::ParticleSystem& node, cocos2d::TrianglesCommand& first,
              cocos2d::V3F_C4B_T2F_Quad* quads, size_t count, const cocos2d::Mat4& transform, uint32_t flags) {
        reserve(count);
        for (size_t page = 0; page * PAGE_QUADS < count; ++page) {
            cocos2d::TrianglesCommand& command = page ? *_further[page - 1] : first;
            Material::share(first, command);
            const auto length = static_cast<unsigned short>(std::min(count - page * PAGE_QUADS, size_t(PAGE_QUADS)));
            cocos2d::TrianglesCommand::Triangles triangles;
            triangles.verts = &quads[page * PAGE_QUADS].tl;
            triangles.vertCount = 4 * length;
            triangles.indices = quadIndices();
            triangles.indexCount = 6 * length;
            if (_material.prepare(command, node, triangles, transform, flags)) {
                DirectDraw::shared().add(renderer, command, flags);
            } else {
                renderer.addCommand(&command);
            }
        }
    }

private:
    Material _material;
    // The commands for quads past the first page.
    std::vector<std::unique_ptr<cocos2d::TrianglesCommand>> _further;
};

}  // namespace detail
}  // namespace quadspark

#endif
