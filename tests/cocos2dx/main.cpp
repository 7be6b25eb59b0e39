// usage: cocos2dx_tests [--effects FOLDER] [--pictures FOLDER] [TEST...]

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

int main(int count, char** arguments) {
    std::vector<std::string> chosen;
    for (int index = 1; index < count; ++index) {
        const std::string word = arguments[index];
        if (word == "--effects" && index + 1 < count) {
            options().effects = arguments[++index];
        } else if (word == "--pictures" && index + 1 < count) {
            options().pictures = arguments[++index];
        } else if (tests().count(word)) {
            chosen.push_back(word);
        } else {
            die("no test or option is called " + word);
        }
    }
    const Host host;
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    cocos2d::Director::getInstance()->runWithScene(cocos2d::Scene::create());
    cocos2d::Director::getInstance()->mainLoop(0);
    std::printf("\n%s\n", cocos2d::cocos2dVersion());
    for (const auto& test : tests()) {
        if (!chosen.empty() && !std::count(chosen.begin(), chosen.end(), test.first)) continue;
        context() = test.first;
        test.second();
        releaseUnused();
        std::printf("ok %s\n", test.first.c_str());
    }
}
