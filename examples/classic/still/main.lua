-- Drawn once, with no physics: the ball stays in the air.
g.InitCanvasStatic("Still", 800, 600)

g.AgregarFigura(g.Figura{
  tipo = "circulo",
  transform = g.Transform{ x = 400, y = 300, radio = 60, relleno = "rebeccapurple" },
  rigido = g.Rigido(),
})

g.Dibujar(true)
