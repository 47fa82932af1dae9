---@meta enginejs.game.native.tweening
-- Tweens, whose layout only C knows. Defined in bindings/api/tween.c.

---All that a tween holds, under the names of g.Interpolar's arguments and options.
---@class TweenRecord: Task
---@field objetivo table|userdata
---@field segundos number
---@field valores table<string|number, number|string|number[]>
---@field starts table<string|number, number|string|number[]|boolean> False until it moves; true if it lost the field.
---@field elapsed number
---@field curva string|function
---@field retraso? number
---@field veces? number
---@field vaiven boolean
---@field finListener? function

---@class native.tweening
---Nothing, unless the name is a Task's field.
---@field get_status fun(tween: table, name: any): boolean?
---@field assign fun(tween: table, name: any, value: any) Any other name is of a field of the script's own.
---@field remaining fun(tween: table): (seconds: number)
---@field unpack fun(tween: table): TweenRecord It also takes a copy of one.
---@field pack fun(tween: table, record: TweenRecord)
---Notes in a byte each the tweens that have not begun and hold no table of the script's. Adds the rest to `others`.
---@field note_pristine fun(list: table[], others: table[]): (notes: string)
---Makes copies of those, as they were then but for what a reload has edited since.
---@field copy_pristine fun(list: table[], notes: string, contents: Contents)
local tweening = {}
return tweening
