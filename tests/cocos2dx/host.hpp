// A window with a running engine, for the tests and the benchmark.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include <quadspark/cocos2dx.hpp>

constexpr float STEP = 1.0f / 60;

[[noreturn]] inline void die(const std::string& message) {
    std::fflush(stdout);
    std::fprintf(stderr, "%s\n", message.c_str());
    std::_Exit(1);
}

class Host : cocos2d::Application {
public:
    static constexpr int WIDTH = 640, HEIGHT = 480;

    Host() {
        GLContextAttrs attributes = {8, 8, 8, 8, 24, 8, 0};
        cocos2d::GLView::setGLContextAttrs(attributes);
        view = cocos2d::GLViewImpl::createWithRect("quadspark", cocos2d::Rect(0, 0, WIDTH, HEIGHT));
        if (!view) die("cannot open a window: run this under xvfb-run");
        view->retain();
        cocos2d::Director::getInstance()->setOpenGLView(view);
        cocos2d::FileUtils::getInstance()->setPopupNotify(false);
    }

    ~Host() override {
        cocos2d::Director::getInstance()->end();
        cocos2d::Director::getInstance()->mainLoop();
    }

    cocos2d::GLViewImpl* view;

private:
    bool applicationDidFinishLaunching() override { return true; }
    void applicationDidEnterBackground() override {}
    void applicationWillEnterForeground() override {}
};

inline void releaseUnused() { cocos2d::PoolManager::getInstance()->getCurrentPool()->clear(); }

// The presets' image.
inline cocos2d::Texture2D* sparkTexture() { return cocos2d::ParticleFire::createWithTotalParticles(1)->getTexture(); }

inline std::string workloadFile(const std::string& name) {
    return QUADSPARK_ROOT "/benches/workloads/" + name + ".plist";
}

inline std::string fileName(const std::string& path) { return path.substr(path.rfind('/') + 1); }

// The plists in a folder that the engine can parse and make a node of.
inline std::vector<std::string> loadablePlists(const std::string& folder) {
    std::vector<std::string> files;
    for (const std::string& file : cocos2d::FileUtils::getInstance()->listFiles(folder)) {
        const bool isPlist = cocos2d::FileUtils::getInstance()->getFileExtension(file) == ".plist";
        if (!isPlist || cocos2d::FileUtils::getInstance()->getValueMapFromFile(file).empty()) continue;
        if (cocos2d::ParticleSystemQuad::create(file)) files.push_back(file);
    }
    if (files.empty()) die("no plist that the engine loads in " + folder + ", which must be an absolute path");
    std::sort(files.begin(), files.end());
    return files;
}
