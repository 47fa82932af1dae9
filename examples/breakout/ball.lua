-- Balls. The engine bounces them; this file only aims them off the paddle and keeps them lively.
local bricks = require "bricks"
local court = require "court"
local effects = require "effects"
local paddle = require "paddle"
local score = require "score"

local ball = {}

local RADIUS = 7
local MAX_ANGLE = math.rad(62) -- From straight up, off the paddle's very end.
local MIN_CLIMB = 0.25 -- The least share of its speed that is vertical, so that it never just goes to and fro.
local WOBBLE = 0.04 -- Radians by which steel turns it at random, so that it is never trapped in a loop.
local SPEED_UP, MAX_SPEED = 6, 620 -- Pixels a second: gained at each touch of the paddle, and the limit.
local TRAIL, FIRE_TRAIL = "#2f8cff", "#ff6a1d"

---@param figure Figura
---@param angle number Radians clockwise from straight up.
function ball.aim(figure, angle)
  local climb = math.cos(angle)
  if math.abs(climb) < MIN_CLIMB then climb = climb < 0 and -MIN_CLIMB or MIN_CLIMB end
  local across = math.sqrt(1 - climb ^ 2) * (math.sin(angle) < 0 and -1 or 1)
  figure.rigido.vx, figure.rigido.vy = figure.speed * across, -figure.speed * climb
end

---@param figure Figura
---@param other Figura
local function on_hit(figure, other)
  local x, y = figure.transform.x, figure.transform.y
  local angle = math.atan(figure.rigido.vx, -figure.rigido.vy)
  if other.nombre == "paddle" then
    angle = MAX_ANGLE * (x - paddle.centre(other)) / (other.transform.anchura / 2 + RADIUS)
    figure.speed = math.min(figure.speed + SPEED_UP, MAX_SPEED)
    score.streak = 0
    paddle.flinch(other, x)
  elseif g.TieneEtiqueta(other, "brick") then
    if figure.burning then bricks.blast(x, y, 0.5) else bricks.hit(other) end
  elseif g.TieneEtiqueta(other, "steel") then
    angle = angle + WOBBLE * (2 * math.random() - 1)
    effects.sparks(x, y, "white", 6)
    effects.sound("clank", x)
  else
    effects.sparks(x, y, "#7a6bff", 6)
    effects.sound("wall", x)
  end
  ball.aim(figure, angle)
end

---A burning ball explodes on every brick.
---@param figure Figura
---@param burning boolean
function ball.set_burning(figure, burning)
  figure.burning = burning
  figure.trail.tinte = burning and FIRE_TRAIL or TRAIL
  figure.trail.emisor.tamano = burning and 64 or 40
end

---Adds a ball at rest.
---@param x number
---@param y number
---@param speed number What it will leave at.
---@return Figura
function ball.add(x, y, speed)
  local layers = court.layers
  local figure = g.AgregarFigura(g.Figura{
    etiquetas = "ball",
    tipo = "circulo",
    transform = g.Transform{ x = x, y = y, radio = RADIUS, relleno = "white", plano = 3 },
    rigido = g.Rigido{ rebote = 1, capa = layers.ball, mascara = layers.wall | layers.brick | layers.paddle },
    collisionListener = on_hit,
    speed = speed,
    trail = g.Transform{
      imagen = effects.GLOW, tinte = TRAIL, aditivo = true, opacidad = 0.45, plano = -1,
      emisor = g.Emisor{ tasa = 160, vida = 0.35, velocidad = 12, tamano = 40, escalaFinal = 0.2 },
    },
  })
  g.AgregarFigura(g.Figura{ tipo = "particulas", padre = figure, transform = figure.trail })
  return figure
end

---Carries a ball that has not been served yet.
---@param figure Figura
---@param carrier Figura
function ball.rest_on(figure, carrier)
  figure.transform.x, figure.transform.y = paddle.centre(carrier), carrier.transform.y - RADIUS - 2
end

return ball
