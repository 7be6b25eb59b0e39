-- Plays an effect of the game's, and again wherever you click. With SECONDS, it shows that moment.
--
--     love GAME fireworks.plist [SECONDS]
local quadspark = require 'quadspark'

local effect, world, first, isStill

function love.load(arguments)
    love.graphics.setBackgroundColor(0x20 / 255, 0x20 / 255, 0x28 / 255)
    effect = quadspark.newEffect(assert(arguments[1], 'usage: love GAME EFFECT [SECONDS]'))
    world = quadspark.newWorld()
    if arguments[2] then
        world:setSeed(1)
        for _ = 1, math.floor(arguments[2] * 60 + 0.5) do love.update(1 / 60) end
        isStill = true
    end
end

function love.mousepressed(x, y)
    world:play(effect, x, y)
end

function love.update(dt)
    if isStill then return end
    if not (first and world:isPlaying(first)) then
        first = world:play(effect, love.graphics.getWidth() / 2, love.graphics.getHeight() / 2)
    end
    world:update(math.min(dt, 0.1))
end

function love.draw()
    world:draw()
end
