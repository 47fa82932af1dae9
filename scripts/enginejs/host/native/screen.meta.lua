---@meta enginejs.host.native.screen
-- The window.
-- Defined in bindings/host/screen.c.

---@class native.screen
local screen = {}

---@return boolean, string?
function screen.connect_desktop() end

---@param game Game
---@param renderer? string
---@param uncapped? boolean
---@return boolean, string?
function screen.open_window(game, renderer, uncapped) end

---Gives the window the game's title and size, and sizes the host's canvas to cover the game's.
---@param game Game
function screen.fit_window(game) end

---@param game Game
---@param blend number
---@return boolean changed
function screen.present(game, blend) end

---Draws the game in that share of its room, from the top left corner.
---@param share number
function screen.inset_game(share) end

function screen.finish_frame() end

---@return number rate 0 if unknown.
function screen.refresh_rate() end

---@return "gpu"|"cpu"|nil name Nil without a window.
function screen.renderer_name() end

---@param game Game
---@param path string
---@return boolean, string?
function screen.screenshot(game, path) end

return screen
