---@meta enginejs.game.native.surfaces
-- The pixels of a Lienzo, for hot reload. Defined in bindings/api/lienzo.c.

---@class native.surfaces
---@field are_alike fun(a: Imagen?, b: Imagen?): boolean # Whether both are Lienzos with the same pixels.
---@field merge fun(live: Imagen, before: Imagen?, after: Imagen) Changes the pixels that are still as in `before`.
local surfaces = {}
return surfaces
