// Accelerates the particle nodes in Cocos Studio's .csb scenes. See docs/whole-game.md.
#ifndef QUADSPARK_COCOSTUDIO_HPP
#define QUADSPARK_COCOSTUDIO_HPP

#include "cocos2dx/version.hpp"
#if QUADSPARK_COCOS_SUPPORTED

#include <string>
#include <unordered_map>

#include "base/ObjectFactory.h"
#include "cocos2dx.hpp"
#include "editor-support/cocostudio/CSParseBinary_generated.h"
#include "editor-support/cocostudio/WidgetReader/ParticleReader/ParticleReader.h"
#include "switch/bindings.hpp"

#if QUADSPARK_LUA
#include "lua.hpp"
#endif

namespace quadspark {
namespace detail {

class StudioReader : public cocostudio::ParticleReader {
public:
    static cocos2d::Ref* shared() {
        static StudioReader* reader = new StudioReader();
        return reader;
    }

    cocos2d::Node* createNodeWithFlatBuffers(const flatbuffers::Table* table) override {
        const auto* file = reinterpret_cast<const flatbuffers::ParticleSystemOptions*>(table)->fileNameData();
        const std::string path = file->path()->c_str();
        if (file->resourceType() != 0 || !cocos2d::FileUtils::getInstance()->isFileExist(path)) {
            return ParticleReader::createNodeWithFlatBuffers(table);
        }
#if QUADSPARK_LUA
        // Here and not earlier, because a Lua engine forgets all classes as it starts.
        lua::registerClasses();
#endif
        ParticleSystemQuad* node = ParticleSystemQuad::create(path);
        if (node) {
            setPropsWithFlatBuffers(node, table);
            node->setPositionType(cocos2d::ParticleSystem::PositionType::GROUPED);
        }
        return node;
    }
};

// The engine keeps the first reader registered under a name, which is its own, in a private table. An explicit
// instantiation may name a private member, and unlike a static registration it does not depend on the link order.
namespace {

using ReaderTable = std::unordered_map<std::string, cocos2d::ObjectFactory::TInfo> cocos2d::ObjectFactory::*;
ReaderTable readerTable();

template <ReaderTable table>
struct ExposeReaderTable {
    friend ReaderTable readerTable() { return table; }
};
template struct ExposeReaderTable<&cocos2d::ObjectFactory::_typeMap>;

}  // namespace
}  // namespace detail

// From now on CSLoader creates quadspark's particle nodes.
static inline void accelerateCocosStudio() {
    (cocos2d::ObjectFactory::getInstance()->*detail::readerTable()).erase("ParticleReader");
    // Its constructor registers it.
    cocos2d::ObjectFactory::TInfo("ParticleReader", &detail::StudioReader::shared);
}

}  // namespace quadspark

#endif
#endif
