local art = require "art"
local horde = require "horde"
local layers = require "layers"
local run = require "run"

local TURN = 3.2 -- Radians a second.

---@param rank integer
---@param x number
---@param y number
local function circle(rank, x, y)
  local wisps, radius = g.Etiquetadas("wisp"), 46 * run.reach
  for index = #wisps + 1, rank + 1 do
    local wisp = art.add("wisp", x, y, {
      tipo = "cinematico", sensor = true, capa = layers.SHOT, mascara = layers.ENEMY,
    })
    wisp.etiquetas, wisp.transform.plano, wisps[index] = "wisp", 3, wisp
    function wisp.collisionListener(_, enemy) horde.strike({ enemy }, 9 + 4 * run.ranks.wisp) end
  end
  for index, wisp in ipairs(wisps) do
    local angle = g.tiempo * TURN + 2 * math.pi * index / #wisps
    wisp:Centrar(x + radius * math.cos(angle), y + radius * math.sin(angle))
  end
end

---@type Upgrade
return {
  title = "Wisps", first = "Circle you, and burn what they touch", next = "One more, and all are fiercer", ranks = 6,
  interval = 0, fire = circle,
}
