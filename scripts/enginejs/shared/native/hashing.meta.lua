---@meta enginejs.shared.native.hashing
-- Hashes and checksums.
-- Defined in bindings/api/hashing.c.

---@class native.hashing
---@field hash_text fun(text: string): integer The same in every release.
---@field fingerprint fun(value: any, salt?: integer): integer Of a scalar's value, or else of its type.
---`previous`: that of the bytes before these.
---@field checksum fun(bytes: string, previous?: integer): (crc32: integer)
local hashing = {}
return hashing
