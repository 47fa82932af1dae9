---@meta enginejs.game.native.census
-- Passes over every object of the Lua state, garbage included. Defined in bindings/vm/census.c.

---@class native.census
---`threads`: those that are in a call.
---@field closures fun(versions: table<integer, any>): (closures: function[], threads: thread[])
---@field waiting_values fun(): any[] The things on the stacks of coroutines that are suspended or have not begun.
---@field instances fun(sites?: table<integer, any>): any[] The tables and engine objects of those sites, or of any.
---@field holders fun(texts: table<string, any>): table<table, string> The game's tables that have one as a value.
---@field replace fun(successors: table<function, function>) Wherever they are held, except in that table.
---Each pair, which has as many upvalues, exchanges its code and variables. Frames of a key go on with its value.
---@field exchange fun(partners: table<function, function>, threads: thread[])
local census = {}
return census
