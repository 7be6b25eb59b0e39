// usage: cocos2dx_tests [--effects FOLDER] [--pictures FOLDER] [--es 2|3] [--command QUADSPARK [--render PLIST]...]
//                       [TEST...]
// A TEST may be the start of several names.

#include <set>

#include "check.hpp"

Options& options() {
    static Options value;
    return value;
}

std::map<std::string, void (*)()>& tests() {
    static std::map<std::string, void (*)()> value;
    return value;
}

std::string& context() {
    static std::string value;
    return value;
}

long& instancedDraws() {
    static long value = 0;
    return value;
}

static void countInstancedDraws() {
    static const auto real = glDrawArraysInstanced ? glDrawArraysInstanced : glDrawArraysInstancedARB;
    glDrawArraysInstanced = glDrawArraysInstancedARB = [](GLenum mode, GLint first, GLsizei count, GLsizei instances) {
        ++instancedDraws(), real(mode, first, count, instances);
    };
}

#if !QUADSPARK_AXMOL
// As in a phone's build of the engine. ES has only the second.
extern "C" void glClearDepth(GLclampd depth) { glClearDepthf(static_cast<GLclampf>(depth)); }
#endif

int main(int count, char** arguments) {
    std::set<std::string> chosen;
    int esVersion = 0;
    for (int index = 1; index < count; ++index) {
        const std::string word = arguments[index];
        if (word == "--effects" && index + 1 < count) {
            options().effects = arguments[++index];
        } else if (word == "--pictures" && index + 1 < count) {
            options().pictures = arguments[++index];
        } else if (word == "--command" && index + 1 < count) {
            options().command = arguments[++index];
        } else if (word == "--render" && index + 1 < count) {
            options().rendered.push_back(arguments[++index]);
        } else if (word == "--es" && index + 1 < count) {
            esVersion = std::atoi(arguments[++index]);
        } else {
            const auto first = tests().lower_bound(word), end = tests().lower_bound(word + '~');
            if (first == end) die("no test or option is called " + word);
            for (auto test = first; test != end; ++test) chosen.insert(test->first);
        }
    }
    // Mesa would give its latest version.
    if (esVersion == 2) setenv("MESA_GLES_VERSION_OVERRIDE", "2.0", 0);
    const Host host(esVersion);
    countInstancedDraws();
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    cocos2d::Director::getInstance()->runWithScene(cocos2d::Scene::create());
    runFrame(0);
    std::printf("\n%s on %s\n", engineName().c_str(), glGetString(GL_VERSION));
    for (const auto& test : tests()) {
        if (!chosen.empty() && !chosen.count(test.first)) continue;
        context() = test.first;
        test.second();
        releaseUnused();
        std::printf("ok %s\n", test.first.c_str());
    }
}
