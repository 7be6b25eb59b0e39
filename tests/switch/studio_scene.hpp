// scene.csd, published as Cocos Studio would for as long as this lives.
#pragma once

#include "check.hpp"
#include "editor-support/cocostudio/FlatBuffersSerialize.h"

struct StudioScene {
    StudioScene() {
        cocos2d::FileUtils::getInstance()->addSearchPath(QUADSPARK_ROOT "/examples/effects");
        const std::string source = QUADSPARK_ROOT "/tests/switch/scene.csd";
        cocostudio::FlatBuffersSerialize::getInstance()->serializeFlatBuffersWithXMLFile(source, path);
    }
    ~StudioScene() { cocos2d::FileUtils::getInstance()->removeFile(path); }

    const std::string path = cocos2d::FileUtils::getInstance()->getWritablePath() + "switch.csb";
};
