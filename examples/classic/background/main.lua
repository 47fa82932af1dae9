-- A figure without a Rigido is only drawn. Added first, it is behind the rest.
g.AgregarFigura(g.Figura{
  nombre = "Background",
  tipo = "cuadrado",
  transform = g.Transform{ x = 0, y = 0, anchura = 800, altura = 800, relleno = "#ecf0f1" },
})

g.AgregarFigura(g.Figura{
  tipo = "circulo",
  transform = g.Transform{ x = 400, y = 100, radio = 30, relleno = "#e74c3c" },
  rigido = g.Rigido(),
})

g.Animar()
