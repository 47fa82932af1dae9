---@meta

---@class Native
local native = {}

---@return integer hash Of the scene: see engine/scene/hash.h.
function native.state_hash() end

---@param bytes string
---@param previous? integer That of the bytes before these.
---@return integer crc32
function native.checksum(bytes, previous) end

---Calls a function and discards what is printed meanwhile.
---@param run function
function native.call_quietly(run, ...) end

---Says that the tape has noted something.
function native.flag_tape() end

---In the host.
---@param player Player
---@return boolean flagged Since the last call.
function native.take_tape_flag(player) end
