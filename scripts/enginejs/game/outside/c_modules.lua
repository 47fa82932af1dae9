-- A C module reaches the world without passing the boundary. So the engine notes when a game loads one, and does
-- not run that game's code again unless the user has asked it to.
local errors = require "enginejs.shared.native.errors"
local outside = require "enginejs.game.outside"
local simulation = require "enginejs.game.native.simulation"

local c_modules = {}

---@type string?
local first_loaded
local is_allowed = false

---@return string? name
function c_modules.first_loaded()
  return first_loaded
end

---@return string? name The C module that keeps this game from running again.
function c_modules.obstacle()
  return not is_allowed and first_loaded or nil
end

---@param allowed boolean? Whether the user lets C modules run again.
---@param is_replay boolean? Playing a file is the user's own request.
function c_modules.install(allowed, is_replay)
  is_allowed = allowed or false
  local function admit(name)
    if outside.is_repeating() and not allowed and (simulation.is_dry_run() or not is_replay) then
      errors.fail(("code that runs again cannot load the C module '%s'; F5 restarts"):format(name))
    end
    first_loaded = first_loaded or name
  end
  -- Lua's third searcher opens the library named as the module is; its fourth, the one named as its first part.
  for place, pattern in next, { [3] = ".*", [4] = "^([^.]*)%." } do
    local search = package.searchers[place]
    package.searchers[place] = function(name)
      local library = name:match(pattern)
      if library and package.searchpath(library, package.cpath) then admit(name) end
      return search(name)
    end
  end
  local load_library = package.loadlib
  _G.package.loadlib = function(path, ...)
    if type(path) == "string" then admit(path) end
    return load_library(path, ...)
  end
end

return c_modules
