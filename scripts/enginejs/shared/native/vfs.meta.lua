---@meta enginejs.shared.native.vfs
-- The game's own files, whether a folder or an archive is mounted.
-- Defined in bindings/api/vfs.c.

---@class native.vfs
---@field origin fun(): string The mounted folder or archive.
local vfs = {}

---@param path string From the game's folder.
---@return string? bytes
---@return string? problem
function vfs.read(path) end

---@param path string
---@return boolean
function vfs.exists(path) end

---@param path string
---@return string
function vfs.normalize(path) end

return vfs
