---@meta enginejs.shared.native.reflect
-- What the engine's objects hold, beyond what the public API shows.
-- Defined in bindings/api/reflect.c.

---@class native.reflect
---@field listeners fun(): table<string, function> g's, by name.
---@field method_names fun(): table<string, true> Those of all the engine's types.
---@field assign_table fun(target: table, source: table) Makes it such a copy, in place. It keeps its metatable.
---@field copy_table fun(source: table): table A shallow copy with the same order of keys. It runs no metamethod.
---`name`: "Figura", "Transform" and so on; nil for what is not the engine's.
---@field type_of fun(value: any): (name: string?)
---@field fields_of fun(figure: any, create?: boolean): table? # The figure's script fields.
---@field scene_fields fun(): (fields: table<Figura, table>) # `fields`: of the scene's figures that have any.
---@field scene_figures fun(): Figura[]
---@field swap_tables fun(a: table, b: table) Exchanges what they hold. Each keeps its metatable.
---@field serial_of fun(figure: any): integer # Grows with each figure made.
local reflect = {}
return reflect
