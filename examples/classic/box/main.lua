-- A rectangle with an outline falls to the floor.
g.InitCanvasStatic("Box", 800, 600)

g.AgregarFigura(g.Figura{
  tipo = "cuadrado",
  transform = g.Transform{ x = 200, y = 50, anchura = 80, altura = 80, relleno = "#3498db", borde = "black" },
  rigido = g.Rigido(9.8),
})

g.Animar()
