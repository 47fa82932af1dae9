---@meta enginejs.game.native.tweening
-- The colours and ranges that tweens move through.
-- Defined in bindings/api/timers.c.

---@class native.tweening
local tweening = {}

---@param value any
---@return boolean
function tweening.is_color(value) end

---@param from string
---@param to string
---@param part number
---@return string color
function tweening.mix_colors(from, to, part) end

---Nothing, unless the target is one of the engine's objects and the key one of its properties.
---@param target any
---@param key any
---@return number? low
---@return number? high
---@return boolean? whole
function tweening.field_range(target, key) end

return tweening
