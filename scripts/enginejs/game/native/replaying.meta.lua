---@meta enginejs.game.native.replaying
-- The game's side of recording and checking a replay.
-- Defined in bindings/tools/replaying.c.

---@class native.replaying
---`random`: the state of math.random. `hash`: of that and the scene: see engine/scene/hash.h. `hash`: of the scene's
---figures alone.
---@field state_hash fun(random: string): (hash: integer, hash: integer)
---@field random_state fun(random: function, state?: string): string Reads or sets the state of math.random.
---@field note_request fun() # Says that the game has asked something of the world outside.
local replaying = {}
return replaying
