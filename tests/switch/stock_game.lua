-- A script written for stock nodes, which knows nothing of quadspark. It fills STAGE, and returns all that it saw.
local seen = {}
local function note(...)
    for index = 1, select("#", ...) do seen[#seen + 1] = tostring((select(index, ...))) end
    seen[#seen + 1] = "\n"
end

local PRESETS = {"Explosion", "Fire", "Fireworks", "Flower", "Galaxy", "Meteor", "Rain", "Smoke",
    "Snow", "Spiral", "Sun"}
for tag, name in ipairs(PRESETS) do
    local class = cc["Particle" .. name]
    STAGE:addChild(class:create(), 0, name)
    STAGE:addChild(class:createWithTotalParticles(30), 0, tag)
    local bare = class:new()
    bare:initWithTotalParticles(20)
    STAGE:addChild(bare)
end

local fire = cc.ParticleSystemQuad:create("fire.plist")
fire.peerField = "kept"
STAGE:addChild(fire, 0, "file")
STAGE:addChild(cc.ParticleSystemQuad:create(cc.FileUtils:getInstance():getValueMapFromFile("vortex.plist")))
local bare = cc.ParticleSystemQuad:new()
bare:initWithFile("fountain.plist")
STAGE:addChild(bare)
local marker = cc.Node:create()
STAGE:getChildByName("Sun"):addChild(marker)

local batch = cc.ParticleBatchNode:createWithTexture(fire:getTexture())
batch:addChild(cc.ParticleSystemQuad:create("fire.plist"))
STAGE:addChild(batch)

-- Lua meets these first through a getter, so no factory has told it their class.
local function studioScene()
    local root = cc.CSLoader:createNode(STUDIO_SCENE)
    STAGE:addChild(root)
    return root
end
local found = {
    studioScene():getChildByName("fire"),
    studioScene():getChildByTag(7),
    studioScene():getChildren()[1],
    batch:getChildren()[1],
    marker:getParent(),
}
studioScene():enumerateChildren("//fire", function(node) found[#found + 1] = node end)
note(#found, #STAGE:getChildren(), STAGE:getChildByName("file").peerField, STAGE:getChildByName("file") == fire)
note(tolua.type(tolua.cast(STAGE:getChildByTag(2), "cc.ParticleSystem")))

for _, child in ipairs(STAGE:getChildren()) do
    if child.resetSystem then found[#found + 1] = child end
end
local function play(frames)
    for _, node in ipairs(found) do
        for _ = 1, frames do node:update(1 / 60) end
        note(tolua.type(node), node:getParticleCount(), node:isActive(), node:getTotalParticles())
    end
end
play(40)
for _, node in ipairs(found) do node:resetSystem() end
play(10)
for _, node in ipairs(found) do node:stopSystem() end
play(30)

local spark = cc.ParticleExplosion:createWithTotalParticles(10)
spark:setAutoRemoveOnFinish(true)
STAGE:addChild(spark, 0, "spark")
while STAGE:getChildByName("spark") do spark:update(0.1) end

return table.concat(seen, " ")
