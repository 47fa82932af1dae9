-- The command line: runs the subcommand that it names, or else plays a game.
local native = require "enginejs.native"
local options = require "enginejs.host.options"

---A file in enginejs/host/commands.
---@class Command
---@field usage string Its words, after "enginejs".
---@field summary string
---@field main fun(words: string[], program: string): integer Returns the exit status.

local cli = {}

---@return string[]
local function command_names()
  local names = {}
  for _, file in ipairs(native.list_embedded("enginejs/host/commands/")) do
    names[#names + 1] = file:match("^enginejs/host/commands/([%w_]+)%.lua$")
  end
  return names
end

---@param declared Option[]
---@param packed boolean
---@return string
local function help(declared, packed)
  if packed then return "Options:\n\n" .. options.describe(declared) end
  local lines = { "Usage: enginejs [options] [main.lua | folder | game.zip] [-- script arguments]", "" }
  for _, name in ipairs(command_names()) do
    local command = require("enginejs.commands." .. name) --[[@as Command]]
    lines[#lines + 1] = ("  enginejs %-28s %s"):format(command.usage, command.summary)
  end
  lines[#lines + 1] = "\nWith no path it runs ./main.lua. Options:\n"
  lines[#lines + 1] = options.describe(declared)
  return table.concat(lines, "\n")
end

---Plays a game as a command line asks.
---@param words string[]
---@param archive? string A packed game, whose own arguments are then all the words that are no option.
---@return integer status
function cli.play(words, archive)
  local Session = require "enginejs.host.session"
  local declared = Session.declared_options()
  local chosen, paths, rest = options.parse(declared, words)
  if chosen.help or chosen.version then
    print(chosen.help and help(declared, archive ~= nil) or "enginejs " .. native.version())
    return 0
  end
  if archive then
    rest = table.move(rest, 1, #rest, #paths + 1, paths)
  elseif #paths > 1 then
    options.refuse(("'%s' is a second game; put the script's arguments after --"):format(paths[2]))
  end
  local location = require("enginejs.host.location").mount(archive or paths[1] or "main.lua")
  return Session.new(location, chosen, rest):play()
end

---@param words string[] With the program at 0.
---@return integer
local function dispatch(words)
  local packed = require("enginejs.host.packing.signatures").own_game()
  if packed then return cli.play(words, packed) end
  for _, name in ipairs(command_names()) do
    if words[1] == name then
      return require("enginejs.commands." .. name).main({ table.unpack(words, 2) }, words[0])
    end
  end
  return cli.play(words)
end

---@param problem any
---@return any
local function explain(problem)
  return type(problem) == "table" and problem or { status = 1, message = debug.traceback(tostring(problem), 2) }
end

---Any part of the host may end the process with a message, by raising `{status = n, message = text}`.
---@param words string[] With the program at 0.
---@return integer status
function cli.main(words)
  local finished, result = xpcall(dispatch, explain, words)
  if finished then return result end
  local problem = result --[[@as table]]
  io.stderr:write("enginejs: ", problem.message, "\n")
  return problem.status
end

return cli
