-- Text: alignment, wrapping, outlines, marks and measuring. Resize the window, and it stays sharp.
g.InitCanvasStatic("Text", 800, 450)
g.fondo = "#fdf6e3"

local function add(tipo, transform)
  return g.AgregarFigura(g.Figura{ tipo = tipo, transform = g.Transform(transform) })
end

local title = add("texto", {
  x = 400, y = 40, texto = "¡Hola, mundo!", tamano = 64, alineacion = "centro",
  relleno = "gold", borde = "#23284a", grosor = 4,
})

local paragraph = "Text wraps at the width of its transform, and each card is cut to fit it. Ελληνικά, кириллица, ♥ ★ →"
for i, alignment in ipairs{ "izquierda", "centro", "derecha" } do
  local style = { x = i * 250 - 205, y = 190, anchura = 210, tamano = 18, alineacion = alignment, texto = paragraph }
  local _, height = g.MedirTexto(paragraph, style)
  add("cuadrado", { x = style.x - 12, y = 178, anchura = 234, altura = height + 24, relleno = "white", borde = "tan" })
  add("texto", style)
end

local story = add("texto", {
  x = 33, y = 360, tamano = 22, marcado = true, letras = 0,
  texto = "The sign said [color=crimson]مرحبا[/color] and [color=teal]שלום[/color]: [tamano=30]welcome![/tamano]",
}).transform

local clock = add("texto", { x = 780, y = 410, alineacion = "derecha", relleno = "gray" })

function g.updateListener()
  title.transform.rotacion = math.sin(g.tiempo * 2) / 25
  story.letras = g.tiempo * 12 % (g.ContarLetras(story.texto, story) + 24)
  clock.transform.texto = ("%.1f s"):format(g.tiempo)
end

g.Animar()
