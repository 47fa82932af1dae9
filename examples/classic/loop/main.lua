-- The canvas follows the window. The dark strip has no Rigido, so the ball falls past it to the canvas bottom.
g.InitCanvas("The loop")

g.AgregarFigura(g.Figura{
  tipo = "cuadrado",
  transform = g.Transform{ x = 0, y = 550, anchura = 800, altura = 50, relleno = "#333" },
})

g.AgregarFigura(g.Figura{
  tipo = "circulo",
  transform = g.Transform{ x = 400, y = 50, radio = 25, relleno = "#e63" },
  rigido = g.Rigido(),
})

g.Animar()
