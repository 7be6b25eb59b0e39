// Loads an effect, runs it for up to two seconds, and draws its fullest frame in the terminal.
//
//     play examples/effects/fire.plist

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <quadspark.hpp>
#include <vector>

static void check(qs_status status) {
    if (status != QS_STATUS_OK) {
        std::fprintf(stderr, "%s\n", qs_last_error());
        std::exit(1);
    }
}

// Stands in for a renderer: adds each quad's alpha to the character under its centre.
static void draw(const std::vector<qs_quad> &quads, const qs_bounds &box) {
    const int rows = 24, columns = 48;
    const float span = std::max({box.max[0] - box.min[0], box.max[1] - box.min[1], 1.0f});
    int ink[rows + 1][columns + 1] = {};
    for (const qs_quad &quad : quads) {
        const qs_vertex &top_left = quad.vertices[0], &bottom_right = quad.vertices[3];
        const float x = (top_left.position[0] + bottom_right.position[0]) / 2 - box.min[0];
        const float y = box.max[1] - (top_left.position[1] + bottom_right.position[1]) / 2;
        ink[std::lround(y / span * rows)][std::lround(x / span * columns)] += top_left.color[3];
    }
    for (const auto &row : ink) {
        for (int amount : row) std::putchar(" .:+*#@"[std::min((amount + 63) / 64, 6)]);
        std::putchar('\n');
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        std::fprintf(stderr, "usage: %s EFFECT\n", argv[0]);
        return 2;
    }
    quadspark::Effect effect;
    quadspark::System system;
    check(effect.load(argv[1]));
    check(system.create(effect));

    std::vector<qs_quad> quads(system.capacity()), fullest;
    qs_bounds box = {};
    for (int frame = 0; frame < 120 && !system.is_finished(); frame++) {
        check(system.update(1.0f / 60, quads));
        if (system.count() >= fullest.size()) {
            fullest.assign(quads.data(), quads.data() + system.count());
            box = system.bounds();
        }
    }
    draw(fullest, box);
    std::printf("%s: %zu quads\n", argv[1], fullest.size());
}
