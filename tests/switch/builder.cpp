// A CocosBuilder scene from the engine's own tests.

#include <quadspark/report.hpp>

#include "check.hpp"
#include "editor-support/cocosbuilder/CocosBuilder.h"

TEST(builder_scene) {
    using namespace cocosbuilder;
    cocos2d::FileUtils::getInstance()->addSearchPath(CPP_TESTS_RESOURCES);
    NodeLoaderLibrary* library = NodeLoaderLibrary::newDefaultNodeLoaderLibrary();
    for (const char* name : {"TestHeaderLayer", "TestParticleSystemsLayer"}) {
        library->registerNodeLoader(name, LayerLoader::loader());
    }
    auto* reader = new CCBReader(library);
    reader->autorelease();
    cocos2d::Node* root = reader->readNodeGraphFromFile("ccb/ccb/TestParticleSystems.ccbi");
    const quadspark::Report report = quadspark::report(root);
    CHECK(report.accelerated.nodes == 2 && report.stock.empty(), report.text());
}
