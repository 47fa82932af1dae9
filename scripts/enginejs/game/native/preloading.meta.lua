---@meta enginejs.game.native.preloading
-- Work ahead of need. Each call takes what is left of a short slice of real time, and gives the share that is done.
-- Without a window that is always 1, and nothing is done.
-- Defined in bindings/api/precarga.c.

---@class native.preloading
---Begins another slice, unless the last began only just now.
---@field begin_slice fun()
---@field load_file fun(kind: "Imagen"|"Atlas"|"Sonido"|"Fuente"|"Sombreador", path: string): (share: number)
---@field draw_glyphs fun(look: Transform, least_zoom: number, most_zoom: number, share: number): (share: number)
local preloading = {}
return preloading
