---@meta enginejs.game.native.figure_list
-- What a reload must know of how figures entered the scene.
-- Defined in bindings/api/figuras.c.

---@class native.figure_list
---@field note_origins fun(): table<Figura, integer> A new table, which a dry run fills as it adds figures.
local figure_list = {}
return figure_list
