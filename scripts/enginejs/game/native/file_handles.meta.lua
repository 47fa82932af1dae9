---@meta enginejs.game.native.file_handles
-- File handles for code that runs again, which opens no real file.
-- Defined in bindings/tools/file_handles.c.

---@class native.file_handles
---@field new fun(): file* With no stream behind it, so Lua's own functions take it as closed.
---@field move_stream fun(from: file*, into: file*) The second must have none.
local file_handles = {}
return file_handles
