-- A static polygon is ground. The box paces over it without hopping, and the balls roll.
g.InitCanvasStatic("Slopes", 800, 450)
g.fondo = "#1d2433"

local hills = {
  0, 120, 60, 300, 160, 300, 300, 210, 380, 210, 520, 380, 640, 320, 740, 320, 800, 120,
  800, 450, 0, 450,
}
g.AgregarFigura(g.Figura {
  tipo = "poligono",
  transform = g.Transform { puntos = hills, relleno = "seagreen" },
  rigido = g.Rigido { tipo = "estatico" },
})

local GROUND, WALKERS = 1, 2
local walker = g.AgregarFigura(g.Figura {
  tipo = "cuadrado",
  transform = g.Transform { x = 80, y = 260, anchura = 16, altura = 32, relleno = "tomato" },
  rigido = g.Rigido { capa = WALKERS, mascara = GROUND },
})

for i = 1, 6 do
  g.AgregarFigura(g.Figura {
    tipo = "circulo",
    transform = g.Transform { x = 370 + i * 26, y = 150 - i * 15, radio = 10, relleno = "gold" },
    rigido = g.Rigido { rebote = 0.3, friccion = 0.05, mascara = ~WALKERS },
  })
end

local speed = 160
function g.updateListener()
  if walker.rigido.tocandoDerecha then speed = -160 end
  if walker.rigido.tocandoIzquierda then speed = 160 end
  walker.rigido.vx = speed
end

g.Animar()
