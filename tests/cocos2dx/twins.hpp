// A stock node and an accelerated one, which are given the same calls and must agree.
#pragma once

#include <cmath>
#include <cstring>
#include <functional>

#include "check.hpp"

class Twins {
public:
    Twins(Stock* stockNode, Stock* fastNode) : stock(stockNode), fast(fastNode) {
        CHECK(stock && fast, "both must load");
#if QUADSPARK_AXMOL
        Inside::random(fast) = Inside::random(stock);
#endif
        for (Stock* node : {stockNode, fastNode}) {
            _parents.pushBack(cocos2d::Node::create());
            _parents.back()->addChild(node);
        }
    }

    // Makes a call on each, from the same srand, through a pointer to the engine's class.
    void both(const std::function<void(Stock*)>& call) {
        both([&] { call(stock); }, [&] { call(fast); });
    }

    void both(const std::function<void()>& onStock, const std::function<void()>& onFast) {
        if (isStockBroken) return;
        static unsigned seed = 0;
        std::srand(++seed);
        onStock();
        const int next = std::rand();
        std::srand(seed);
        onFast();
        CHECK(next == std::rand(), "rand() is out of step in frame " << _frame);
#if QUADSPARK_AXMOL
        CHECK(!std::memcmp(&Inside::random(stock), &Inside::random(fast), sizeof(ax::FastRNG)),
              "the node's random stream is out of step in frame " << _frame);
#endif
        // Where MIN is the system's macro, the engine turns 0 / 0 births into a count of INT_MIN.
        isStockBroken = isStockBroken || static_cast<int>(stock->getParticleCount()) < 0;
        if (isStockBroken) return;
        CHECK(stock->getParticleCount() == fast->getParticleCount(),
              stock->getParticleCount() << " against " << fast->getParticleCount() << " in frame " << _frame);
        CHECK(stock->isActive() == fast->isActive() && stock->isFull() == fast->isFull(), "frame " << _frame);
        CHECK(!stock->getParent() == !fast->getParent(), "auto-remove in frame " << _frame);
    }

    void update(float dt = STEP) {
        both([=](Stock* node) { node->update(dt); });
        compareQuads();
        ++_frame;
    }

    void compareQuads() {
        // Axmol leaves a hidden node's quads as they were.
        if (!comparesQuads || isStockBroken || (QUADSPARK_AXMOL && !stock->isVisible())) return;
        const cocos2d::V3F_C4B_T2F_Quad *stockQuads = Inside::quads(stock), *fastQuads = Inside::quads(fast);
        for (unsigned index = 0; index < stock->getParticleCount(); ++index) {
            const cocos2d::V3F_C4B_T2F* expected = &stockQuads[index].tl;
            const cocos2d::V3F_C4B_T2F* actual = &fastQuads[index].tl;
            for (int corner = 0; corner < 4; ++corner) compare(expected[corner], actual[corner], index);
            ++worst().quads;
        }
    }

    struct Worst {
        float corner;
        int color;
        size_t quads;
    };

    static Worst& worst() {
        static Worst value;
        return value;
    }

    static void report() {
        CHECK(worst().quads > 0, "nothing was compared");
        std::printf("%zu quads; worst corner %.4f px, worst colour %d\n", worst().quads, worst().corner, worst().color);
        worst() = Worst();
    }

    cocos2d::RefPtr<Stock> stock, fast;
    bool comparesQuads = true;
    bool isStockBroken = false;

private:
    void compare(const cocos2d::V3F_C4B_T2F& expected, const cocos2d::V3F_C4B_T2F& actual, unsigned index) {
        // Running time backwards revives particles that Axmol gave no life, with values to match.
        if (QUADSPARK_AXMOL && std::isnan(expected.vertices.x) && std::isnan(actual.vertices.x)) return;
        const float distance = expected.vertices.distance(actual.vertices);
        CHECK(distance <= 0.05f, distance << " px at " << expected.vertices.x << ", " << expected.vertices.y
                                          << " in quad " << index << " of frame " << _frame);
        CHECK(expected.texCoords.u == actual.texCoords.u && expected.texCoords.v == actual.texCoords.v,
              "quad " << index << " of frame " << _frame);
        worst().corner = std::max(worst().corner, distance);

        const cocos2d::ParticleData& data = Inside::data(stock);
        const float* const channels[] = {data.colorR, data.colorG, data.colorB, data.colorA};
        for (int channel = 0; channel < 4; ++channel) {
            const float alpha = channel < 3 && stock->isOpacityModifyRGB() ? data.colorA[index] : 1;
            const float level = channels[channel][index] * alpha * 255;
            // Where the engine's byte wraps, ours saturates.
            const int wanted = level <= -1 ? 0 : level >= 256 ? 255 : (&expected.colors.r)[channel];
            const int difference = std::abs(wanted - (&actual.colors.r)[channel]);
#if QUADSPARK_AXMOL
            // Unless time has run backwards there, which the engine's own code does for us too.
            const auto around = static_cast<int8_t>((&expected.colors.r)[channel] - (&actual.colors.r)[channel]);
            if (data.timeToLive[index] > data.totalTimeToLive[index] && around * around <= 1) continue;
#endif
            CHECK(difference <= 1, "colour off by " << difference << " in quad " << index << " of frame " << _frame);
            worst().color = std::max(worst().color, difference);
        }
    }

    cocos2d::Vector<cocos2d::Node*> _parents;
    int _frame = 0;
};
