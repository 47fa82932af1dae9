-- Contact listeners. Pegs flash when hit, and the sensor counts the balls that are in it.
g.InitCanvasStatic("Contacts", 480, 560)
g.fondo, g.suelo = "#1d2433", false

---@param kind string
---@param fields TransformInit
---@param body? RigidoInit
---@return Figura
local function add(kind, fields, body)
  return g.AgregarFigura(g.Figura { tipo = kind, transform = g.Transform(fields), rigido = body and g.Rigido(body) })
end

for i = 0, 53 do
  local x, y = 30 + i % 9 * 50 + i // 9 % 2 * 25, 90 + i // 9 * 55
  add("circulo", { x = x, y = y, radio = 7, relleno = "#55627f" }, { tipo = "estatico" }).peg = true
end

function g.collisionListener(_, other)
  if not other or not other.peg then return end
  other.transform.relleno = "white"
  g.Interpolar(other.transform, 0.5, { relleno = "#55627f" })
end

local pool = add("cuadrado", { x = -2000, y = 420, anchura = 4480, altura = 160, relleno = "#3a7bd566" },
  { tipo = "estatico", sensor = true })
local label = add("texto", { x = 16, y = 432, texto = 0, tamano = 24, relleno = "white" })
local swimmers = 0

function pool.collisionListener(_, ball)
  swimmers = swimmers + 1
  label.transform.texto = swimmers
  if ball then ball.rigido.velocidadMaxima = 90 end
end

function pool.collisionEndListener(_, ball)
  swimmers = swimmers - 1
  label.transform.texto = swimmers
  if ball then g.QuitarFigura(ball) end
end

g.Cada(0.2, function()
  add("circulo", { x = 140 + 200 * math.random(), y = -10, radio = 8, relleno = "gold" }, { rebote = 0.5 })
end)

g.Animar()
