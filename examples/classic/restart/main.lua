-- The red button stops and rewinds the scene; the green one plays it from the start.
g.InitCanvasStatic("Stop and restart", 800, 600)

---@param x number
---@param relleno string
---@return Figura
local function button(x, relleno)
  return g.AgregarFigura(g.Figura{
    tipo = "cuadrado",
    transform = g.Transform{ x = x, y = 20, anchura = 100, altura = 40, relleno = relleno },
  })
end

local stop, play = button(20, "crimson"), button(140, "seagreen")

g.AgregarFigura(g.Figura{
  tipo = "circulo",
  transform = g.Transform{
    x = 400, y = 50, radio = 25, relleno = "#e63",
    sonido = g.Sonido{ src = "../../../assets/music.ogg", activacion = "inicial" },
  },
  rigido = g.Rigido(),
})

function g.clickListener(figura)
  if figura == stop then
    g.DetenerAnimacion()
    g.Dibujar(true)
  elseif figura == play then
    g.DetenerAnimacion()
    g.Animar()
  end
end

g.Animar()
