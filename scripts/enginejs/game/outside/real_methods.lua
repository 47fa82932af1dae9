-- Lua's own methods of file handles, from before enginejs.game.outside.io replaces them.
local reflect = require "enginejs.shared.native.reflect"

---@type table<string, function>
return reflect.copy_table(getmetatable(io.stdout).__index)
