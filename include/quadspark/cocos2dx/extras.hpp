// The keys starting with "qs" in an effect's dictionary.
#ifndef QUADSPARK_COCOS2DX_EXTRAS_HPP
#define QUADSPARK_COCOS2DX_EXTRAS_HPP

#include <cmath>
#include <deque>
#include <string>
#include <vector>

#include "engine.hpp"

namespace quadspark {
namespace detail {

// Points into the dictionary.
class ExtraKeys {
public:
    explicit ExtraKeys(const cocos2d::ValueMap& dictionary) {
        for (const auto& pair : dictionary) {
            if (pair.first.compare(0, 2, "qs") != 0) continue;
            if (pair.second.getType() != cocos2d::Value::Type::VECTOR) {
                add(nullptr, 0, pair);
                continue;
            }
            const cocos2d::ValueVector& items = pair.second.asValueVector();
            for (size_t index = 0; index < items.size(); ++index) {
                if (items[index].getType() != cocos2d::Value::Type::MAP) continue;
                for (const auto& field : items[index].asValueMap()) add(pair.first.c_str(), index, field);
            }
        }
    }

    std::vector<qs_mirror_entry> entries;

private:
    void add(const char* list, size_t index, const cocos2d::ValueMap::value_type& pair) {
        using Type = cocos2d::Value::Type;
        const Type type = pair.second.getType();
        qs_mirror_entry entry = {list, index, pair.first.c_str(), NAN, nullptr};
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
