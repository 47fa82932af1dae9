local art = require "art"
local effects = require "effects"
local horde = require "horde"
local layers = require "layers"
local run = require "run"

local FLIGHT, BURNS, BURN_GAP = 0.4, 6, 0.4

---Call it from a routine: it waits.
---@param x number
---@param y number
---@param rank integer
local function burn(x, y, rank)
  local radius, seconds = (20 + 2 * rank) * run.reach, BURNS * BURN_GAP
  effects.fade(g.AgregarFigura(g.Figura{
    tipo = "circulo", transform = { x = x, y = y, radio = radius, relleno = "#f06020b0", plano = -2 },
  }), seconds)
  local side, flames = 1.4 * radius, {
    tasa = 2 * radius, forma = "cuadrado", vida = 0.5, velocidad = 30, dispersion = 0.6, tamano = 5, escalaFinal = 0.2,
    colorFinal = art.RED, opacidadFinal = 1,
  }
  g.AgregarFigura(g.Figura{
    tipo = "particulas",
    transform = {
      x = x - side / 2, y = y - side / 2, anchura = side, altura = side, relleno = art.GOLD, plano = 1,
      emisor = flames, duracion = seconds,
    },
  })
  effects.sound("flask")
  for _ = 1, BURNS do
    horde.strike_circle(x, y, radius, 5 + 2 * rank)
    g.Esperar(BURN_GAP)
  end
end

---@type Upgrade
return {
  title = "Lamp oil", first = "Leaves a pool of fire", next = "Wider, hotter, and soon more flasks", ranks = 6,
  interval = 2.6,
  fire = function(rank, x, y)
    for _ = 0, rank // 2 do
      local target = g.MasCercana(x + math.random(-70, 70), y + math.random(-70, 70), 130, layers.ENEMY)
      if target then
        local target_x, target_y = target:Centro()
        local look = art.add("flask", x, y).transform
        look.plano, look.duracion = 3, FLIGHT
        g.Rutina(function()
          g.Esperar(g.Interpolar(look, FLIGHT, { x = target_x - 6, y = target_y - 6, rotacion = 8 }))
          burn(target_x, target_y, rank)
        end)
      end
    end
  end,
}
