// Creating from a file that was seen before gives what the engine gives, whatever has changed meanwhile.

#include <ftw.h>

#include "twins.hpp"

using namespace cocos2d;

#if QUADSPARK_AXMOL
#define createDirectory createDirectories
#endif

namespace {

FileUtils& files() { return *FileUtils::getInstance(); }

// The engine's removeDirectory does nothing in 3.12.
void removeFolder(const std::string& folder) {
    const auto removeOne = [](const char* path, const struct stat*, int, FTW*) { return std::remove(path); };
    nftw(folder.c_str(), removeOne, 8, FTW_DEPTH | FTW_PHYS);
}

// Two search paths, the first of which starts empty, as a hot update's does.
struct Folders {
    const std::string root = files().getWritablePath() + "quadspark_files/";
    const std::string update = root + "update/", base = root + "base/";
    const std::vector<std::string> usual = files().getSearchPaths();
    ValueMap values = files().getValueMapFromFile(QUADSPARK_ROOT "/examples/effects/fire.plist");

    Folders() {
        removeFolder(root);
        files().createDirectory(update + "fx/"), files().createDirectory(base + "fx/");
        files().setSearchPaths({update, base});
        values["textureFileName"] = "spark.png";
        files().writeValueMapToFile(values, base + "fx/fire.plist");
    }

    ~Folders() { files().setSearchPaths(usual), removeFolder(root); }
};

// Ours is made first, so that it cannot lean on what the engine has just cached.
Stock* createAsStock(const std::string& name) {
    Stock* fast = Fast::create(name);
    Stock* stock = Stock::create(name);
    Twins twins(stock, fast);
    CHECK(stock->getTexture() == fast->getTexture() && stock->getBlendFunc() == fast->getBlendFunc(), name);
    CHECK(stock->isOpacityModifyRGB() == fast->isOpacityModifyRGB() && stock->getPosition() == fast->getPosition(),
          name);
    CHECK(stock->getResourceFile() == fast->getResourceFile(), name);
    for (int frame = 0; frame < 10; ++frame) twins.update();
    return fast;
}

void writeImage(const std::string& path, int side) {
    const std::vector<unsigned char> pixels(static_cast<size_t>(4 * side * side), 200);
    Image image;
    image.initWithRawData(pixels.data(), static_cast<ssize_t>(pixels.size()), side, side, 8);
    CHECK(image.saveToFile(path, false), path);
}

}  // namespace

TEST(files_seen_before) {
    const std::string folder = options().effects.empty() ? QUADSPARK_ROOT "/examples/effects" : options().effects;
    for (const std::string& file : loadablePlists(folder)) {
        context() = file;
        for (int time = 0; time < 3 && !hasExtras(file); ++time) createAsStock(file);
        releaseUnused();
    }
    Twins::report();
}

TEST(files_after_a_hot_update) {
    Folders folders;
    const auto angle = [] { return createAsStock("fx/fire.plist"), createAsStock("fx/fire.plist")->getAngle(); };
    // Of one size, and within one tick of the file system's clock.
    for (int wanted : {11, 12, 13}) {
        folders.values["angle"] = wanted;
        files().writeValueMapToFile(folders.values, folders.base + "fx/fire.plist");
        CHECK(angle() == wanted, angle());
    }
    folders.values["angle"] = 14, folders.values["qsDrag"] = 2;
    files().writeValueMapToFile(folders.values, folders.update + "fx/fire.plist");
    files().purgeCachedEntries();
    Fast* updated = Fast::create("fx/fire.plist");
    CHECK(updated->getAngle() == 14 && updated->getExtras().drag == 2, updated->getAngle());
    files().setSearchPaths({folders.base, folders.update});
    CHECK(angle() == 13, angle());
    files().removeFile(folders.base + "fx/fire.plist");
    CHECK(Fast::create(folders.base + "fx/fire.plist")->getTotalParticles() == 0, "as the engine's for a missing file");
}

TEST(files_whose_image_changes) {
    Folders folders;
    const auto width = [](const std::string& name) {
        return createAsStock(name), createAsStock(name)->getTexture()->getPixelsWide();
    };
    const int embedded = width("fx/fire.plist");
    releaseUnused();
    Director::getInstance()->getTextureCache()->removeUnusedTextures();
    CHECK(width("fx/fire.plist") == embedded, "after a memory warning");
    writeImage(folders.update + "fx/spark.png", 5);
    CHECK(width("fx/fire.plist") == 5, "an image file comes before the embedded one");
    CHECK(width(folders.base + "fx/fire.plist") == embedded, "named in full, it looks only beside itself");
    writeImage(folders.base + "fx/spark.png", 7);
    CHECK(width(folders.base + "fx/fire.plist") == 7, "");
}
