// A window with a running engine, for the tests and the benchmark.
#pragma once

#include <dirent.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include <quadspark/cocos2dx.hpp>

#if QUADSPARK_AXMOL
#include <quadspark/axmol.hpp>

namespace cocos2d = ax;

inline std::string engineName() { return "Axmol " AX_VERSION_STR; }
#else
inline std::string engineName() { return cocos2d::cocos2dVersion(); }
#endif

constexpr float STEP = 1.0f / 60;

[[noreturn]] inline void die(const std::string& message) {
    std::fflush(stdout);
    std::fprintf(stderr, "%s\n", message.c_str());
    std::_Exit(1);
}

inline void releaseUnused() { cocos2d::PoolManager::getInstance()->getCurrentPool()->clear(); }

// One whole frame of the director's.
inline void runFrame(float dt) {
    cocos2d::Director* director = cocos2d::Director::getInstance();
#if QUADSPARK_COCOS_VERSION >= 0x00031700
    director->mainLoop(dt);
#else
    // Older directors take no step but the clock's, or 0.
    director->getScheduler()->update(dt);
    director->setNextDeltaTimeZero(true);
    director->mainLoop();
#endif
}

class Host : cocos2d::Application {
public:
    static constexpr int WIDTH = 640, HEIGHT = 480;

    // With an `esVersion` of 2 or 3 the context is OpenGL ES, of at least that version.
    explicit Host(int esVersion = 0) : _esVersion(esVersion) { open(); }
    ~Host() override { close(); }

    static Host& get() { return *static_cast<Host*>(cocos2d::Application::getInstance()); }

    void open() {
        GLContextAttrs attributes = cocos2d::GLView::getGLContextAttrs();
        attributes.redBits = attributes.greenBits = attributes.blueBits = attributes.alphaBits = 8;
        attributes.depthBits = 24, attributes.stencilBits = 8;
        cocos2d::GLView::setGLContextAttrs(attributes);
        auto* view = cocos2d::GLViewImpl::createWithRect("quadspark", cocos2d::Rect(0, 0, WIDTH, HEIGHT));
        if (!view) die("cannot open a window: run this under xvfb-run");
        view->retain();
#if QUADSPARK_AXMOL
        if (_esVersion) die("Axmol chooses OpenGL ES when it is built");
        cocos2d::FileUtils::getInstance()->addSearchPath(AXMOL_SHADERS);
        cocos2d::Director::getInstance()->setGLView(view);
#else
        if (_esVersion) switchToEs();
        cocos2d::Director::getInstance()->setOpenGLView(view);
#endif
        cocos2d::FileUtils::getInstance()->setPopupNotify(false);
        releaseUnused();
    }

    static void close() {
        cocos2d::Director::getInstance()->end();
        cocos2d::Director::getInstance()->mainLoop();
    }

private:
    // The engine's window refuses ES, so it draws into a second one.
    void switchToEs() const {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, _esVersion);
        GLFWwindow* window = glfwCreateWindow(WIDTH, HEIGHT, "quadspark", nullptr, nullptr);
        if (!window) die("cannot create an OpenGL ES context");
        glfwDefaultWindowHints();
        glfwMakeContextCurrent(window);
        // The engine gives its shaders a precision only when it is built for a phone. Ours come in three parts.
        static PFNGLSHADERSOURCEPROC real;
        real = glShaderSource;
        glShaderSource = [](GLuint shader, GLsizei count, const GLchar* const* parts, const GLint*) {
            std::vector<const GLchar*> all(parts, parts + count);
            if (count != 3) all.insert(all.begin(), "precision highp float;\n");
            real(shader, static_cast<GLsizei>(all.size()), all.data(), nullptr);
        };
    }

    const int _esVersion;

    bool applicationDidFinishLaunching() override { return true; }
    void applicationDidEnterBackground() override {}
    void applicationWillEnterForeground() override {}
};

// The presets' image.
inline cocos2d::Texture2D* sparkTexture() { return cocos2d::ParticleFire::createWithTotalParticles(1)->getTexture(); }

inline std::string workloadFile(const std::string& name) {
    return QUADSPARK_ROOT "/benches/workloads/" + name + ".plist";
}

inline std::string fileName(const std::string& path) { return path.substr(path.rfind('/') + 1); }

// The plists in a folder that the engine can parse and make a node of.
inline std::vector<std::string> loadablePlists(const std::string& folder) {
    std::vector<std::string> files;
    // Older engines cannot list a folder.
    DIR* listing = opendir(folder.c_str());
    if (!listing) die("cannot read the folder " + folder);
    while (const dirent* entry = readdir(listing)) {
        const std::string file = folder + "/" + entry->d_name;
        const bool isPlist = file.substr(file.rfind('.') + 1) == "plist";
        if (!isPlist || cocos2d::FileUtils::getInstance()->getValueMapFromFile(file).empty()) continue;
#if QUADSPARK_COCOS_VERSION < 0x00031700
        // Given text before the XML, older parsers read an unset variable, and lose the first value at random.
        if (cocos2d::FileUtils::getInstance()->getStringFromFile(file)[0] != '<') continue;
#endif
        if (cocos2d::ParticleSystemQuad::create(file)) files.push_back(file);
    }
    closedir(listing);
    if (files.empty()) die("no plist that the engine loads in " + folder + ", which must be an absolute path");
    std::sort(files.begin(), files.end());
    return files;
}
