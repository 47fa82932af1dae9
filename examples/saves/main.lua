-- A picture that is still there next time. Click the squares, close the window, and run it again.
g.InitCanvasStatic("Saves", 480, 540)
g.fondo = "#1d2238"

local SIDE, DARK, LIT = 8, "#2c3354", "#ffd166"

-- A missing save is nil, and a damaged one is an error. Either way, start afresh.
local readable, saved = pcall(g.Cargar, "picture")
local picture = readable and saved or { visits = 0, lit = {} }
picture.visits = picture.visits + 1
g.Guardar("picture", picture)

g.AgregarFigura(g.Figura{
  tipo = "texto",
  transform = g.Transform{ x = 20, y = 22, tamano = 22, relleno = "white", texto = "Visit " .. picture.visits },
})

for cell = 0, SIDE * SIDE - 1 do
  g.AgregarFigura(g.Figura{
    tipo = "cuadrado",
    transform = g.Transform{
      x = 18 + cell % SIDE * 56, y = 74 + cell // SIDE * 56, anchura = 52, altura = 52,
      relleno = picture.lit[cell] and LIT or DARK,
    },
    cell = cell,
  })
end

function g.clickListener(figura)
  local cell = figura.cell
  if not cell then return end
  picture.lit[cell] = not picture.lit[cell]
  figura.transform.relleno = picture.lit[cell] and LIT or DARK
  g.Guardar("picture", picture)
end
