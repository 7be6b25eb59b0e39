// What one of the engine's presets sets up in a new node. Copying that skips the GL buffers that it also makes.
#ifndef QUADSPARK_COCOS2DX_PRESET_SETTINGS_HPP
#define QUADSPARK_COCOS2DX_PRESET_SETTINGS_HPP

#include <cstring>
#include <string>
#include <vector>

#include "engine.hpp"

namespace quadspark {
namespace detail {

class PresetSettings {
public:
    using Node = cocos2d::ParticleSystemQuad;

    // From a new node that the preset has just initialised.
    void remember(Node& node) {
        _settings.clear();
        forEachSetting(node, [this](void* member, size_t bytes) {
            _settings.insert(_settings.end(), static_cast<char*>(member), static_cast<char*>(member) + bytes);
        });
        _total = node.getTotalParticles(), _position = node.getPosition(), _window = director().getWinSize();
        if (node.getTexture() && node.getTexture() != texture()) {
            _textureKey = director().getTextureCache()->getTextureFilePath(node.getTexture());
        }
    }

    // Whether the preset would do the same again.
    bool holdsFor(int total) const { return total == _total && _window.equals(director().getWinSize()) && texture(); }

    void apply(Node& node) const {
        node.setTexture(texture());
        node.setPosition(_position);
        const char* next = _settings.data();
        forEachSetting(node, [&](void* member, size_t bytes) { std::memcpy(member, next, bytes), next += bytes; });
    }

private:
    static cocos2d::Director& director() { return *cocos2d::Director::getInstance(); }

    cocos2d::Texture2D* texture() const {
        return _textureKey.empty() ? nullptr : director().getTextureCache()->getTextureForKey(_textureKey);
    }

    template <class Visit>
    static void forEachSetting(Node& node, Visit visit) {
        using A = NodeAccess;
        each(node, visit, &A::modeA, &A::modeB, &A::_duration, &A::_sourcePosition, &A::_posVar, &A::_life,
             &A::_lifeVar, &A::_angle, &A::_angleVar, &A::_emitterMode, &A::_startSize, &A::_startSizeVar, &A::_endSize,
             &A::_endSizeVar, &A::_startColor, &A::_startColorVar, &A::_endColor, &A::_endColorVar, &A::_startSpin,
             &A::_startSpinVar, &A::_endSpin, &A::_endSpinVar, &A::_emissionRate, &A::_blendFunc, &A::_opacityModifyRGB,
             &A::_positionType);
    }

    template <class Visit, class... Members>
    static void each(Node& node, Visit visit, Members... members) {
        const int inOrder[] = {(visit(&(node.*members), sizeof(node.*members)), 0)...};
        static_cast<void>(inOrder);
    }

    int _total = -1;
    cocos2d::Size _window;
    cocos2d::Vec2 _position;
    std::string _textureKey;
    std::vector<char> _settings;
};

}  // namespace detail
}  // namespace quadspark

#endif
