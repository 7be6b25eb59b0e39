// A layer after an effect's first. The engine loads and draws it as a particle node, but it is in no scene.
#ifndef QUADSPARK_COCOS2DX_LAYER_NODE_HPP
#define QUADSPARK_COCOS2DX_LAYER_NODE_HPP

#include <algorithm>
#include <string>

#include "draw_queue.hpp"

namespace quadspark {
namespace detail {

class LayerNode final : public cocos2d::ParticleSystemQuad {
public:
    // The engine caches an embedded image under `imagePrefix` and the image's name.
    explicit LayerNode(const std::string& imagePrefix) : drawing(*this, _quadCommand) { _plistFile = imagePrefix; }
    ~LayerNode() override { DrawQueue::shared().forget(drawing); }

    // Its particles are the library's, and its quads the effect's node's.
    bool initWithTotalParticles(int total) override {
        _totalParticles = std::max(total, 0);
        return true;
    }

    void setTexture(cocos2d::Texture2D* texture) override {
        // The engine gives the rectangle to this many quads.
        const int total = _totalParticles;
        _totalParticles = 0;
        cocos2d::ParticleSystemQuad::setTexture(texture);
        _totalParticles = total;
    }

    // Takes the shader and the order of the effect's node.
    void follow(NodeDrawing& owner) {
        _globalZOrder = owner.node.getGlobalZOrder();
        drawing.material.imitate(*this, owner.material, owner.node);
    }

    NodeDrawing drawing;
};

}  // namespace detail
}  // namespace quadspark

#endif
