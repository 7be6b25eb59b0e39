// Puts nodes into the renderer's order, and draws each unbroken stretch of them without the renderer's vertex pass.
#ifndef QUADSPARK_COCOS2DX_DRAW_QUEUE_HPP
#define QUADSPARK_COCOS2DX_DRAW_QUEUE_HPP

#include <algorithm>
#include <memory>
#include <vector>

#include "draw_options.hpp"
#include "lookahead.hpp"
#include "node_drawing.hpp"
#if QUADSPARK_COCOS_OPENGL
#include "gl_painter.hpp"
#endif
#if QUADSPARK_COCOS_BACKEND
#include "backend_painter.hpp"
#endif

namespace quadspark {
namespace detail {

class DrawQueue {
public:
    // It is never destroyed, since nodes may outlive any static object.
    static DrawQueue& shared() {
        static DrawQueue* const queue = new DrawQueue();
        return *queue;
    }

    // Compiles the shaders, which would otherwise delay the first frame with particles.
    static void prepare() {
#if QUADSPARK_COCOS_OPENGL
        if (drawOptions().openGl) GlPainter::shared();
#endif
    }

    // Stands in for Renderer::addCommand. `count` is about how many particles the item has.
    void add(cocos2d::Renderer& renderer, NodeDrawing& drawing, const qs_mirror_item& item, size_t count,
             const cocos2d::Mat4& transform, uint32_t flags) {
        ParticleCommand& command = take(renderer);
        command.init(drawing.node.getGlobalZOrder(), transform, flags);
        const bool isRevisited = drawing.latestVisit + 1 < _taken && at(drawing.latestVisit).drawing == &drawing;
        command.drawing = &drawing, command.earlier = isRevisited ? &at(drawing.latestVisit) : nullptr;
        command.follower = nullptr, drawing.latestVisit = _taken - 1;
        // The engine's node has one command, so its last visit before a render decides how all of them are drawn.
        for (ParticleCommand* visit = &command; visit; visit = visit->earlier) {
            visit->item = item, visit->count = count, visit->flags = flags;
            visit->texture = drawing.node.getTexture(), visit->blend = drawing.node.getBlendFunc();
            visit->transform = transform, visit->item.transform = visit->transform.m;
            visit->projection.noteAtVisit();
        }
        command.renderer = &renderer, command.place = QueuePlace::next(renderer, command);
        if (!drawing.material.hasStockShader(drawing.node) || staysInRenderer(command)) {
            command.queued = &drawing.first;
            return command.asTriangles([&](cocos2d::RenderCommand& triangles) { renderer.addCommand(&triangles); });
        }
        // With this one, the tiny nodes just before it are worth an upload too.
        for (ParticleCommand* tiny : _tinyRow) {
            tiny->place.commands(renderer)[tiny->place.index] = tiny->queued = tiny->callback();
        }
        _tinyRow.clear();
        _awaitsRender = true;
        // The renderer never sorts this queue, so one callback serves a row of nodes.
        const bool mayFollow = _taken > 1 && command.place.group == cocos2d::RenderQueue::GLOBALZ_ZERO;
        const cocos2d::RenderCommand* previous = mayFollow ? command.place.command(renderer, -1) : nullptr;
        if (ParticleCommand::isCallback(previous) && previous == at(_taken - 2).queued) {
            ParticleCommand& leader = at(_taken - 2);
            leader.follower = &command, command.place = leader.place, command.queued = leader.queued;
        } else {
            renderer.addCommand(command.queued = command.callback());
        }
    }

    // For a node whose memory or texture is about to go, between its visit and the render.
    void forget(const NodeDrawing& drawing) {
        for (size_t index = 0; (_awaitsRender || !_tinyRow.empty()) && index < _taken; ++index) {
            if (at(index).drawing == &drawing) at(index).drawing = nullptr;
        }
    }

private:
    // Commands are kept in blocks, to be near one another and never to move.
    static constexpr size_t BLOCK = 64;
    // How many are fetched before they are taken.
    static constexpr size_t AHEAD = 6;

    ParticleCommand& at(size_t index) { return _blocks[index / BLOCK][index % BLOCK]; }

    ParticleCommand& take(cocos2d::Renderer& renderer) {
        // The renderer empties all its queues at once, so the first command speaks for the rest.
        if (_taken && !at(0).isQueued(renderer)) _taken = 0, _tinyRow.clear();
        if (_taken == BLOCK * _blocks.size()) {
            _blocks.emplace_back(new ParticleCommand[BLOCK]);
            for (size_t index = _taken; index < _taken + BLOCK; ++index) {
                ParticleCommand* command = &at(index);
                command->func = [this, command] { execute(*command); };
            }
        }
        if (_taken % BLOCK == 0) Lookahead::fetchObject(&at(_taken), AHEAD * sizeof(ParticleCommand));
        if (_taken % BLOCK + AHEAD < BLOCK) Lookahead::fetchObject(&at(_taken + AHEAD), sizeof(ParticleCommand));
        return at(_taken++);
    }

    static const cocos2d::TrianglesCommand* asTriangles(const cocos2d::RenderCommand* command) {
        const bool matches = command && command->getType() == cocos2d::RenderCommand::Type::TRIANGLES_COMMAND;
        return matches ? static_cast<const cocos2d::TrianglesCommand*>(command) : nullptr;
    }

    // Whether the renderer would draw both in one call, and that is worth its pass over the command's vertices.
    bool sharesDrawCall(const cocos2d::TrianglesCommand* neighbour, const ParticleCommand& command) {
        if (!neighbour || neighbour->isSkipBatching() || command.count >= drawThresholds().large) return false;
        Material::prepare(_probe, command.drawing->node, cocos2d::TrianglesCommand::Triangles(), command.transform, 0);
        return _probe.getMaterialID() == neighbour->getMaterialID();
    }

    bool staysInRenderer(ParticleCommand& command) {
        const cocos2d::TrianglesCommand* previous = asTriangles(command.place.command(*command.renderer, -1));
        if (_tinyRow.empty() || previous != _tinyRow.back()->queued) {
            _tinyRow.clear(), _tinyParticles = 0;
            if (sharesDrawCall(previous, command)) return true;
        }
        _tinyParticles += command.count;
        if (!previous || _tinyParticles >= drawThresholds().tiny) return false;
        _tinyRow.push_back(&command);
        return true;
    }

    const cocos2d::RenderCommand* after(const ParticleCommand& command) {
        const std::vector<cocos2d::RenderCommand*>& queue = command.place.commands(*command.renderer);
        // A queue that has been sorted is searched, from where the last command was.
        if (queue[command.place.index] == command.queued) _cursor = command.place.index;
        for (_cursor = std::min(_cursor, queue.size() - 1); queue[_cursor] != command.queued;) {
            _cursor = _cursor + 1 == queue.size() ? 0 : _cursor + 1;
        }
        return _cursor + 1 < queue.size() ? queue[_cursor + 1] : nullptr;
    }

    // The last command of a stretch draws them all.
    void execute(ParticleCommand& command) {
        std::vector<ParticleCommand*>& commands = _stretch.commands;
        for (ParticleCommand* visit = &command; visit; visit = visit->follower) {
            if (!visit->drawing) continue;
            const ParticleCommand* previous = commands.empty() ? nullptr : commands.back();
            visit->item.joins = previous && previous->texture == visit->texture && previous->blend == visit->blend;
            commands.push_back(visit);
        }
        const cocos2d::RenderCommand* next = after(command);
        if (ParticleCommand::isCallback(next)) return;
        _awaitsRender = false;

        // What comes next can share the last draw call only in the renderer's buffer.
        auto own = commands.end();
        while (own != commands.begin() && sharesDrawCall(asTriangles(next), *own[-1])) --own;
        // A large node has a draw call of its own anyway, which those after it may as well join.
        if (own != commands.end() && (*own)->item.joins) own = commands.end();
        _handedOver.assign(own, commands.end());
        commands.erase(own, commands.end());
        cocos2d::Renderer& renderer = *command.renderer;
        if (!commands.empty() && !paint(renderer))
            _handedOver.insert(_handedOver.begin(), commands.begin(), commands.end());
        commands.clear();
        for (const ParticleCommand* other : _handedOver) {
            other->asTriangles(
                [&](cocos2d::RenderCommand& triangles) { RendererAccess::process(renderer, triangles); });
        }
    }

    // Returns false if only the renderer can.
    bool paint(cocos2d::Renderer& renderer) {
#if QUADSPARK_COCOS_OPENGL
        GlPainter* painter = drawOptions().openGl ? &GlPainter::shared() : nullptr;
        if (painter && painter->isUsable()) return painter->paint(renderer, _stretch), true;
#endif
#if QUADSPARK_COCOS_BACKEND
        BackendPainter::shared().paint(renderer, _stretch);
#endif
        return QUADSPARK_COCOS_BACKEND;
    }

    std::vector<std::unique_ptr<ParticleCommand[]>> _blocks;
    size_t _taken = 0;
    bool _awaitsRender = false;
    // The latest commands, if they follow sprites and are in the renderer only because they have so few particles.
    std::vector<ParticleCommand*> _tinyRow;
    size_t _tinyParticles = 0;
    size_t _cursor = 0;
    Stretch _stretch;
    std::vector<ParticleCommand*> _handedOver;
    // Only for working out a material's id.
    cocos2d::TrianglesCommand _probe;
};

}  // namespace detail
}  // namespace quadspark

#endif
