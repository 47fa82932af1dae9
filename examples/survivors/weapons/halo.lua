local effects = require "effects"
local horde = require "horde"
local run = require "run"

---@type Upgrade
return {
  title = "Halo", first = "Scorches all who come close", next = "Wider and hotter", ranks = 6,
  interval = 0.7,
  fire = function(rank, x, y)
    local radius = (28 + 6 * rank) * run.reach
    horde.strike_circle(x, y, radius, 4 + 2 * rank)
    local ring = g.AgregarFigura(g.Figura{
      tipo = "circulo", padre = run.hero,
      transform = { x = 7, y = 13, radio = radius * 0.6, relleno = "#ffe06630", borde = "#ffe066", plano = -1 },
    })
    g.Interpolar(ring.transform, 0.15, { radio = radius }, "outQuad")
    effects.fade(ring, 0.45)
  end,
}
