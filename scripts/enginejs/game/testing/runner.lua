-- Starts busted in a game's Lua state.
local disk = require "enginejs.shared.native.disk"
local isolation = require "enginejs.game.testing.isolation"
local libraries = require "enginejs.game.testing.libraries"
local pictures = require "enginejs.game.testing.pictures"
local startup = require "enginejs.game.startup"
local testing = require "enginejs.game.native.testing"

local runner = {}

local import, leave = _G.require, g.Salir

local HELP = [[
Usage: enginejs test [path...] [options]

A path is a spec, a folder of specs, or a game's folder. The default is spec/.

  --accept    replace each picture that the canvas does not match
]]

---@param status integer
---@param message string
local function refuse(status, message)
  io.stderr:write("enginejs: ", message, "\n")
  leave(status)
end

---@param words string[]
---@return string[] others Those that are busted's.
local function take_own_flags(words)
  local others = { [0] = "enginejs test" }
  for _, word in ipairs(words) do
    if word == "--accept" then pictures.accepting = true else others[#others + 1] = word end
  end
  return others
end

---@param words string[]
---@return table chosen
local function parse(words)
  local chosen, problem = import("busted.modules.cli")({ output = "plainTerminal" }):parse(words)
  -- Before 2.3, busted gives its help as an error.
  local help = chosen and chosen.helpText or not chosen and problem:gsub("; re%-run with .*", "")
  local flags = help and help:match("\nOPTIONS: *(\n.*)")
  if flags then
    print(HELP .. "\nbusted's options:" .. flags)
    leave(0)
  end
  if not chosen then refuse(2, problem:gsub("^: error: ", "")) end
  return chosen
end

---The nearest folder that has a main.lua, from a path upwards.
---@param spec string Absolute.
---@param limit string Where to stop looking.
---@return string?
local function game_folder_of(spec, limit)
  local path = import "pl.path"
  while spec ~= limit and spec ~= path.dirname(spec) do
    if path.isfile(path.join(spec, "main.lua")) then return spec end
    spec = path.dirname(spec)
  end
end

---@param word string
---@param words string[]
---@return boolean
local function is_among(word, words)
  return import("pl.tablex").find(words, word) ~= nil
end

---What the game's .busted file says to run. busted itself would let its default, spec, override that.
---@param chosen table busted's options.
---@return string[]?
local function configured_specs(chosen)
  local load_file = _G.loadfile(disk.respell(chosen.f or ".busted"))
  local configure = import("busted.modules.configuration_loader")()
  local found, configured = pcall(function() return configure(assert(load_file)(), { run = chosen.run }).ROOT end)
  return found and (type(configured) == "string" and { configured } or configured) or nil
end

---Moves to the folder of the game that the specs belong to.
---@param chosen table busted's options.
---@param words string[]
---@return string[]? specs From there, if busted would not find the right ones by itself.
local function enter_game_folder(chosen, words)
  local path, specs, is_whole_game = import "pl.path", {}, true
  local start = path.abspath(chosen.directory)
  local root = game_folder_of(path.abspath(chosen.ROOT[1], start), start) or start
  for index, given in ipairs(chosen.ROOT) do
    local spec = path.abspath(given, start)
    local game = game_folder_of(spec, start) or start
    if game ~= root then refuse(2, ("'%s' belongs to a second game; test one game at a time"):format(given)) end
    is_whole_game = is_whole_game and (spec == root or given == "spec" and not is_among("spec", words))
    if spec == root and path.isdir(path.join(root, "spec")) then spec = path.join(root, "spec") end
    specs[index] = spec == root and "." or path.relpath(spec, root)
  end
  local entered, problem = path.chdir(root)
  if not entered then refuse(1, problem) end
  testing.mount_working_directory()
  return is_whole_game and configured_specs(chosen) or root ~= start and specs or nil
end

---@param busted table
---@param chosen table
local function count_results(busted, chosen)
  local passed, failed = 0, 0
  local function fail()
    failed = failed + 1
    return nil, true
  end
  busted.subscribe({ "failure" }, fail)
  busted.subscribe({ "error" }, fail)
  busted.subscribe({ "test", "end" }, function(_, _, status)
    if status == "success" then passed = passed + 1 end
    return nil, true
  end)
  busted.subscribe({ "exit" }, function()
    if chosen.output:match("Terminal$") and not chosen.list then
      print(("%d passed, %d failed"):format(passed, failed))
    end
    return nil, true
  end)
end

---@param busted table
local function isolate_tests(busted)
  busted.before_each(function() isolation.begin_test() end)
  busted.after_each(function() isolation.end_test() end)
  busted.subscribe({ "file", "end" }, function()
    isolation.end_test()
    return nil, true
  end)
end

---busted has no hook between its start and its first spec but the reading of its command line.
---@param specs string[]?
local function join_busted(specs)
  local make_parser = import "busted.modules.cli"
  package.loaded["busted.modules.cli"] = function(options)
    local parser = make_parser(options)
    local read = parser.parse
    function parser.parse(...)
      local chosen, problem = read(...)
      if not chosen then return nil, problem end
      chosen.ROOT, chosen.directory = specs or chosen.ROOT, "."
      isolate_tests(import "busted")
      count_results(import "busted", chosen)
      return chosen
    end
    return parser
  end
  import("busted.compatibility").exit = function(failures) leave(math.min(failures, 1)) end
end

---Lets specs require enginejs.test, and the engine's own modules.
---@param name string
---@return function?
local function search_engine(name)
  if name == "enginejs.test" then name = "enginejs.game.testing.driver" end
  return testing.has_module(name) and function() return require(name) end or nil
end

---Ends the game with busted's exit status.
---@param words string[]
function runner.main(words)
  startup.prepare({ main = "main.lua", path = "main.lua", arguments = {}, seed = isolation.SEED })
  table.insert(package.searchers, 2, search_engine)
  table.insert(package.searchers, 4, libraries.search) -- After the game's own files.
  isolation.end_test()
  g.Salir = isolation.exit
  local found, problem = pcall(import, "busted.core")
  if not found then
    refuse(1, "testing needs busted for Lua 5.4 (on Debian: apt install lua-busted): " .. problem:match("[^\n]*"))
  end
  words = take_own_flags(words)
  join_busted(enter_game_folder(parse(words), words))
  table.insert(words, "--directory=" .. import("pl.path").currentdir()) -- Where its .busted file is.
  _G.arg = words
  import("busted.runner")({ standalone = false })
  leave(0)
end

return runner
