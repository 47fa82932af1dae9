---@meta enginejs.host.native.screen
-- The window.
-- Defined in bindings/host/screen.c.

---@class native.screen
---@field connect_desktop fun(): boolean, string?
---@field open_window fun(game: Game, renderer?: string, uncapped?: boolean): boolean, string?
---Gives the window the game's title and size, and sizes the host's canvas to cover the game's.
---@field fit_window fun(game: Game)
---@field present fun(game: Game, blend: number): (changed: boolean)
---@field inset_game fun(share: number) # Draws the game in that share of its room, from the top left corner.
---@field finish_frame fun()
---@field refresh_rate fun(): number # 0 if unknown.
---@field renderer_name fun(): "gpu"|"cpu"|nil # Nil without a window.
---@field screenshot fun(game: Game, path: string): boolean, string?
local screen = {}
return screen
