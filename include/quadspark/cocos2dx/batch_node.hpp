// A node's share of a ParticleBatchNode.
#ifndef QUADSPARK_COCOS2DX_BATCH_NODE_HPP
#define QUADSPARK_COCOS2DX_BATCH_NODE_HPP

#include "engine.hpp"

namespace quadspark {
namespace detail {

// Tells a node whether its batch may have moved quads about, so that it need not hide its dead ones on every frame.
class BatchWatch {
public:
    // Since the last call.
    bool isStill(cocos2d::ParticleSystem& node) {
        const int index = node.getAtlasIndex();
        const auto quads = static_cast<size_t>(node.getBatchNode()->getTextureAtlas()->getTotalQuads());
        // A child that is reordered updates at once, and so tells the others even if they end up where they were.
        if (index != _index || quads != _quads) ++moves();
        const bool isStill = _moves == moves();
        _index = index, _quads = quads, _moves = moves();
        return isStill;
    }

private:
    static unsigned& moves() {
        static unsigned count = 0;
        return count;
    }

    int _index = -1;
    unsigned _moves = 0;
    size_t _quads = 0;
};

// Gives a batched node `total` quads, moving those of the nodes after it. False if there is no memory.
inline bool resizeInBatch(cocos2d::ParticleSystem& node, int total) {
    cocos2d::ParticleBatchNode& batch = *node.getBatchNode();
    cocos2d::TextureAtlas& atlas = *batch.getTextureAtlas();
    const int growth = total - node.getTotalParticles();
    const int end = node.getAtlasIndex() + node.getTotalParticles();
    if (growth > 0) {
        const auto needed = atlas.getTotalQuads() + growth;
        if (needed > atlas.getCapacity() && !atlas.resizeCapacity(needed)) return false;
        atlas.moveQuadsFromIndex(end, end + growth);
        atlas.increaseTotalQuadsWith(growth);
    } else {
        atlas.removeQuadsAtIndex(end + growth, -growth);
        atlas.fillWithEmptyQuadsFromIndex(atlas.getTotalQuads(), -growth);
    }
    int index = 0;
    for (cocos2d::Node* child : batch.getChildren()) {
        auto* system = static_cast<cocos2d::ParticleSystem*>(child);
        system->setAtlasIndex(index);
        index += system == &node ? total : system->getTotalParticles();
    }
    return true;
}

}  // namespace detail
}  // namespace quadspark

#endif
