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
---@field lost_names fun(path: string): string[] Those of an atlas that a game has used, and saves have taken away.
---@field note_own_write fun(path: string) The game is about to change the file.
---@field take_own_write fun(path: string): boolean Whether it has said so since the last call.
---Of the saves that `reload_asset` has had since the last call. One is incidental if the game made it itself, or if it
---is of an asset in which a game can tell no difference.
---@field take_saves_kind fun(): "none"|"incidental"|"edit"
local watcher = {}
return watcher
