-- A Rigido whose `valor` is 0 stays where it is, and others land on it.
g.InitCanvasStatic("Platform", 800, 600)

g.AgregarFigura(g.Figura{
  tipo = "cuadrado",
  transform = g.Transform{ x = 0, y = 500, anchura = 800, altura = 20, relleno = "#888888" },
  rigido = g.Rigido(0, false),
})

g.AgregarFigura(g.Figura{
  tipo = "circulo",
  transform = g.Transform{
    x = 400, y = 50, radio = 30, relleno = "#e74c3c",
    sonido = g.Sonido{ src = "../../../assets/bounce.wav", activacion = "colision" },
  },
  rigido = g.Rigido(),
})

g.Animar()
