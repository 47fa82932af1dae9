---@meta enginejs.shared.native.watcher
-- Notices saved files. The host starts and polls it; a game adds the files that it reads.
-- Defined in bindings/tools/watcher.c.

---@class native.watcher
---@field watch fun(path: string)
---@field start fun(): integer?, string? A descriptor to wait on.
---@field poll fun(): number When the changes so far count as settled; math.huge if there are none.
---@field take_change fun(): string?
---@field reload_asset fun(path: string): boolean, string?
local watcher = {}
return watcher
