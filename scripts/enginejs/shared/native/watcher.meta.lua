---@meta enginejs.shared.native.watcher
-- Notices saved files. The host starts and polls it; a game adds the files that it reads.
-- Defined in bindings/tools/watcher.c.

---@class native.watcher
---@field watch fun(path: string)
---@field start fun(): integer # What to wait on between polls.
---Call it several times a second. Gives when to take changes, or else to poll again; math.huge if no save is under way.
---@field poll fun(): number
---@field take_change fun(): string?
---@field reload_asset fun(path: string): boolean, string?
local watcher = {}
return watcher
