// The keys starting with "qs" in an effect's dictionary.
#ifndef QUADSPARK_COCOS2DX_EXTRA_KEYS_HPP
#define QUADSPARK_COCOS2DX_EXTRA_KEYS_HPP

#include <cmath>
#include <deque>
#include <set>
#include <string>
#include <vector>

#include "engine.hpp"

namespace quadspark {
namespace detail {

constexpr const char* LAYERS_KEY = "qsLayers";

// Points into the dictionary.
class ExtraKeys {
public:
    // With `takesAll`, the keys need not start with "qs".
    explicit ExtraKeys(const cocos2d::ValueMap& dictionary, bool takesAll = false) {
        for (const auto& pair : dictionary) {
            // In either case, so that "QsDrag" is reported too.
            const bool isOurs = pair.first.size() > 1 && (pair.first[0] | 0x20) == 'q' && (pair.first[1] | 0x20) == 's';
            if (!isOurs && !takesAll) continue;
            if (pair.second.getType() != cocos2d::Value::Type::VECTOR) {
                add(nullptr, 0, pair);
                continue;
            }
            entries.push_back({pair.first.c_str(), 0, nullptr, NAN, nullptr, false});
            if (pair.first == LAYERS_KEY) continue;
            const cocos2d::ValueVector& items = pair.second.asValueVector();
            for (size_t index = 0; index < items.size(); ++index) {
                if (items[index].getType() != cocos2d::Value::Type::MAP) continue;
                for (const auto& field : items[index].asValueMap()) add(pair.first.c_str(), index, field);
            }
        }
    }

    // One line for each key that the library did not know.
    void logUnknown(const std::string& source) const {
        std::set<std::string> names;
        for (const qs_mirror_entry& entry : entries) {
            if (!entry.is_unknown) continue;
            const std::string list = entry.list ? entry.list : "";
            names.insert(!entry.key ? list : entry.list ? entry.key + (" in " + list) : entry.key);
        }
        for (const std::string& name : names) {
            warn(source + " has the unknown key " + name + ", which is ignored");
        }
    }

    std::vector<qs_mirror_entry> entries;

private:
    void add(const char* list, size_t index, const cocos2d::ValueMap::value_type& pair) {
        using Type = cocos2d::Value::Type;
        const Type type = pair.second.getType();
        qs_mirror_entry entry = {list, index, pair.first.c_str(), NAN, nullptr, false};
        if (type == Type::STRING) {
            _texts.push_back(pair.second.asString());
            entry.text = _texts.back().c_str();
        } else if (type != Type::NONE && type != Type::VECTOR && type != Type::MAP && type != Type::INT_KEY_MAP) {
            entry.number = pair.second.asDouble();
        }
        entries.push_back(entry);
    }

    std::deque<std::string> _texts;
};

}  // namespace detail
}  // namespace quadspark

#endif
