-- The command line: runs the subcommand that it names, or else plays a game. bindings/host/run.c calls
-- start, frame and finish.
local options = require "enginejs.host.options"
local process = require "enginejs.host.native.process"

---A file in enginejs/host/commands.
---@class Command
---@field usage string Its words, after "enginejs".
---@field summary string
---@field main fun(words: string[], program: string): integer Returns the exit status.

local cli = {}

---In the order of the help.
local COMMANDS = { "api", "new", "pack", "test" }

---The game being played, until it ends or the host fails.
---@type Session?
local session
local status = 1

---@param declared Option[]
---@param packed boolean
---@return string
local function help(declared, packed)
  if packed then return "Options:\n\n" .. options.describe(declared) end
  local lines = { "Usage: enginejs [options] [main.lua | folder | game.zip] [-- script arguments]", "" }
  for _, name in ipairs(COMMANDS) do
    local command = require("enginejs.host.commands." .. name) --[[@as Command]]
    lines[#lines + 1] = ("  enginejs %-28s %s"):format(command.usage, command.summary)
  end
  lines[#lines + 1] = "\nWith no path it runs ./main.lua. Options:\n"
  lines[#lines + 1] = options.describe(declared)
  return table.concat(lines, "\n")
end

---Starts a game as a command line asks.
---@param words string[]
---@param archive? string A packed game, whose own arguments are then all the words that are no option.
---@return integer? status If there is nothing to play.
local function play(words, archive)
  local Session = require "enginejs.host.session"
  local declared = Session.declared_options()
  if archive then
    table.insert(declared, #declared - 1, { name = "licences", help = "show the licences of the libraries in it" })
  end
  local chosen, paths, rest = options.parse(declared, words)
  if chosen.help or chosen.version then
    print(chosen.help and help(declared, archive ~= nil) or "enginejs " .. process.version())
    return 0
  end
  if archive then
    rest = table.move(rest, 1, #rest, #paths + 1, paths)
  elseif #paths > 1 then
    options.refuse(("'%s' is a second game; put the script's arguments after --"):format(paths[2]))
  end
  local location = require("enginejs.host.location").mount(archive or paths[1] or "main.lua")
  if chosen.licences then
    io.write(require("enginejs.host.packing.licences").of_mounted_game())
    return 0
  end
  session = Session.new(location, chosen, rest)
  session:open()
end

---@param words string[] With the program at 0.
---@return integer? status If the run is over.
local function dispatch(words)
  local packed = require("enginejs.host.packing.signatures").own_game()
  if packed then return play(words, packed) end
  for _, name in ipairs(COMMANDS) do
    if words[1] == name then
      return require("enginejs.host.commands." .. name).main({ table.unpack(words, 2) }, words[0])
    end
  end
  return play(words)
end

---@param problem any
---@return any
local function explain(problem)
  return type(problem) == "table" and problem or { status = 1, message = debug.traceback(tostring(problem), 2) }
end

---Any part of the host may end the run with a message, by raising `{status = n, message = text}`.
---@param succeeded boolean
---@return any ... The other results of xpcall, or nothing if it failed.
local function unless_failed(succeeded, ...)
  if succeeded then return ... end
  local problem = type((...)) == "table" and ... or { status = 1, message = ... } -- Lua's own, when out of memory.
  io.stderr:write("enginejs: ", problem.message, "\n")
  session, status = nil, problem.status
end

---@param words string[] With the program at 0.
function cli.start(words)
  status = unless_failed(xpcall(dispatch, explain, words)) or status
end

---@return boolean? goes_on
---@return number? time When to call again; nil for at once.
---@return integer? descriptor Call sooner if this can be read.
function cli.frame()
  if session then return unless_failed(xpcall(session.frame, explain, session)) end
end

---@return integer status
function cli.finish()
  return session and unless_failed(xpcall(session.close, explain, session)) or status
end

return cli
