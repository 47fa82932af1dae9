---@meta enginejs.game.native.trace
-- The trace of what play writes. Defined in bindings/vm/trace.c.

---The last write of one instruction to one place. Its items are, for each call, the closure and its locals; then the
---upvalues of the innermost; then, for an engine object, the keys and values that its constructor was given.
---@class TracedWrite
---@field target any A table, an engine object, or a variable as `debug.upvalueid` gives it.
---@field key any Nil for a variable, and for a constructor.
---@field value any
---@field calls string For each, the innermost first, "I4I4I4": its version's id, its site and its instruction.
---@field count integer Of its items, some of which may be nil.
---@field [integer] any

---@class TracedInstruction
---@field [integer] string The names of its locals.
---@field line integer
---@field constructor integer The site of the one that it begins, or 0.
---@field has_flooded boolean It has written to more places at once than were recorded.
---@field is_busy boolean It runs all the time, so only samples are recorded.

---@class native.trace
---@field watch fun(chunk: function) Has the writes of its functions recorded.
---@field set_paused fun(is_paused: boolean): boolean Returns whether it was.
---@field take fun(metatable: table): TracedWrite[] Empties the trace. The earliest come first.
---@field has fun(target: any, key: any, site?: integer): boolean Whether it has a write there, by way of that function.
---@field describe fun(closure: function, instruction: integer): TracedInstruction
local trace = {}
return trace
