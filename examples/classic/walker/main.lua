-- A six-frame walk that loops once a second. Space swaps in the sheet's next row.
g.InitCanvasStatic("Walker", 800, 600)

local rows, row = {}, 1
for index = 1, 4 do rows[index] = g.Sprite(index - 1, 6, 48, 48, 1.0) end

local walker = g.AgregarFigura(g.Figura{
  tipo = "imagen",
  transform = g.Transform{
    x = 120, y = 300, anchura = 48, altura = 48,
    imagen = g.Imagen("../../../assets/walk.png", rows[row]),
  },
  rigido = g.Rigido(),
})

function g.keyListener(tecla, pulsada)
  if tecla ~= "space" or not pulsada then return end
  row = row % #rows + 1
  walker.transform.imagen.sprite = rows[row]
end

g.Animar()
