---@meta enginejs.shared.native.disk
-- The disk beyond the game's own files. A problem gives the cause alone, without the path.
-- Defined in bindings/api/disk.c.

---@class native.disk
---@field read fun(path: string, limit?: integer): string?, string? Nothing at all if there is no such file.
---@field write fun(path: string, parts: string[], executable?: boolean): boolean?, string? Whole or not at all.
---@field make_folders fun(path: string): boolean?, string?
---@field list fun(folder: string): string[]?, string? Sorted.
---@field path_kind fun(path: string): "file"|"folder"|"special"|nil
---@field real_path fun(path: string): string? Absolute, and without links.
---@field simplify_path fun(path: string): string Without "." or a ".." that can be undone.
---@field respell fun(path: string): string One that the user gave, with slashes on Windows too.
---@field is_absolute fun(path: string): boolean
---@field file_name fun(text: string): string To go before an extension. No two texts share one, on any system.
---@field fingerprint fun(path: string): string? The same after a move within one disk.
---@field data_folder fun(): string?
local disk = {}
return disk
