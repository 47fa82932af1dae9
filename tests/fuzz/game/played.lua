-- A spec that fuzzes a game while it is played and drawn.
local game = require "enginejs.test"
local moves = require "moves"
local samples = require "samples"
local values = require "values"

local pick = samples.pick

local function place()
  return math.random(0, 240), math.random(0, 240)
end

local INPUTS = {
  function() game.click(place()) end,
  function() game.drag(math.random(0, 240), math.random(0, 240), place()) end,
  function() game.move(place()) end,
  function() game.hold(pick(samples.INPUTS), math.random()) end,
  function() game.release(pick(samples.INPUTS)) end,
  function() game.wheel(1, -1) end,
  function() game.type("añ") end,
  function() game.resize(math.random(300), math.random(300)) end,
  function() game.focus(math.random(2) == 1) end,
  function() game.connect(math.random(2), math.random(2) == 1) end,
  function() game.step(3) end,
}

local LARGEST_DRAWN = 1000 * 1000

moves.add(8, function() values.attempt("input", pick(INPUTS)) end)
moves.add(2, function()
  if g.anchura * g.altura <= LARGEST_DRAWN then values.attempt("draw", game.pixel, 0, 0) end
end)

it("survives", function()
  local seed = math.tointeger(os.getenv("FUZZ_SEED"))
  g.InitCanvasStatic(nil, 256, 256)
  moves.begin(seed)
  moves.count(moves.play, seed, math.tointeger(os.getenv("FUZZ_MOVES")))
end)
