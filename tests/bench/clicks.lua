-- Times a click in a crowd of COUNT figures:  build/enginejs test tests/bench/clicks.lua
local busted = require "busted"
local game = require "enginejs.test"

local COUNT, CLICKS = tonumber(os.getenv "COUNT" or 100000), 100

it("clicks in a crowd", function()
  for _ = 1, COUNT do
    local transform = g.Transform{ x = math.random(800), y = math.random(800), radio = 20 }
    g.AgregarFigura(g.Figura{ tipo = "circulo", transform = transform })
  end
  local hits = 0
  function g.clickListener() hits = hits + 1 end
  local began = busted.monotime()
  for _ = 1, CLICKS do game.click(math.random(800), math.random(800)) end
  assert.is_true(hits > 0)
  print(("a click among %d figures: %.2f ms"):format(COUNT, (busted.monotime() - began) * 1000 / CLICKS))
end)
