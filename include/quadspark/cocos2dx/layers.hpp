// The layers of an effect after its first, which the key qsLayers lists.
#ifndef QUADSPARK_COCOS2DX_LAYERS_HPP
#define QUADSPARK_COCOS2DX_LAYERS_HPP

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "effect_file.hpp"
#include "layer_node.hpp"
#include "lookahead.hpp"
#include "node_state.hpp"

namespace quadspark {
namespace detail {

class Layers {
public:
    using Node = cocos2d::ParticleSystemQuad;

    // With the first.
    size_t count() const { return _nodes.size() + 1; }

    // Gives the mirror the effect in `values`, which `owner` has loaded the engine's keys of, unless it is unusable.
    // `file` holds those values, or is null. Names `source`, unless it is null, for any unknown keys.
    bool load(Node& owner, qs_mirror* mirror, const cocos2d::ValueMap& values, EffectFile* file,
              const std::string& folder, const char* source, float* rate) {
        // The engine adds keys to a dictionary as it reads it.
        cocos2d::Value copy = file || !values.count(LAYERS_KEY) ? cocos2d::Value() : values.at(LAYERS_KEY);
        cocos2d::Value& list = file && values.count(LAYERS_KEY) ? file->values[LAYERS_KEY] : copy;
        std::vector<const cocos2d::ValueMap*> dictionaries = {&values};
        Nodes nodes;
        bool isLoaded = list.isNull() || list.getType() == cocos2d::Value::Type::VECTOR;
        // With the first that is one more than the limit, for the library to refuse.
        const size_t listed = isLoaded && !list.isNull() ? list.asValueVector().size() : 0;
        while (isLoaded && nodes.size() < std::min<size_t>(listed, QS_MAX_LAYERS)) {
            cocos2d::Value& item = list.asValueVector()[nodes.size()];
            isLoaded = item.getType() == cocos2d::Value::Type::MAP &&
                       addNode(owner, nodes, dictionaries, item.asValueMap(), file, folder);
            if (isLoaded) dictionaries.push_back(&item.asValueMap());
        }
        std::deque<ExtraKeys> keys;
        std::vector<qs_mirror_layer> layers;
        for (const cocos2d::ValueMap* dictionary : dictionaries) {
            const NodeState state(layers.empty() ? owner : *nodes[layers.size() - 1], false, true);
            keys.emplace_back(*dictionary);
            std::vector<qs_mirror_entry>& entries = keys.back().entries;
            layers.push_back({true, state.config, state.blend, entries.data(), entries.size()});
        }
        if (!isLoaded) layers.push_back(qs_mirror_layer());
        const qs_status status = qs_mirror_load_layers(mirror, layers.data(), layers.size(), rate);
        for (size_t layer = 0; source && layer < keys.size(); ++layer) {
            keys[layer].logUnknown(layer ? "layer " + std::to_string(layer) + " of " + source : source);
        }
        if (status == QS_STATUS_OK) _nodes.swap(nodes);
        return succeeded(status);
    }

    // Draws every layer, each from its part of the node's `room` quads. `isWritten` says that the first's are there.
    void draw(cocos2d::Renderer& renderer, NodeDrawing& owner, qs_mirror* mirror, qs_quad* quads, size_t room,
              bool isWritten, const cocos2d::Mat4& transform, uint32_t flags) const {
        for (const auto& node : _nodes) Lookahead::fetchLayer(*node, node->drawing);
        qs_mirror_part parts[QS_MAX_LAYERS];
        uint8_t color[4];
        NodeState::describeColor(owner.node, color);
        if (!succeeded(qs_mirror_parts(mirror, room, &color, parts, count()))) return;
        for (size_t layer = 0; layer < count(); ++layer) {
            const qs_mirror_part& part = parts[layer];
            NodeDrawing& drawing = layer ? _nodes[layer - 1]->drawing : owner;
            if (part.count == 0 || !drawing.node.getTexture()) continue;
            if (layer) _nodes[layer - 1]->follow(owner);
            const bool isDone = isWritten && layer == 0;
            const qs_mirror_item item = {isDone ? nullptr : part.mirror, quads + part.first_quad,
                                         isDone ? part.count : part.room, nullptr, false};
            DrawQueue::shared().add(renderer, drawing, item, part.count, transform, flags);
        }
    }

    void forgetDraws() const {
        for (const auto& node : _nodes) DrawQueue::shared().forget(node->drawing);
    }

private:
    using Nodes = std::vector<std::unique_ptr<LayerNode>>;

    static std::string text(const cocos2d::ValueMap& values, const char* key) {
        const auto found = values.find(key);
        const bool isText = found != values.end() && found->second.getType() == cocos2d::Value::Type::STRING;
        return isText ? found->second.asString() : std::string();
    }

    // `earlier` are the dictionaries of the owner and of the nodes.
    static bool addNode(Node& owner, Nodes& nodes, const std::vector<const cocos2d::ValueMap*>& earlier,
                        cocos2d::ValueMap& values, EffectFile* file, const std::string& folder) {
        const size_t layer = earlier.size();
        const std::string name = text(values, "textureFileName"), data = text(values, "textureImageData");
        // Layers may embed different images under one name.
        const std::string prefix = file ? QUADSPARK_MEMBER(owner, _plistFile) + "#" + std::to_string(layer)
                                        : "quadspark#" + std::to_string(std::hash<std::string>()(data));
        nodes.emplace_back(new LayerNode(prefix + "#"));
        LayerNode& node = *nodes.back();
        for (size_t other = 0; data.empty() && !name.empty() && other < layer; ++other) {
            cocos2d::Texture2D* texture = other ? nodes[other - 1]->getTexture() : owner.getTexture();
            if (!texture || text(*earlier[other], "textureFileName") != name) continue;
            if (!ImageMemo::initializeWith(node, values, "")) return false;
            return node.setTexture(texture), true;
        }
        ImageMemo unkept;
        return (file ? file->image(layer) : unkept).initialize(node, values, folder);
    }

    Nodes _nodes;
};

}  // namespace detail
}  // namespace quadspark

#endif
