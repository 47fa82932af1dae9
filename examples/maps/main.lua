-- A Tiled map with slopes, one-way planks and coins. Arrows walk and space jumps.
-- Open the map in Tiled and save it: the running game follows.
g.InitCanvasStatic("Tiled maps", 960, 576)
local map = g.CargarMapa("../../assets/level.tmx")
g.fondo, g.suelo, g.pixelado = map.fondo, false, true

local start = map.capas.places.objetos[1]
local player = g.AgregarFigura(g.Figura {
  tipo = "cuadrado",
  transform = g.Transform { x = start.x, y = start.y, anchura = 10, altura = 14, relleno = "crimson" },
  rigido = g.Rigido {},
})
g.camara.zoom, g.camara.seguir, g.camara.limites = 3, player, map.limites

function g.updateListener()
  local place, body = player.transform, player.rigido
  body.vx = g.Eje("left", "right") * start.propiedades.speed
  if body.colision and g.RecienPulsado("space") then body.vy = -330 end
  place.x = math.max(0, math.min(place.x, map.limites.anchura - place.anchura))

  local coins = map.capas.coins.transform.celdas
  local column, row = coins:Celda(place.x + 5, place.y + 7)
  local tile = map.teselas[coins:Leer(column, row)]
  if tile and tile.clase == "coin" then coins:Escribir(column, row, 0) end
end

g.Animar()
