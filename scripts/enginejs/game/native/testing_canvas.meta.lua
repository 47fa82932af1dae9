---@meta enginejs.game.native.testing_canvas
-- What a spec can see of the canvas.
-- Defined in bindings/tools/testing_canvas.c.

---@class native.testing_canvas
---@field pixel fun(x: integer, y: integer): integer # 0xAARRGGBB.
---@field write fun(path: string)
---`tolerance`: for each channel. `allowed`: pixels that may be further off. `difference_path`: where to draw them, if
---there are more.
---@field compare fun(path: string, tolerance: integer, allowed: integer, difference_path: string): boolean, string?
---@field centre_of fun(figure: any): (x: number, y: number)
local testing_canvas = {}
return testing_canvas
