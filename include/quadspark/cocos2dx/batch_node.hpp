// A node's share of a ParticleBatchNode.
#ifndef QUADSPARK_COCOS2DX_BATCH_NODE_HPP
#define QUADSPARK_COCOS2DX_BATCH_NODE_HPP

#include "engine.hpp"

namespace quadspark {
namespace detail {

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
