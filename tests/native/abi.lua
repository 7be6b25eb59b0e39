-- Holds quadspark_cdef.lua to the pinned ABI: every constant, size, offset and function.
require 'quadspark_cdef'
local ffi = require 'ffi'
local qs = ffi.load('quadspark')

local function agrees(line)
    local constant, value = line:match '^(QS_%S+) = (%S+)$'
    if constant then return qs[constant] == tonumber(value) end
    local kind, size = line:match '^(%S+): (%d+) bytes$'
    if kind then return ffi.sizeof(kind) == tonumber(size) end
    local parent, offset, field = line:match '^(%S+) %+(%d+): (.*);$'
    if parent then
        local name = field:match '%(%*([%w_]+)%)' or field:gsub('%b[]', ''):match '[%w_]+$'
        return ffi.offsetof(parent, name) == tonumber(offset)
    end
    return qs[line:match '(qs_[%w_]+)%('] ~= nil
end

local count = 0
for line in io.lines(arg[1]) do
    assert(agrees(line), line)
    count = count + 1
end

local config, system = qs.qs_config_default(), ffi.new 'qs_system *[1]'
config.life = 0 / 0
assert(qs.qs_system_new(config, system) == qs.QS_STATUS_INVALID_VALUE)
assert(ffi.string(qs.qs_last_error()):find 'life')
print('LuaJIT agrees with all ' .. count .. ' lines of the pin')
