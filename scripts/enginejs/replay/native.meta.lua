---@meta

---@class Native
local native = {}

---@param random string The state of math.random.
---@return integer hash Of that and the scene: see engine/scene/hash.h.
---@return integer hash Of the scene's figures alone.
function native.state_hash(random) end

---@param bytes string
---@param previous? integer That of the bytes before these.
---@return integer crc32
function native.checksum(bytes, previous) end

---Calls a function and discards what is printed meanwhile.
---@param run function
function native.call_quietly(run, ...) end

---@return boolean is_quiet Whether `call_quietly` is running, in any Lua state.
function native.is_quiet() end

---Says that the game has asked something of the world outside.
function native.flag_tape() end

---In the host.
---@param player Player
---@return boolean flagged Since the last call.
function native.take_tape_flag(player) end
