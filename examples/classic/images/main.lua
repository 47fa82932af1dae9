-- A still image lands on an animated sprite's back.
g.InitCanvasStatic("Images", 800, 600)

g.AgregarFigura(g.Figura{
  tipo = "imagen",
  transform = g.Transform{
    x = 100, y = 100, anchura = 64, altura = 64,
    imagen = g.Imagen("../../../assets/player.png"),
  },
  rigido = g.Rigido(9.8),
})

-- In a table, `velocidad` is seconds per frame. The figure takes the frame's size.
local run = g.Sprite{ anchura = 64, altura = 64, cols = 8, row = 0, velocidad = 0.1 }

g.AgregarFigura(g.Figura{
  tipo = "imagen",
  transform = g.Transform{ x = 100, y = 200, imagen = g.Imagen("../../../assets/spritesheet.png", run) },
  rigido = g.Rigido(9.8),
})

g.Animar()
