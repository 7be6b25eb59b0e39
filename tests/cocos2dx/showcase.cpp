// The engine's picture of each showcase effect, against that of `quadspark render`.

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "camera.hpp"

constexpr unsigned RAND_SEED = 7;

static Picture rendered(const std::string& file, int frames) {
    const std::string path = FileUtils::getInstance()->getWritablePath() + "rendered.png";
    std::srand(RAND_SEED);
    std::vector<std::string> words = {options().command, "render", file, "-o", path, "--force", "--scale=1",
                                      "--background=black", "--seed=" + std::to_string(std::rand()),
                                      "--size=" + std::to_string(WIDTH) + "x" + std::to_string(HEIGHT),
                                      "--time=" + std::to_string(frames * STEP)};
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(&word[0]);
    arguments.push_back(nullptr);
    pid_t child = 0;
    int status = -1;
    if (posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) == 0) waitpid(child, &status, 0);
    Image image;
    CHECK(status == 0 && image.initWithImageFile(path), options().command << " failed");
    FileUtils::getInstance()->removeFile(path);

    const size_t channels = static_cast<size_t>(image.getDataLen()) / (WIDTH * HEIGHT);
    CHECK(image.getWidth() == WIDTH && image.getHeight() == HEIGHT && channels >= 3, channels);
    Picture picture = {std::vector<unsigned char>(4 * WIDTH * HEIGHT, 255), 0, 0};
    for (size_t pixel = 0; pixel < WIDTH * HEIGHT; ++pixel) {
        const size_t flipped = (HEIGHT - 1 - pixel / WIDTH) * WIDTH + pixel % WIDTH;
        std::copy_n(image.getData() + channels * flipped, 3, &picture.pixels[4 * pixel]);
    }
    return picture;
}

static Picture played(const std::string& file, int frames) {
    Scene* scene = Scene::create();
    Director::getInstance()->replaceScene(scene);
    runFrame(0);
    Fast* node = Fast::create(file);
    CHECK(node, "it must load");
    node->setPosition(WIDTH / 2, HEIGHT / 2);
    scene->addChild(node);
    // So that drawing a frame takes no step.
    node->pause();
    std::srand(RAND_SEED);
    for (int frame = 1; frame <= frames; ++frame) {
        node->update(STEP);
        if (frame % 20 == 10) runFrame(0);
    }
    const Picture picture = drawFrame(0);
    Director::getInstance()->replaceScene(Scene::create());
    runFrame(0);
    return picture;
}

TEST(showcase_looks_as_rendered) {
    if (options().command.empty()) return static_cast<void>(std::puts("SKIPPED without --command"));
    std::vector<std::string> files = options().rendered;
    if (files.empty()) files = loadablePlists(QUADSPARK_ROOT "/examples/effects/showcase");
    for (const std::string& file : files) {
        int lit = 0;
        for (int frames : {12, 30, 100}) {
            context() = fileName(file) + "_" + std::to_string(frames);
            const Picture expected = rendered(file, frames);
            for (const auto& path : drawingPaths()) {
                quadspark::drawOptions() = path.second;
                const Picture picture = played(file, frames);
                if (!options().pictures.empty()) save(context() + path.first, expected, picture);
                const Difference found(expected, picture);
                std::printf("%s%s: %d of %d lit pixels off by more than 4, worst %d\n", context().c_str(), path.first,
                            found.differing, found.lit, found.worst);
                CHECK(found.differing <= found.lit / 1000, "the pictures differ");
                lit = std::max(lit, found.lit);
            }
        }
        CHECK(lit > 1000, "there is little to see");
    }
}
