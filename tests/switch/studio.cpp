// Each way in which Cocos Studio's runtime creates a particle node.

#include "editor-support/cocostudio/CocoStudio.h"
#include "studio_scene.hpp"

using namespace cocos2d;

TEST(studio_binary_scene) {
    const StudioScene scene;
    Node* fire = CSLoader::createNode(scene.path)->getChildByName("fire");
    CHECK(quadspark::extrasOf(fire) && fire->getScaleX() == 2, "");
}

// Not a whole scene, since the engine releases the root of one once too often.
TEST(studio_json_node) {
    struct Loader : CSLoader {
        static Node* load(const rapidjson::Value& json) { return (getInstance()->*&Loader::loadParticle)(json); }
    };
    rapidjson::Document json;
    json.Parse<0>(R"({"plistFile": ")" QUADSPARK_ROOT R"(/examples/effects/fire.plist", "particleNum": 40})");
    CHECK(quadspark::extrasOf(Loader::load(json)), "");
}

TEST(studio_armature) {
    auto* data = cocostudio::ParticleDisplayData::create();
    data->displayName = QUADSPARK_ROOT "/examples/effects/fire.plist";
    auto* display = cocostudio::DecorativeDisplay::create();
    display->setDisplayData(data);
    cocostudio::DisplayFactory::createParticleDisplay(cocostudio::Bone::create("bone"), display);
    CHECK(quadspark::extrasOf(display->getDisplay()), "");
}
