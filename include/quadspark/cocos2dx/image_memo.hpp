// Where the engine has cached the image that a dictionary embeds, which it would otherwise decode for every node.
#ifndef QUADSPARK_COCOS2DX_IMAGE_MEMO_HPP
#define QUADSPARK_COCOS2DX_IMAGE_MEMO_HPP

#include <string>
#include <utility>

#include "engine.hpp"

namespace quadspark {
namespace detail {

class ImageMemo {
public:
    using Node = cocos2d::ParticleSystemQuad;

    // The engine's initWithDictionary, with the same `values` each time.
    bool initialize(Node& node, cocos2d::ValueMap& values, const std::string& folder) {
        const std::string& path = QUADSPARK_MEMBER(node, _plistFile);
        cocos2d::TextureCache& textures = *cocos2d::Director::getInstance()->getTextureCache();
        // The engine would decode the image again, only to find it in its cache. Given that key, it looks first.
        if (hasDecodedImage(path, folder, textures)) return initializeWith(node, values, _imageKey);
        if (!engineInitialize(node, values, folder)) return false;
        if (!_hasLookedForKey || folder != _folder || !_imageKey.empty()) {
            // The engine files an embedded image under the plist's path and the name of the image that was not found.
            _imageKey = node.getTexture() ? textures.getTextureFilePath(node.getTexture()) : "";
            if (_imageKey.compare(0, path.size(), path) != 0) _imageKey.clear();
            _folder = folder, _hasLookedForKey = true;
        }
        return true;
    }

    // The same, with another name for the image.
    static bool initializeWith(Node& node, cocos2d::ValueMap& values, const std::string& imageName) {
        cocos2d::Value& name = values["textureFileName"];
        cocos2d::Value usual = std::move(name);
        name = imageName;
        const bool worked = engineInitialize(node, values, "");
        name = std::move(usual);
        return worked;
    }

private:
    static bool engineInitialize(Node& node, cocos2d::ValueMap& values, const std::string& folder) {
        using Initialize = bool (cocos2d::ParticleSystem::*)(Dictionary, Text);
        const Initialize initialize = &NodeAccess::initWithDictionary;
        return (node.*initialize)(values, folder);
    }

    // Whether the engine would use the embedded image, and has it in its cache.
    bool hasDecodedImage(const std::string& path, const std::string& folder, cocos2d::TextureCache& textures) const {
        if (_imageKey.empty() || folder != _folder) return false;
        cocos2d::FileUtils& files = *cocos2d::FileUtils::getInstance();
        const bool notifies = files.isPopupNotify();
        files.setPopupNotify(false);
        const std::string image = files.fullPathForFilename(_imageKey.substr(path.size()));
        files.setPopupNotify(notifies);
        const bool hasImageFile = !image.empty() && (textures.getTextureForKey(image) || files.isFileExist(image));
        return !hasImageFile && files.isAbsolutePath(_imageKey) && textures.getTextureForKey(_imageKey);
    }

    std::string _folder, _imageKey;
    bool _hasLookedForKey = false;
};

}  // namespace detail
}  // namespace quadspark

#endif
