---@meta enginejs.shared.native.reflect
-- What the engine's objects hold, beyond what the public API shows.
-- Defined in bindings/api/reflect.c.

---@class native.reflect
---@field listeners fun(): table<string, function> g's, by name.
---@field copy_table fun(source: table): table A shallow copy with the same order of keys. It runs no metamethod.
local reflect = {}

---@param value any
---@return string? name "Figura", "Transform" and so on; nil for what is not the engine's.
function reflect.type_of(value) end

---@param figure any
---@param create? boolean
---@return table? fields The figure's script fields.
function reflect.fields_of(figure, create) end

---@return table<Figura, table> fields Of the scene's figures that have any.
function reflect.scene_fields() end

---@param figure any
---@return integer serial Grows with each figure made.
function reflect.serial_of(figure) end

return reflect
