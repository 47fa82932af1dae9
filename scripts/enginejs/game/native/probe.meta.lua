---@meta enginejs.game.native.probe
-- Calls a game's code on the condition that it changes nothing. Defined in bindings/vm/probe.c.

---Gives the function's first result, or false if it fails, is about to change something, or takes long.
---The nth call of math.random gives `draws[n]`. If that is nil it is set to the lowest of the range, or to 0.5, and
---`draws[-n]` to the highest.
---`reads` receives each thing that the function reads from, followed by the key; or by the thing again, if it may
---have read all of it. A variable stands there as its id.
---@alias Probe fun(draws: number[], reads: any[]?, act: function, ...): (succeeded: boolean, result: any)

---@class native.probe
---`harmless`: the C functions that may be called; with "new", only on a table that the call has made; with "fresh",
---only as a closure that it has made.
---@field open fun(harmless: table<function, true|"new"|"fresh">, math: table): Probe
local probe = {}
return probe
