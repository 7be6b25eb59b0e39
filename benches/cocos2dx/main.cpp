// Times cocos2d-x against quadspark in one run, and prints Markdown tables.

#include "adapter_rows.hpp"
#include "call_rows.hpp"

// Every draw is cut to one quad, which keeps the driver's work for a call and leaves out what a GPU would do.
extern "C" void __real_glDrawElements(GLenum mode, GLsizei count, GLenum type, const void* indices);
extern "C" void __wrap_glDrawElements(GLenum mode, GLsizei count, GLenum type, const void* indices) {
    __real_glDrawElements(mode, std::min(count, 6), type, indices);
}

int main(int count, char** arguments) {
    std::string folder;
    const auto effects = [&] { return folder.empty() ? (die("this group needs --effects FOLDER"), "") : folder; };
    struct Group {
        std::string name, about;
        std::function<void()> run;
    };
    const std::vector<Group> groups = {
        {"sizes", "the C ABI on each workload, from 100 to 100,000 particles", [] { sizeRows(false); }},
        {"portable", "the same on the portable lanes", [] { sizeRows(true); }},
        {"emitters", "the C ABI on 50 to 2,000 emitters of 200", emitterRows},
        {"extras", "the C ABI with six extras, against the engine without them", extrasRow},
        {"mix", "the C ABI on all the effects at once", [&] { mixRow(effects()); }},
        {"each", "the C ABI on each effect by itself", [&] { effectRows(effects()); }},
        {"million", "the C ABI on 1,000,000 particles and all cores", millionRows},
        {"adapter", "accelerated nodes: update, whole cost and draw calls", [&] { adapterRows(folder); }},
        {"paced", "the C ABI and accelerated nodes, with a sleep before each frame", [&] { pacedRows(folder); }},
        {"calls", "accelerated nodes under a game's other calls", callRows},
        {"thresholds", "the ways to draw a node, by its size", thresholdRows},
    };
    std::string usage = "usage: cocos2dx_bench [--effects FOLDER] GROUP...\n";
    for (const Group& group : groups) usage += "\n  " + group.name + ": " + group.about;

    std::vector<const Group*> chosen;
    for (int index = 1; index < count; ++index) {
        const std::string word = arguments[index];
        const auto group = std::find_if(groups.begin(), groups.end(), [&](const Group& g) { return g.name == word; });
        if (word == "--effects" && index + 1 < count) {
            folder = arguments[++index];
        } else if (group != groups.end()) {
            chosen.push_back(&*group);
        } else {
            die(usage);
        }
    }
    if (chosen.empty()) die(usage);

    const Host host;
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    require(qs_threads_set_count(1));
    glEnable(GL_RASTERIZER_DISCARD);
    // 4.0 prints as it first compiles its shaders, which would break a table.
    sparkTexture();
    std::printf("\n## %s, quadspark %s\n", cocos2d::cocos2dVersion(), qs_version());
    for (const Group* group : chosen) group->run();
}
