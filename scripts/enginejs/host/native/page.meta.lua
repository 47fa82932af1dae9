---@meta enginejs.host.native.page
-- The web page around the game. Each function does nothing, and returns false, where there is none.
-- Defined in bindings/host/page.c.

---@class native.page
---@field show_error fun(text: string): boolean
---@field download fun(name: string, bytes: string): boolean # Saves it among the player's downloads.
local page = {}
return page
