-- The sky, the hills and the ground.
local art = require "art"

local scenery = { GROUND = 660 }

---@param base number
---@param height number
---@param phase number
---@param color string
local function add_hills(base, height, phase, color)
  local points = { g.anchura, g.altura, 0, g.altura }
  for x = 0, g.anchura, 20 do
    table.insert(points, x)
    table.insert(points, base - height * (math.sin(x / 210 + phase) + 0.4 * math.sin(x / 83 + 3 * phase)))
  end
  g.AgregarFigura(g.Figura{ tipo = "poligono", transform = { puntos = points, relleno = color, plano = -8 } })
end

local function add_sky()
  local sky = g.Lienzo(1, 64)
  for y = 0, 63 do sky:PonerPixel(0, y, 0.42 + y / 110, 0.72 + y / 330, 0.92 - y / 420) end
  g.AgregarFigura(g.Figura{
    tipo = "imagen",
    transform = { anchura = g.anchura, altura = g.altura, imagen = sky, plano = -10, paralajeX = 0, paralajeY = 0 },
  })
  g.AgregarFigura(g.Figura{
    tipo = "grupo", transform = { plano = -9 },
    drawListener = function(_, brush)
      brush.relleno = "#fff6d0"
      brush:Circulo(330, 150, 46)
      brush.relleno = "#f2f9ff"
      for cloud = 1, 4 do
        local x, y = (cloud * 410 + g.tiempo * (4 + cloud)) % (g.anchura + 200) - 100, 70 + cloud * 137 % 190
        brush:Circulo(x - 34, y + 6, 20)
        brush:Circulo(x, y - 6, 32)
        brush:Circulo(x + 36, y + 4, 22)
        brush:Rectangulo(x - 34, y + 6, 70, 20)
      end
    end,
  })
end

---Adds static ground, with grass on it.
---@param x number
---@param y number
---@param width number
---@param height number
---@return Figura
function scenery.earth(x, y, width, height)
  local earth = g.AgregarFigura(g.Figura{
    tipo = "cuadrado",
    transform = { x = x, y = y, anchura = width, altura = height, relleno = "#8a5a34", borde = art.INK, grosor = 2 },
    rigido = { tipo = "estatico", friccion = 0.8 },
  })
  g.AgregarFigura(g.Figura{
    tipo = "cuadrado", padre = earth, transform = { anchura = width, altura = 10, relleno = "#6cb33f" },
  })
  return earth
end

function scenery.add()
  add_sky()
  add_hills(500, 50, 1, "#a9cdb4")
  add_hills(585, 32, 4, "#8dbd8a")
  scenery.earth(-200, scenery.GROUND, g.anchura + 400, 100)
end

return scenery
