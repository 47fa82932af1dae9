local effects = require "effects"
local horde = require "horde"
local layers = require "layers"
local run = require "run"

---@param x number
---@param y number
local function draw_bolt(x, y)
  local points = { 0, 0 }
  for height = 20, 160, 20 do table.move({ math.random(-9, 9), -height }, 1, 2, #points + 1, points) end
  effects.fade(g.AgregarFigura(g.Figura{
    tipo = "linea", transform = { x = x, y = y, puntos = points, relleno = "#c8f8ff", grosor = 3, plano = 4 },
  }), 0.25)
  effects.burst(x, y, "#60c8ff", 20 * run.reach)
end

---@type Upgrade
return {
  title = "Lightning", first = "Blasts enemies here and there", next = "One more bolt, and all are stronger", ranks = 6,
  interval = 1.7,
  fire = function(rank, x, y)
    for _ = 0, rank do
      local target = g.MasCercana(x + math.random(-90, 90), y + math.random(-70, 70), 90, layers.ENEMY)
      if target then
        local target_x, target_y = target:Centro()
        horde.strike_circle(target_x, target_y, 20 * run.reach, 18 + 7 * rank)
        draw_bolt(target_x, target_y)
        effects.sound("lightning")
      end
    end
  end,
}
