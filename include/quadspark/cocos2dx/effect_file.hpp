// Effect files that have been parsed before. Parsing, and decoding the image, is most of a stock node's creation.
#ifndef QUADSPARK_COCOS2DX_EFFECT_FILE_HPP
#define QUADSPARK_COCOS2DX_EFFECT_FILE_HPP

#include <cstring>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "extra_keys.hpp"
#include "image_memo.hpp"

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
        return image(0).initialize(node, values, folder);
    }

    ImageMemo& image(size_t layer) {
        if (_images.size() <= layer) _images.resize(layer + 1);
        return _images[layer];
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

    cocos2d::Data _bytes;
    std::vector<ImageMemo> _images;
};

}  // namespace detail
}  // namespace quadspark

#endif
