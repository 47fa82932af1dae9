---@meta enginejs.game.native.replaying
-- The game's side of recording and checking a replay.
-- Defined in bindings/tools/replaying.c.

---@class native.replaying
local replaying = {}

---@param random string The state of math.random.
---@return integer hash Of that and the scene: see engine/scene/hash.h.
---@return integer hash Of the scene's figures alone.
function replaying.state_hash(random) end

---Says that the game has asked something of the world outside.
function replaying.note_request() end

return replaying
