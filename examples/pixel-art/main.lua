-- Crisp scaling on a small canvas. Space switches between hard and smooth pixels; F fills the screen.
g.InitCanvasStatic("Pixel art", 240, 135)
g.fondo = "#dfeefb"
g.pixelado = true

for row = 0, 3 do
  g.AgregarFigura(g.Figura{
    tipo = "imagen",
    transform = g.Transform{
      x = 15 + row * 54, y = 44,
      imagen = g.Imagen("../../assets/walk.png", g.Sprite{ anchura = 48, altura = 48, row = row, cols = 6 }),
    },
  })
end

function g.keyListener(tecla, pulsada)
  if pulsada and tecla == "space" then g.pixelado = not g.pixelado end
  if pulsada and tecla == "f" then g.pantallaCompleta = not g.pantallaCompleta end
end

g.Animar()
