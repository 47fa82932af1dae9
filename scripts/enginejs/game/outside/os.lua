-- Lua's `os` library, through the boundary.
local check_string = require("enginejs.game.outside.io").check_string
local game_files = require "enginejs.game.outside.game_files"
local outside = require "enginejs.game.outside"
local paths = require "enginejs.game.outside.paths"

local library, functions = {}, {}

local NOW, CLOCK = { subject = "os.time", perform = os.time }, { subject = "os.clock", perform = os.clock }
local DATE_FIELDS = { "year", "month", "day", "hour", "min", "sec", "wday", "yday", "isdst" }

---@return number
function functions.clock()
  return outside.ask(CLOCK)
end

---A date's time depends on the time zone, as a time's date does.
---@param date? osdateparam
---@return integer
function functions.time(date)
  if date == nil then return outside.ask(NOW) end
  local time = os.time(date)
  return outside.ask({ subject = "os.time of " .. os.date("%F %T", time), perform = outside.identity }, time)
end

---@param format? string
---@param time? integer
---@return string|osdate
function functions.date(format, time)
  local date = os.date(format, time or outside.ask(NOW))
  if tostring(format):match("^!") then return date end -- Universal time is the same everywhere.
  local request = { subject = ("os.date %s\n%s"):format(format, time), perform = outside.identity }
  if type(date) == "string" then return outside.ask(request, date) end
  local values = {}
  for place, field in ipairs(DATE_FIELDS) do values[place] = date[field] end
  values = { outside.ask(request, table.unpack(values, 1, #DATE_FIELDS)) }
  for place, field in ipairs(DATE_FIELDS) do date[field] = values[place] end
  return date
end

---@param name string
---@return string?
function functions.getenv(name)
  name = check_string(name, 1, "getenv")
  return outside.ask({ subject = ('os.getenv("%s")'):format(name), perform = os.getenv, is_private = true },
    name)
end

---@param command? string
---@return any ...
function functions.execute(command)
  if command == nil then return os.execute() end
  command = check_string(command, 1, "execute")
  if outside.written_files() then outside.written_files():note_command(command) end
  return outside.ask({ subject = ('os.execute("%s")'):format(command), importance = "command", perform = os.execute,
    pretend = function() return true, "exit", 0 end }, command)
end

---@param subject string
---@param perform function Fails as os.remove does.
---@return boolean?
---@return string? problem Without the path, which may be private.
---@return integer? code
local function change_file(subject, perform)
  return outside.ask({ subject = subject, importance = "change", pretend = outside.succeed,
    perform = function()
      local done, problem, code = perform()
      return done, outside.cause_of(problem), code
    end })
end

---@param path string
---@return any ...
function functions.remove(path)
  path = check_string(path, 1, "remove")
  game_files.before_change(paths.absolute(path))
  local done, problem, code = change_file(('os.remove("%s")'):format(path), function() return os.remove(path) end)
  if not done then return nil, ("%s: %s"):format(path, problem), code end
  if outside.written_files() then outside.written_files():put(path, false) end
  return true
end

---@param from string
---@param to string
---@return any ...
function functions.rename(from, to)
  from, to = check_string(from, 1, "rename"), check_string(to, 2, "rename")
  game_files.before_change(paths.absolute(from))
  game_files.before_change(paths.absolute(to))
  local done, problem, code = change_file(('os.rename("%s", "%s")'):format(from, to),
    function() return os.rename(from, to) end)
  if not done then return nil, problem, code end
  if outside.written_files() then outside.written_files():rename(from, to) end
  return true
end

local made_up_names = 0

---It is an effect, since it makes the file that it names.
local TEMPORARY_NAME = {
  subject = "os.tmpname",
  perform = os.tmpname,
  pretend = function()
    made_up_names = made_up_names + 1
    return ("/tmp/lua_%x_%d"):format(os.time(), made_up_names)
  end,
}

---@return string
function functions.tmpname()
  local path = outside.ask(TEMPORARY_NAME)
  paths.temporary[path] = true
  if outside.written_files() then outside.written_files():create(path) end
  return path
end

function library.install()
  for name, replacement in next, functions do _G.os[name] = replacement end
end

return library
