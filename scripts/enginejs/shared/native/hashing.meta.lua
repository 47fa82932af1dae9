---@meta enginejs.shared.native.hashing
-- Hashes and checksums.
-- Defined in bindings/api/hashing.c.

---@class native.hashing
---@field hash_text fun(text: string): integer The same in every release.
---@field fingerprint fun(value: any, salt?: integer): integer Of a scalar's value, or else of its type.
local hashing = {}

---@param bytes string
---@param previous? integer That of the bytes before these.
---@return integer crc32
function hashing.checksum(bytes, previous) end

return hashing
