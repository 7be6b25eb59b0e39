-- LÖVE's ParticleSystem against quadspark, on the same effects: the update, the vertices and their upload.
local ffi = require 'ffi'
local quadspark = require 'quadspark'

local STEP, PARTICLES, FRAMES = 1 / 60, 10000, 201

-- The settings of benches/workloads/NAME.plist.
local function stock(name)
    local system = love.graphics.newParticleSystem(love.graphics.newImage 'dot.png', PARTICLES)
    system:setEmissionRate(PARTICLES / 2)
    system:setParticleLifetime(1.5, 2.5)
    system:setEmissionArea('uniform', 20, 20)
    system:setSpread(2 * math.pi)
    system:setSpeed(70, 130)
    system:setLinearAcceleration(0, 90)
    system:setColors(0.8, 0.5, 0.2, 0.9, 0.1, 0.1, 0.5, 0.1)
    system:setSizes(1, 0.25)
    if name == 'swirl' then
        system:setRadialAcceleration(-50, -30)
        system:setTangentialAcceleration(40, 60)
        system:setRotation(-math.pi, math.pi)
        system:setSpin(0.5 * math.pi, 1.5 * math.pi)
    end
    return function()
        system:update(STEP)
        love.graphics.draw(system)
        return system:getCount()
    end
end

local function ours(name)
    local world = quadspark.newWorld()
    assert(world:play(quadspark.newEffect(name .. '.plist'), 0, 0))
    return function()
        world:update(STEP)
        world:draw()
        return tonumber(quadspark.C.qs_world_count(world.C))
    end
end

local OTHER_BYTES = 96 * 2 ^ 20
local otherWork = ffi.new('uint8_t[?]', OTHER_BYTES)
local function coolCaches()
    for i = 0, OTHER_BYTES - 1, 64 do otherWork[i] = otherWork[i] + 1 end
end

-- The two take turns, and each time is a median.
local function compare(title, frames, between)
    local times, counts = { {}, {} }, {}
    for number = 1, FRAMES do
        for side, frame in ipairs(frames) do
            between()
            local start = love.timer.getTime()
            counts[side] = frame()
            times[side][number] = (love.timer.getTime() - start) * 1e6
        end
    end
    table.sort(times[1])
    table.sort(times[2])
    local theirs, own = times[1][(FRAMES + 1) / 2], times[2][(FRAMES + 1) / 2]
    print(('%s: %.0f µs for %d particles, ours %.0f for %d: %.1f×'):format(
        title, theirs, counts[1], own, counts[2], theirs / counts[1] / (own / counts[2])))
end

function love.load()
    for _, name in ipairs { 'plain', 'swirl' } do
        local frames = { stock(name), ours(name) }
        for _ = 1, 180 do frames[1]() frames[2]() end
        compare(name .. ', cold', frames, coolCaches)
        compare(name .. ', warm', frames, function() end)
    end
    love.event.quit()
end

function love.errorhandler(message)
    print(message)
    os.exit(1)
end
