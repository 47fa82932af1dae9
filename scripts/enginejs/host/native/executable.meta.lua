---@meta enginejs.host.native.executable
-- The running program and the files built into it, for `new` and `pack`.
-- Defined in bindings/host/executable.c.

---@class native.executable
---@field path fun(): string?
---@field signature fun(): string A text in the executable: it ends in 1 in a packed game, else in 0.
---@field zlib_compress fun(bytes: string): string, integer A zlib stream, and the CRC-32 of the bytes.
local executable = {}

---@param name string From scripts/, as "enginejs/host/cli.lua".
---@return string?
function executable.read_embedded(name) end

---@param prefix string
---@return string[] names
function executable.list_embedded(prefix) end

return executable
