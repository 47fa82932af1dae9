-- One atlas gives two animations, a nine-slice panel, a repeated wall and the tiles of a grid. Space jumps.
g.InitCanvasStatic("Atlas", 200, 112)
g.pixelado, g.fondo = true, "#9fd3e6"

local atlas = g.Atlas("../../assets/slime.json")

local function add(transform)
  return g.AgregarFigura(g.Figura{ tipo = "imagen", transform = transform })
end

local wall = atlas:Imagen("bricks")
wall.repetir = true
add{ x = 130, y = 44, anchura = 60, altura = 52, imagen = wall, tinte = { 0.7, 0.7, 0.8 } }
add{ x = 10, y = 10, anchura = 104, altura = 30, imagen = atlas:Imagen("panel") }
g.AgregarFigura(g.Figura{ tipo = "texto", transform = {
  x = 10, y = 18, anchura = 104, alineacion = "centro", tamano = 11, texto = "Space jumps", relleno = "#202840",
} })

local ground = g.Celdas{ imagen = atlas:Imagen("bricks"), anchura = 8, altura = 8, solidas = { 1, 2 } }
for column = 0, 24 do
  for row = column > 19 and 11 or 12, 13 do ground:Escribir(column, row, column % 2 + 1) end
end
g.AgregarFigura(g.Figura{ tipo = "mapa", transform = { celdas = ground }, rigido = { tipo = "estatico" } })

local slime = add{ x = 50, y = 72, imagen = atlas:Imagen("idle") }
add{ x = 96, y = 72, imagen = atlas:Imagen("slime 5"), voltearX = true }

function g.keyListener(tecla, pulsada)
  if tecla == "space" and pulsada then slime.transform.imagen.animacion = "jump" end
end

function slime.spriteListener()
  slime.transform.imagen.animacion = "idle"
end

g.Animar()
