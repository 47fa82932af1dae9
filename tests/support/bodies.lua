-- Short ways to build physics scenes. A table of fields makes an arcade body; a Rigido is used as it is.
local bodies = {}

local function add(tipo, transform, rigido)
  if type(rigido) ~= "userdata" then rigido = g.Rigido(rigido or {}) end
  return g.AgregarFigura(g.Figura { tipo = tipo, transform = g.Transform(transform), rigido = rigido })
end

function bodies.box(x, y, width, height, rigido)
  return add("cuadrado", { x = x, y = y, anchura = width, altura = height }, rigido)
end

function bodies.ball(x, y, radius, rigido) return add("circulo", { x = x, y = y, radio = radius }, rigido) end

function bodies.wall(x, y, width, height) return bodies.box(x, y, width, height, { tipo = "estatico" }) end

function bodies.terrain(points) return add("poligono", { puntos = points }, { tipo = "estatico" }) end

-- A tumbling box, given by its centre. It has some friction unless the fields say otherwise.
function bodies.crate(x, y, width, height, fields)
  fields = fields or {}
  fields.gira, fields.friccion = true, fields.friccion or 0.6
  return bodies.box(x - width / 2, y - height / 2, width, height, fields)
end

function bodies.polygon(x, y, points, rigido) return add("poligono", { x = x, y = y, puntos = points }, rigido) end

-- The centre of a box or a circle.
function bodies.centre(figure)
  local t = figure.transform
  if figure.tipo == "circulo" then return t.x, t.y end
  return t.x + t.anchura / 2, t.y + t.altura / 2
end

-- The bounds of a collider: left, top, right and bottom.
function bodies.bounds(figure)
  local x, y, width, height = figure:colisionador()
  return x, y, x + width, y + height
end

-- Four walls of the given thickness around a square whose corner is the origin.
function bodies.room(size, thickness)
  g.suelo = false
  return {
    bodies.wall(-thickness, -thickness, thickness, size + 2 * thickness),
    bodies.wall(size, -thickness, thickness, size + 2 * thickness),
    bodies.wall(0, -thickness, size, thickness),
    bodies.wall(0, size, size, thickness),
  }
end

function bodies.speed(figure) return math.sqrt(figure.rigido.vx ^ 2 + figure.rigido.vy ^ 2) end

-- Runs `count` steps, and calls `check` after each.
function bodies.each_step(count, check)
  for step = 1, count do
    g.Avanzar()
    check(step)
  end
end

-- How deep two boxes or circles overlap; negative if they are apart.
function bodies.depth(a, b)
  local function core(figure)
    local t = figure.transform
    if figure.tipo == "circulo" then return t.x, t.y, t.x, t.y, t.radio end
    return t.x, t.y, t.x + t.anchura, t.y + t.altura, 0
  end
  local al, at, ar, ab, a_radius = core(a)
  local bl, bt, br, bb, b_radius = core(b)
  local dx, dy = math.max(al - br, bl - ar), math.max(at - bb, bt - ab)
  local distance = dx > 0 and dy > 0 and math.sqrt(dx * dx + dy * dy) or math.max(dx, dy)
  return a_radius + b_radius - distance
end

-- Collects g's contact events as { "+" or "-", a, b, nx, ny, step = }.
function bodies.log_contacts()
  local log = {}
  function g.collisionListener(...) log[#log + 1] = { step = g.contador, "+", ... } end
  function g.collisionEndListener(...) log[#log + 1] = { step = g.contador, "-", ... } end
  return log
end

function bodies.signs(log)
  local signs = {}
  for index, event in ipairs(log) do signs[index] = event[1] end
  return table.concat(signs)
end

-- Quicker than luassert's, for checks that run thousands of times.
function bodies.near(expected, actual, tolerance)
  if math.abs(actual - expected) <= (tolerance or 1e-6) then return end
  error(("expected %.17g, got %.17g at step %d"):format(expected, actual, g.contador), 2)
end

function bodies.check(condition, message)
  if not condition then error(("%s at step %d"):format(message, g.contador), 2) end
end

return bodies
