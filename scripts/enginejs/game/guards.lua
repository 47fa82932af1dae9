-- Wraps the standard functions with which a script could crash the process, or exit without the engine's clean-up.
local errors = require "enginejs.shared.native.errors"
local program = require "enginejs.game.program"

local guards = {}

---@param value any
---@return boolean
local function is_built_in(value)
  if type(value) ~= "function" then return type(value) == "userdata" or value == g end
  local source = debug.getinfo(value, "S").source
  return source == "=[C]" or source:match("^=enginejs/") ~= nil
end

---@param name string A function of the debug library that changes its first argument.
local function keep_from_built_ins(name)
  _G.debug[name] = function(target, ...)
    if is_built_in(target) then errors.fail(("debug.%s cannot change a built-in %s"):format(name, type(target))) end
    return debug[name](target, ...)
  end
end

function guards.install()
  _G.load = function(chunk, name, _, ...)
    if select("#", ...) > 0 then return program.load(chunk, name, (...)) end
    return program.load(chunk, name, _G)
  end
  _G.os.exit = function(code)
    if type(code) == "number" then return g.Salir(math.tointeger(code) and code & 255 or code) end
    return g.Salir(code == false and 1 or 0)
  end
  for _, name in ipairs { "setmetatable", "setuservalue", "setupvalue" } do keep_from_built_ins(name) end
  _G.debug.getmetatable = function(value)
    if is_built_in(value) then return nil end
    return debug.getmetatable(value)
  end
  _G.debug.getupvalue = function(closure, index)
    if is_built_in(closure) then return nil end
    return debug.getupvalue(closure, index)
  end
  _G.debug.upvaluejoin = function(closure, index, other, other_index)
    if is_built_in(closure) or is_built_in(other) then errors.fail("debug.upvaluejoin cannot take a built-in") end
    return debug.upvaluejoin(closure, index, other, other_index)
  end
  _G.debug.getuservalue = function() return nil end
  _G.debug.getregistry = function() return { _LOADED = package.loaded } end
end

return guards
