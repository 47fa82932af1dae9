-- Slow gravity, with wind while the feather is in the air.
g.InitCanvasStatic("Feather", 800, 600)
Environment.gravedad = 2.0

g.AgregarFigura(g.Figura{
  tipo = "cuadrado",
  transform = g.Transform{
    x = 390, y = 0, anchura = 20, altura = 20, relleno = "#f1c40f",
    sonido = g.Sonido{ src = "../../../assets/wind.ogg", activacion = "colisionInversa" },
  },
  rigido = g.Rigido(2.0),
})

g.Animar()
