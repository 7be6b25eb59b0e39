// Times cocos2d-x against quadspark in one run, and prints Markdown tables.

#include <malloc.h>

#include "call_rows.hpp"
#include "kernel_rows.hpp"
#include "layer_rows.hpp"
#include "update_rows.hpp"
#if QUADSPARK_AXMOL
#include "axmol_rows.hpp"
#endif

// Draw calls are counted and dropped, since a GPU does that work. The driver's uploads and state changes remain.
extern "C" void __wrap_glDrawElements(GLenum, GLsizei, GLenum, const void*) { ++drawCalls(); }
extern "C" void __wrap_glDrawArrays(GLenum, GLint, GLsizei) { ++drawCalls(); }

int main(int count, char** arguments) {
    std::string folder;
    Setup setup = nullptr;
    const auto effects = [&] { return folder.empty() ? (die("this group needs --effects FOLDER"), "") : folder; };
    struct Group {
        std::string name, about;
        std::function<void()> run;
    };
    const std::vector<Group> groups = {
        {"frame", "a game's whole frame, cold", [&] { frameRows(folder, setup); }},
        {"scenes", "the same for batch nodes, 2,000 nodes, nodes between sprites and more", [&] { sceneRows(setup); }},
        {"layers", "the same for effects of several layers", layerRows},
#if QUADSPARK_AXMOL
        {"features", "the same with Axmol's own features", [&] { axmolRows(setup); }},
#endif
        {"calls", "the same under a game's other calls", [&] { callRows(setup); }},
        {"creation", "creating and destroying nodes", [&] { creationRows(folder); }},
        {"update", "the update alone through the C ABI, cold", [&] { updateRows(folder, setup); }},
        {"sizes", "the C ABI back to back, as below, from 100 to 100,000 particles", [&] { sizeRows(setup); }},
        {"emitters", "the C ABI on 50 to 2,000 emitters of 200", emitterRows},
        {"extras", "the C ABI with six extras, against the engine without them", extrasRow},
        {"storm", "the C ABI with collisions, turbulence and stretch, against the engine without them",
         [&] { stormRow(setup); }},
        {"mix", "the C ABI on all the effects at once", [&] { mixRow(effects()); }},
        {"each", "the C ABI on each effect by itself", [&] { effectRows(effects()); }},
        {"million", "the C ABI on 1,000,000 particles and all cores", millionRows},
    };
    std::string usage =
        "usage: cocos2dx_bench [--effects FOLDER] [--portable] [--quads] [--backend] [--rounds COLD_FRAMES] GROUP...\n"
        "--portable uses the lanes that phones run, --quads turns instancing off, and --backend draws 4.0 "
        "as on Metal.\n";
    for (const Group& group : groups) usage += "\n  " + group.name + ": " + group.about;

    std::vector<const Group*> chosen;
    for (int index = 1; index < count; ++index) {
        const std::string word = arguments[index];
        const auto group = std::find_if(groups.begin(), groups.end(), [&](const Group& g) { return g.name == word; });
        if (word == "--effects" && index + 1 < count) {
            folder = arguments[++index];
        } else if (word == "--rounds" && index + 1 < count && std::atoi(arguments[index + 1]) > 0) {
            coldRounds() = static_cast<size_t>(std::atoi(arguments[++index]));
        } else if (word == "--portable") {
            setup = [](qs_system* system) { return qs_system_set_isa(system, QS_ISA_PORTABLE); };
        } else if (word == "--quads") {
            quadspark::drawOptions().instancing = false;
        } else if (word == "--backend") {
            quadspark::drawOptions().openGl = false;
        } else if (group != groups.end()) {
            chosen.push_back(&*group);
        } else {
            die(usage);
        }
    }
    if (chosen.empty()) die(usage);

    // Otherwise the allocator's changing thresholds make some frames fault their buffers in.
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    const Host host;
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    require(qs_threads_set_count(1));
    glDrawArraysInstancedARB = glDrawArraysInstanced = [](GLenum, GLint, GLsizei, GLsizei) { ++drawCalls(); };
#if QUADSPARK_AXMOL
    // It calls these through pointers too.
    glDrawElements = __wrap_glDrawElements, glDrawArrays = __wrap_glDrawArrays;
#endif
    // 4.0 prints as it first compiles its shaders, which would break a table.
    sparkTexture();
    std::printf("\n## %s, quadspark %s\n", engineName().c_str(), qs_version());
    for (const Group* group : chosen) group->run();
}
