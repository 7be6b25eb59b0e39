-- quadspark for LÖVE 11.3 or later. Copy this file and include/quadspark_cdef.lua into your game, and put the shared
-- library where the system finds it.
require 'quadspark_cdef'
local ffi = require 'ffi'
local qs = ffi.load('quadspark')
assert(qs.qs_abi_version() >= qs.QS_ABI_VERSION, 'the quadspark library is older than quadspark_cdef.lua')

local quadspark = { C = qs }

local function check(status)
    if status ~= qs.QS_STATUS_OK then error(ffi.string(qs.qs_last_error()), 0) end
end

-- Calls a function whose last parameter receives a value of this type, and gives that value.
local function get(type, call, ...)
    local arguments = { ... }
    local out = ffi.new(type .. '[1]')
    arguments[#arguments + 1] = out
    check(call(unpack(arguments)))
    return out[0]
end

local blendModes = {
    [qs.QS_BLEND_MODE_ALPHA] = { 'alpha', 'alphamultiply' },
    [qs.QS_BLEND_MODE_ALPHA_PREMULTIPLIED] = { 'alpha', 'premultiplied' },
    [qs.QS_BLEND_MODE_ADD] = { 'add', 'alphamultiply' },
    [qs.QS_BLEND_MODE_ADD_PREMULTIPLIED] = { 'add', 'premultiplied' },
    [qs.QS_BLEND_MODE_MODULATE] = { 'multiply', 'premultiplied' },
    [qs.QS_BLEND_MODE_SCREEN] = { 'screen', 'premultiplied' },
    [qs.QS_BLEND_MODE_REPLACE] = { 'replace', 'premultiplied' },
}
local everyMode = 0
for mode in pairs(blendModes) do everyMode = everyMode + mode end

-- A draw range names a look: a texture and a blend mode. Effects and the worlds that played them keep theirs alive.
local looks, lastLook = setmetatable({}, { __mode = 'v' }), 0

local function readPixels(effect, number, folder)
    local layer = ffi.gc(get('qs_effect *', qs.qs_effect_copy_layer, effect, number), qs.qs_effect_free)
    local name = folder .. ffi.string(get('const char *', qs.qs_effect_texture_name, layer))
    if love.filesystem.getInfo(name, 'file') then check(qs.qs_effect_supply_texture(layer, love.filesystem.read(name))) end
    local image = qs.qs_image_default()
    check(qs.qs_effect_pixels(layer, qs.QS_ALPHA_AS_COCOS, image))
    local pixels = love.image.newImageData(image.width, image.height, 'rgba8', ffi.string(image.bytes, image.length))
    qs.qs_effect_free(ffi.gc(layer, nil))
    return image, pixels
end

-- Loads an effect, and any images beside it, from LÖVE's file system.
function quadspark.newEffect(path)
    local bytes = assert(love.filesystem.read(path))
    local effect = ffi.gc(get('qs_effect *', qs.qs_effect_load_bytes, bytes, #bytes), qs.qs_effect_free)
    local layers = tonumber(get('size_t', qs.qs_effect_layer_count, effect))
    local images, own = ffi.new('qs_layer_image[?]', layers), {}
    for i = 0, layers - 1 do
        local image, pixels = readPixels(effect, i, path:match '.*/' or '')
        local mode = ffi.new 'qs_blend_mode[1]'
        check(qs.qs_blend_nearest_mode(image.blend, everyMode, mode, nil))
        local same = own[tonumber(get('size_t', qs.qs_effect_image_number, effect, i))]
        own[i] = { texture = same and same.texture or love.graphics.newImage(pixels), mode = blendModes[mode[0]] }
        lastLook = lastLook + 1
        looks[lastLook], images[i] = own[i], { lastLook, image.blend, image.opacity_modify_rgb }
    end
    local prefab = ffi.gc(get('qs_prefab *', qs.qs_prefab_from_effect, effect, images, layers), qs.qs_prefab_free)
    return { prefab = prefab, looks = own }
end

local World = {}
World.__index = World

-- A world with room for this many particles and layers at once.
function quadspark.newWorld(particles, layers)
    local settings, layout = qs.qs_world_settings_default(), qs.qs_vertex_layout_love()
    settings.particles, settings.layers = particles or settings.particles, layers or settings.layers
    local world = ffi.gc(get('qs_world *', qs.qs_world_new, settings), qs.qs_world_free)
    check(qs.qs_world_set_layout(world, layout))

    local capacity = tonumber(qs.qs_world_capacity(world))
    -- A 'stream' mesh would upload its whole capacity on every frame.
    local mesh = love.graphics.newMesh(4 * capacity, 'triangles', 'dynamic')
    local indices = love.data.newByteData(6 * ffi.sizeof 'uint32_t' * capacity)
    check(qs.qs_fill_indices_32(layout, indices:getFFIPointer(), capacity))
    mesh:setVertexMap(indices, 'uint32')
    local vertices = love.data.newByteData(4 * layout.stride * capacity)
    return setmetatable({ C = world, mesh = mesh, vertices = vertices, played = {} }, World)
end

local function at(x, y)
    local placement = qs.qs_placement_at(x, y)
    placement.y_down = true
    return placement
end

local id, count, ranges = ffi.new 'qs_play_id[1]', ffi.new 'size_t[1]', ffi.new 'const qs_draw_range *[1]'

-- Gives an id for the methods below, or nil if the world is full.
function World:play(effect, x, y)
    local status = qs.qs_world_play(self.C, effect.prefab, at(x, y), id)
    if status == qs.QS_STATUS_WORLD_FULL then return nil end
    check(status)
    self.played[effect] = true
    return id[0]
end

function World:move(play, x, y) check(qs.qs_world_set_placement(self.C, play, at(x, y))) end
function World:stop(play) check(qs.qs_world_stop(self.C, play)) end
function World:isPlaying(play) return qs.qs_world_is_playing(self.C, play) end
function World:setSeed(seed) check(qs.qs_world_set_seed(self.C, seed)) end

function World:update(dt)
    check(qs.qs_world_update(self.C, dt, self.vertices:getFFIPointer(), self.vertices:getSize(), count))
    if count[0] > 0 then self.mesh:setVertices(self.vertices, 1, 4 * tonumber(count[0])) end
end

function World:draw()
    local mode, alphaMode = love.graphics.getBlendMode()
    check(qs.qs_world_ranges(self.C, ranges, count))
    for i = 0, tonumber(count[0]) - 1 do
        local range = ranges[0][i]
        local look = looks[tonumber(range.image)]
        love.graphics.setBlendMode(look.mode[1], look.mode[2])
        self.mesh:setTexture(look.texture)
        self.mesh:setDrawRange(6 * tonumber(range.first) + 1, 6 * tonumber(range.count))
        love.graphics.draw(self.mesh)
    end
    love.graphics.setBlendMode(mode, alphaMode)
end

return quadspark
