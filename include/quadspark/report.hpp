// Counts which of a scene's particle nodes are accelerated. See docs/whole-game.md.
#ifndef QUADSPARK_REPORT_HPP
#define QUADSPARK_REPORT_HPP

#include "cocos2dx/version.hpp"
#if QUADSPARK_COCOS_SUPPORTED

#include <cstdlib>
#include <map>
#include <sstream>
#include <string>
#include <typeinfo>

#include "cocos2dx.hpp"

#ifndef _MSC_VER
#include <cxxabi.h>
#endif

namespace quadspark {

struct Report {
    struct Count {
        size_t nodes = 0;
        size_t particles = 0;
    };

    Count accelerated;
    // The others, by the name of their class.
    std::map<std::string, Count> stock;

    // One line, for a log.
    std::string text() const {
        std::ostringstream line;
        const auto write = [&](const Count& count) {
            line << count.nodes << (count.nodes == 1 ? " node, " : " nodes, ") << count.particles
                 << (count.particles == 1 ? " particle" : " particles");
        };
        line << "accelerated: ";
        write(accelerated);
        for (const auto& entry : stock) {
            line << "; stock " << entry.first << ": ";
            write(entry.second);
        }
        return line.str();
    }
};

namespace detail {

inline std::string className(const cocos2d::Node& node) {
    std::string name = typeid(node).name();
#ifndef _MSC_VER
    int status = 0;
    if (char* readable = abi::__cxa_demangle(name.c_str(), nullptr, nullptr, &status)) {
        name = readable;
        std::free(readable);
    }
#endif
    return name;
}

struct ProtectedChildren : cocos2d::ProtectedNode {
    static const cocos2d::Vector<cocos2d::Node*>& of(cocos2d::ProtectedNode& node) {
        return node.*&ProtectedChildren::_protectedChildren;
    }
};

inline void addToReport(cocos2d::Node& node, Report& report) {
    if (auto* system = dynamic_cast<cocos2d::ParticleSystem*>(&node)) {
        Report::Count& count = extrasOf(&node) ? report.accelerated : report.stock[className(node)];
        count.nodes += 1;
        count.particles += system->getParticleCount();
    }
    // A scroll view's override gives the children of a protected child, which would then count twice.
    for (cocos2d::Node* child : node.cocos2d::Node::getChildren()) addToReport(*child, report);
    if (auto* widget = dynamic_cast<cocos2d::ProtectedNode*>(&node)) {
        for (cocos2d::Node* child : ProtectedChildren::of(*widget)) addToReport(*child, report);
    }
}

}  // namespace detail

// The particle nodes in a tree, and their live particles.
inline Report report(cocos2d::Node* root = cocos2d::Director::getInstance()->getRunningScene()) {
    Report found;
    if (root) detail::addToReport(*root, found);
    return found;
}

}  // namespace quadspark

#endif
#endif
