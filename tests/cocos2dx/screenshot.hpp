// Draws a frame and reads its pixels, and compares two such pictures.
#pragma once

#include "check.hpp"

struct Picture {
    std::vector<unsigned char> pixels;
    long drawCalls, instancedDraws;
};

inline Picture drawFrame(float dt) {
    cocos2d::Director* director = cocos2d::Director::getInstance();
    Picture picture = {std::vector<unsigned char>(4 * Host::WIDTH * Host::HEIGHT), 0, -instancedDraws()};
    cocos2d::EventListener* listener = director->getEventDispatcher()->addCustomEventListener(
        cocos2d::Director::EVENT_AFTER_DRAW, [&](cocos2d::EventCustom*) {
            glReadPixels(0, 0, Host::WIDTH, Host::HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels.data());
            picture.drawCalls = director->getRenderer()->getDrawnBatches();
        });
    runFrame(dt);
    director->getEventDispatcher()->removeEventListener(listener);
    picture.instancedDraws += instancedDraws();
    return picture;
}

// In pixels, but for the worst, which is in levels.
struct Difference {
    int lit = 0, differing = 0, worst = 0;

    Difference(const Picture& stock, const Picture& fast) {
        for (size_t pixel = 0; pixel < stock.pixels.size(); pixel += 4) {
            int brightest = 0, difference = 0;
            for (size_t byte = pixel; byte < pixel + 3; ++byte) {
                brightest = std::max<int>(brightest, stock.pixels[byte]);
                difference = std::max(difference, std::abs(stock.pixels[byte] - fast.pixels[byte]));
            }
            lit += brightest > 16;
            // Overlapping particles may each be a level off.
            differing += difference > 4;
            worst = std::max(worst, difference);
        }
    }
};
