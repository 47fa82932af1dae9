---@meta enginejs.shared.native.vfs
-- The game's own files, whether a folder or an archive is mounted.
-- Defined in bindings/api/vfs.c.

---@class native.vfs
---@field origin fun(): string The mounted folder or archive.
---@field read fun(path: string): (bytes: string?, problem: string?) # `path`: from the game's folder.
---@field exists fun(path: string): boolean
---@field list fun(folder: string): string[] Sorted; empty if it cannot be read.
---@field normalize fun(path: string): string
local vfs = {}
return vfs
