-- A dark room with two lamps, and a torch that follows the pointer. Space turns the shadows off and on.
g.InitCanvasStatic("Lights", 640, 360)
g.fondo = "#b9ad98"
g.ambiente = "#242842"

local function add(tipo, transform, rigido)
  return g.AgregarFigura(g.Figura{ tipo = tipo, transform = g.Transform(transform), rigido = rigido })
end

local function solid(tipo, transform)
  transform.relleno = "white"
  add(tipo, transform, g.Rigido{ tipo = "estatico" })
end

for row = 0, 8 do
  for column = row % 2, 15, 2 do
    add("cuadrado", { x = column * 40, y = row * 40, anchura = 40, altura = 40, relleno = "#cdc2ad" })
  end
end
solid("cuadrado", { x = 180, y = 0, anchura = 16, altura = 140 })
solid("cuadrado", { x = 180, y = 210, anchura = 16, altura = 150 })
solid("cuadrado", { x = 400, y = 240, anchura = 44, altura = 44, rotacion = 0.5 })
solid("poligono", { x = 260, y = 250, puntos = { 0, 0, 40, 16, 8, 44 } })
for i = 0, 2 do solid("circulo", { x = 320 + i * 70, y = 90 + i * 20, radio = 14 }) end

local lights = {
  add("luz", { x = 340, y = 185, radio = 300, relleno = "#ffd9a0", sombras = true }).transform,
  add("luz", { x = 70, y = 120, radio = 260, relleno = "#3f8cff", sombras = true }).transform,
  add("luz", { x = 590, y = 310, radio = 170, relleno = "#ff4a3a", sombras = true }).transform,
}
add("texto", { x = 12, y = 330, texto = "The HUD is not lit", relleno = "white", hud = true })

function g.updateListener()
  if g.puntero.x > 0 then lights[1].x, lights[1].y = g.puntero.x, g.puntero.y end
  lights[3].opacidad = 0.85 + 0.15 * math.sin(g.tiempo * 9)
end

function g.keyListener(tecla, pulsada)
  if tecla ~= "space" or not pulsada then return end
  for _, light in ipairs(lights) do light.sombras = not light.sombras end
end

g.Animar()
