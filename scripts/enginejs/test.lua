-- What a spec drives its game with: `local game = require "enginejs.test"`.
local isolation = require "enginejs.testing.isolation"
local native = require "enginejs.native"
local program = require "enginejs.program"

local game = {}

---Runs some of the game's code, which may end the game.
---@param run function
local function play(run, ...)
  if isolation.exit_code then native.fail("the game has ended; load it again to go on") end
  local succeeded, problem = native.call_watched(run, ...)
  if not succeeded and not isolation.exit_code then error(problem, 0) end
end

---Runs the game's script in a fresh scene.
---@param options? { main: string?, arguments: string[]?, seed: integer? }
function game.load(options)
  options = options or {}
  local main, arguments = options.main or "main.lua", options.arguments or {}
  isolation.begin_game()
  program.launch = { main = main, path = main, arguments = arguments, seed = options.seed or isolation.SEED }
  _G.arg = { [0] = main, table.unpack(arguments) }
  play(program.run_main)
end

---@return integer? code What the game gave g.Salir, once it has called it.
function game.exit_code()
  return isolation.exit_code
end

return game
