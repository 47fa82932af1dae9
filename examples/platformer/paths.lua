-- Moves figures to and fro along the lines that are drawn for them in Tiled.
local STEER_SECONDS = 0.1 -- The physics moves them in between, so this is all the script that they cost.
local WAKE_DISTANCE = 260 -- Walkers wait beyond this, and a body at rest costs almost nothing.

---@class Traveller: Figura
---@field path { x: number, y: number, dx: number, dy: number, seconds: number, speed: number }

local paths = {}

---Gives a kinematic body the velocity that puts it where it should be at the next steering.
---@param figure Traveller
---@param time number
local function glide(figure, time)
  local path, place = figure.path, figure.transform
  local progress = (1 - math.cos(2 * math.pi * (time + STEER_SECONDS) / path.seconds)) / 2
  figure.rigido.vx = (path.x + path.dx * progress - place.x) / STEER_SECONDS
  figure.rigido.vy = (path.y + path.dy * progress - place.y) / STEER_SECONDS
end

---Turns a dynamic body round at the ends of its line, and at walls.
---@param figure Traveller
local function walk(figure)
  local path, place, body = figure.path, figure.transform, figure.rigido
  if place.x <= path.x + math.min(path.dx, 0) or body.tocandoIzquierda then place.voltearX = false end
  if place.x >= path.x + math.max(path.dx, 0) or body.tocandoDerecha then place.voltearX = true end
  local awake = math.abs(place.x - (g.camara.x + g.anchura / 2)) < WAKE_DISTANCE
  body.vx = not awake and 0 or place.voltearX and -path.speed or path.speed
end

---@param figure Figura
---@param object table A line in the map. Its property `seconds` is how long a glide there and back takes.
---@param speed? number For a figure that walks. Others glide.
function paths.follow(figure, object, speed)
  local line = object.puntos or { 0, 0 }
  figure.path = {
    x = figure.transform.x, y = figure.transform.y, dx = line[#line - 1], dy = line[#line],
    seconds = object.propiedades.seconds or 4, speed = speed,
  }
  g.Etiquetar(figure, speed and "walker" or "glider")
end

function paths.start()
  local time = 0
  g.Cada(STEER_SECONDS, function()
    for _, figure in ipairs(g.Etiquetadas("glider")) do glide(figure --[[@as Traveller]], time) end
    for _, figure in ipairs(g.Etiquetadas("walker")) do walk(figure --[[@as Traveller]]) end
    time = time + STEER_SECONDS
  end)
end

return paths
