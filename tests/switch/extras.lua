-- The table quadspark. The test reads the extras of the node called coins afterwards.
local function refuses(cause, call, ...)
    local ok, message = pcall(call, ...)
    assert(not ok and message:find(cause, 1, true), tostring(message))
end

local coins = cc.ParticleSystemQuad:create("fire.plist")
STAGE:addChild(coins, 0, "coins")
assert(quadspark.isAccelerated(coins) and not quadspark.isAccelerated(STAGE))
assert(quadspark.setExtras(coins, {qsBursts = {}}))
assert(quadspark.setExtras(coins, {
    qsDrag = 3,
    qsShape = "circle",
    qsShapeRadius = 40,
    qsFaceVelocity = true,
    qsEmissionRate = 120,
    qsAttractors = {{x = 0, y = 0, strength = 900, absorbRadius = 500}},
}))
local absorbed = 0
for _ = 1, 10 do
    coins:update(1 / 60)
    absorbed = absorbed + quadspark.getAbsorbed(coins, 1)
end
assert(absorbed > 10 and quadspark.getAbsorbed(coins, 9) == 0, absorbed)

local ok, cause = quadspark.setExtras(coins, {qsShape = "blob"})
assert(not ok and cause:find('qsShape is "blob"'), cause)
refuses("drag is not an extra", quadspark.setExtras, coins, {drag = 1})
refuses("keys must be strings", quadspark.setExtras, coins, {1})
refuses("qsDrag cannot be a function", quadspark.setExtras, coins, {qsDrag = print})
refuses("array of tables", quadspark.setExtras, coins, {qsBursts = {time = 0, count = 5}})
local loop = {}
loop.qsBursts = {loop}
refuses("qsBursts cannot be a table", quadspark.setExtras, coins, loop)
refuses("table expected", quadspark.setExtras, coins)
refuses("cc.Node expected", quadspark.setExtras, nil, {})
refuses("cc.Node expected", quadspark.isAccelerated, cc.Director:getInstance())
refuses("count from 1", quadspark.getAbsorbed, coins, 0)

quadspark.setEnabled(false)
local stock = cc.ParticleSun:create()
quadspark.setEnabled(true)
STAGE:addChild(stock)
ok, cause = quadspark.setExtras(stock, {qsDrag = 1})
assert(not ok and cause == "the node is not accelerated", cause)
return quadspark.report(STAGE)
