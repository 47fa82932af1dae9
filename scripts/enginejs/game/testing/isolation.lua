-- Keeps each test apart from the others, and from the player's own saves.
local backup = require "enginejs.game.backup"
local check = require "enginejs.game.flow.check"
local desktop = require "enginejs.game.input.desktop"
local errors = require "enginejs.shared.native.errors"
local events = require "enginejs.game.input.events"
local fields = require "enginejs.shared.fields"
local gamepads = require "enginejs.game.input.gamepads"
local reflect = require "enginejs.shared.native.reflect"
local saves = require "enginejs.game.saves"
local state = require "enginejs.game.state"
local testing = require "enginejs.game.native.testing"

local isolation = {
  SEED = 1,
  ---What the game gave g.Salir, if it has called it.
  ---@type integer?
  exit_code = nil,
  ---The calls of g.Vibrar that the spec has not asked for yet.
  ---@type number[][]
  rumbles = {},
  ---The finger that is also the pointer.
  ---@type integer?
  pointing = nil,
  ---@type table<integer, true>
  fingers = {},
}

---@type (fun())?, (fun())?
local undo_test, undo_game

---Notes the globals, the loaded modules and g's functions.
---@return fun() undo
local function remember_program()
  local contents, metatables = {}, {}
  for _, target in ipairs { _G, package.loaded, g } do
    contents[target], metatables[target] = reflect.copy_table(target), debug.getmetatable(target)
  end
  return function()
    for target, content in next, contents do
      fields.refill(target, content)
      debug.setmetatable(target, metatables[target])
    end
  end
end

local function renew_scene()
  testing.renew_simulation()
  fields.refill(reflect.listeners(), {})
  fields.refill(state, {})
  events.reset()
  backup.saved, isolation.exit_code, isolation.rumbles = nil, nil, {}
  isolation.pointing, isolation.fingers = nil, {}
  gamepads.rumble = function(...) table.insert(isolation.rumbles, { ... }) end
  math.randomseed(isolation.SEED)
end

---Makes way for a game, and forgets the one that was loaded before it.
function isolation.begin_game()
  if undo_game then undo_game() end
  undo_game = remember_program()
  renew_scene()
end

function isolation.end_test()
  local undo = undo_test or undo_game
  if undo then undo() end
  undo_test, undo_game = nil, nil
  saves.in_memory, desktop.stand_in = {}, desktop.new_stand_in()
  renew_scene()
end

function isolation.begin_test()
  isolation.end_test()
  undo_test = remember_program()
end

---Stands in for g.Salir, which would end the whole run.
---@param code? integer
function isolation.exit(code)
  code = check.integer("g.Salir: code", code or 0)
  isolation.exit_code = isolation.exit_code or code
  errors.fail(("the game has ended with g.Salir(%s)"):format(isolation.exit_code))
end

return isolation
