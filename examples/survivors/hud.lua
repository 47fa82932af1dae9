-- The bars, the clock, the counts and the icons of the upgrades.
local art = require "art"
local controls = require "controls"
local run = require "run"

local hud = {}

---@param brush Pincel
---@param x number
---@param y number
---@param width number
---@param height number
---@param share number
---@param color string
local function bar(brush, x, y, width, height, share, color)
  brush.relleno = art.INK
  brush:Rectangulo(x - 3, y - 3, width + 6, height + 6)
  brush.relleno = color
  brush:Rectangulo(x, y, width * math.max(share, 0), height)
end

---@param brush Pincel
local function draw_bars(brush)
  bar(brush, 3, 3, g.anchura - 6, 14, run.experience / run.cost(), "#60c8ff")
  local x, y = g.camara:ALienzo(run.hero:Centro())
  bar(brush, x - 20, y + 10 * g.camara.zoom + 3, 40, 4, run.health / run.max_health, art.RED)
  if run.boss then bar(brush, 340, g.altura - 34, 600, 14, run.boss.health / run.boss.kind.health, "#b070e0") end
end

---@param brush Pincel
local function draw_labels(brush)
  brush.fuente, brush.relleno, brush.borde, brush.grosor = art.FONT, art.CREAM, art.INK, 3
  brush.tamano = 30
  brush:Texto("Level " .. run.level, 16, 28)
  brush.tamano, brush.alineacion = 20, "derecha"
  brush:Texto(("%d slain\n%d risen"):format(run.kills, run.enemies), g.anchura - 84, 32)
  brush.alineacion = "centro"
  if run.boss then brush:Texto(run.boss.kind.title, g.anchura / 2, g.altura - 64) end
  brush.tamano = 50
  brush:Texto(art.clock(run.seconds), g.anchura / 2, 24)
end

---@param brush Pincel With the font of the labels.
local function draw_ranks(brush)
  local x = 34
  brush.tamano = 20
  for name, rank in pairs(run.ranks) do
    local icon = art.picture(name)
    brush:Imagen(icon, x - icon.anchura // 2, 88 - icon.altura // 2, 0, 2)
    brush:Texto(rank, x, 104)
    x = x + 40
  end
end

function hud.add()
  g.AgregarFigura(g.Figura{
    tipo = "grupo", transform = { hud = true },
    drawListener = function(_, brush)
      draw_bars(brush)
      controls.draw_stick(brush)
      draw_labels(brush)
      draw_ranks(brush)
    end,
  })
end

return hud
