-- busted and what it needs, where the engine has them built in: on Windows.
local disk = require "enginejs.shared.native.disk"
local testing = require "enginejs.game.native.testing"

local libraries = {}

---They join paths with backslashes there, which a game's own scripts may not.
local environment = setmetatable({
  loadfile = function(path, ...) return _G.loadfile(disk.respell(path), ...) end,
  dofile = function(path) return _G.dofile(disk.respell(path)) end,
}, { __index = _G, __newindex = _G })

---One of package.searchers.
---@param name string
---@return function?
function libraries.search(name)
  local loader = testing.find_library(name)
  if loader and debug.getupvalue(loader, 1) then debug.setupvalue(loader, 1, environment) end
  return loader
end

return libraries
