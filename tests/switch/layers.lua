-- An effect of several layers, with colliders and events. Returns the hits.
local fireworks = cc.ParticleSystemQuad:create("showcase/fireworks.plist")
assert(tolua.type(fireworks) == "cc.ParticleSystemQuad" and #fireworks:getChildren() == 0)
assert(quadspark.recordEvents(fireworks, {"birth"}))
local layers = {}
for _ = 1, 240 do
    fireworks:update(1 / 60)
    for _, event in ipairs(quadspark.getEvents(fireworks)) do
        assert(event.kind == "birth" and not event.collider, event.kind)
        layers[event.layer] = true
    end
end
assert(layers[0] and layers[1], "the rockets and a sub-emitter")

local fountain = cc.ParticleSystemQuad:create("fountain.plist")
fountain:setPosition(300, 100)
assert(quadspark.setColliders(fountain, {
    {shape = "circle", x = -900, y = 0, radius = 5},
    {shape = "line", x = -900, y = 150, endX = 900, endY = 150},
}))
assert(quadspark.recordEvents(fountain, {"hit"}, 0))
local hits = 0
for _ = 1, 60 do
    fountain:update(1 / 60)
    for _, event in ipairs(quadspark.getEvents(fountain)) do
        assert(event.kind == "hit" and event.collider == 2 and math.abs(event.y - 150) < 0.1 and event.velocityY > 0)
        hits = hits + 1
    end
end

local ok, cause = quadspark.setColliders(fountain, {{shape = "blob"}})
assert(not ok and cause:find('shape is "blob"'), cause)
ok, cause = quadspark.recordEvents(fountain, {"hit"}, 1)
assert(not ok and cause:find("layer"), cause)
assert(not pcall(quadspark.setColliders, fountain, {x = 1}) and not pcall(quadspark.recordEvents, fountain, {"hits"}))
assert(quadspark.setColliders(fountain, {}) and #quadspark.getEvents(STAGE) == 0)
return hits
