---@meta enginejs.shared.native.drawings
-- Draws again what a Pincel has drawn, without the calls.
-- Defined in bindings/api/pincel.c.

---@class native.drawings
---Gives a record of all that the brush has drawn. `spare` is an earlier one to use again.
---@field keep fun(brush: Pincel, spare?: userdata): userdata
---@field count fun(brush: Pincel): integer Its calls so far.
---@field redraw fun(brush: Pincel, kept: userdata, from: integer, to?: integer) The calls between those counts.
local drawings = {}
return drawings
