---@meta enginejs.host.native.screen
-- The window.
-- Defined in bindings/host/screen.c.

---@class native.screen
---@field connect_desktop fun(): boolean, string?
---@field choose_renderer fun(renderer?: string) # Before any game runs.
---@field open_window fun(game: Game, uncapped?: boolean): boolean, string?
---@field set_icon fun(path: string): boolean, string? # `path`: of an image of the game's.
---Gives the window the game's title and size, and sizes the host's canvas to cover the game's.
---@field fit_window fun(game: Game)
---@field run_draw_listeners fun() # Those of the host's own scene, which takes no steps.
---@field present fun(game: Game, blend: number): (changed: boolean, refusal: string?) # Why a part was left out.
---Draws the game in these shares of the window, from its top left corner. From the next `fit_window`, the host's canvas
---covers the whole window, and pointer events come as if the game's did. Without arguments, undoes that.
---@field inset_game fun(across?: number, down?: number)
---@field finish_frame fun()
---@field refresh_rate fun(): number # 0 if unknown.
---@field renderer_name fun(): "gpu"|"cpu"|nil # Nil without a window.
---@field screenshot fun(game: Game, path: string): boolean, string?
local screen = {}
return screen
