// Effect files that have been parsed before. Parsing, and decoding the image, is most of a stock node's creation.
#ifndef QUADSPARK_COCOS2DX_EFFECT_FILE_HPP
#define QUADSPARK_COCOS2DX_EFFECT_FILE_HPP

#include <cstring>
#include <memory>
#include <string>
#include <unordered_map>

#include "extra_keys.hpp"

namespace quadspark {
namespace detail {

class EffectFile {
public:
    // Reads the file every time, through the game's FileUtils, and parses it unless its bytes are those seen before.
    // Dates and sizes would miss some hot updates, and files in archives have none.
    static std::shared_ptr<EffectFile> open(const std::string& fullPath) {
        static Cache* const cache = new Cache();
        cocos2d::Data bytes = cocos2d::FileUtils::getInstance()->getDataFromFile(fullPath);
        const auto found = cache->files.find(fullPath);
        if (found != cache->files.end()) {
            if (found->second->has(bytes)) return found->second;
            cache->drop(found);
        }
        const auto file = std::make_shared<EffectFile>(fullPath, std::move(bytes));
        if (file->values.empty() || file->_bytes.isNull() || file->weight() > Cache::MOST_BYTES) return file;
        while (cache->bytes + file->weight() > Cache::MOST_BYTES) cache->drop(cache->files.begin());
        cache->bytes += file->weight();
        return cache->files[fullPath] = file;
    }

    EffectFile(const std::string& fullPath, cocos2d::Data&& bytes)
        : values(cocos2d::FileUtils::getInstance()->getValueMapFromFile(fullPath)),
          hasExtras(!ExtraKeys(values).entries.empty()),
          _bytes(std::move(bytes)) {}

    // The engine's initWithFile, from where it has parsed the file that the game named as being in `folder`.
    bool initialize(cocos2d::ParticleSystemQuad& node, const std::string& folder) {
        using Initialize = bool (cocos2d::ParticleSystem::*)(Dictionary, Text);
        const Initialize initialize = &NodeAccess::initWithDictionary;
        const std::string& path = QUADSPARK_MEMBER(node, _plistFile);
        cocos2d::TextureCache& textures = *cocos2d::Director::getInstance()->getTextureCache();
        if (hasDecodedImage(path, folder, textures)) {
            // The engine would decode the image again, only to find it in its cache. Given that key, it looks first.
            cocos2d::Value& name = values["textureFileName"];
            cocos2d::Value usual = std::move(name);
            name = _imageKey;
            const bool worked = (node.*initialize)(values, "");
            name = std::move(usual);
            return worked;
        }
        if (!(node.*initialize)(values, folder)) return false;
        if (!_hasLookedForKey || folder != _folder || !_imageKey.empty()) {
            // The engine files an embedded image under the plist's path and the name of the image that was not found.
            _imageKey = node.getTexture() ? textures.getTextureFilePath(node.getTexture()) : "";
            if (_imageKey.compare(0, path.size(), path) != 0) _imageKey.clear();
            _folder = folder, _hasLookedForKey = true;
        }
        return true;
    }

    cocos2d::ValueMap values;
    const bool hasExtras;
    // Whether its unknown keys have been logged.
    bool isChecked = false;

private:
    struct Cache {
        static constexpr size_t MOST_BYTES = 8 << 20;
        using Files = std::unordered_map<std::string, std::shared_ptr<EffectFile>>;

        void drop(Files::iterator file) { bytes -= file->second->weight(), files.erase(file); }

        Files files;
        size_t bytes = 0;
    };

    // About the memory that it takes: the bytes, and the values parsed from them.
    size_t weight() const { return 2 * static_cast<size_t>(_bytes.getSize()) + 8192; }

    bool has(const cocos2d::Data& bytes) const {
        return bytes.getSize() == _bytes.getSize() &&
               std::memcmp(bytes.getBytes(), _bytes.getBytes(), static_cast<size_t>(bytes.getSize())) == 0;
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

    cocos2d::Data _bytes;
    std::string _folder, _imageKey;
    bool _hasLookedForKey = false;
};

}  // namespace detail
}  // namespace quadspark

#endif
