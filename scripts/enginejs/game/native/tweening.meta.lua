---@meta enginejs.game.native.tweening
-- The colours and ranges that tweens move through.
-- Defined in bindings/api/timers.c.

---@class native.tweening
---Nothing, unless the value is a colour.
---@field color_text fun(value: any): (css: string?)
---@field mix_colors fun(from: string, to: string, part: number): (color: string)
---Nothing, unless the target is one of the engine's objects and the key one of its properties.
---@field field_range fun(target: any, key: any): (low: number?, high: number?, whole: boolean?)
local tweening = {}
return tweening
