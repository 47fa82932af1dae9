-- What falls from broken bricks, and what each does when the paddle catches it.
local ball = require "ball"
local bricks = require "bricks"
local court = require "court"
local effects = require "effects"
local paddle = require "paddle"
local score = require "score"

local prizes = {}

local CHANCE = 0.13 -- That a brick drops one.
local ODDS = { "wide", "wide", "wide", "multi", "multi", "multi", "laser", "laser", "fire", "fire", "life" }
local SIZE, FALL_SPEED = 40, 150
local WIDE_SECONDS, FIRE_SECONDS = 15, 6
local VOLLEYS, VOLLEY_SECONDS, LASER_SPEED = 12, 0.35, 800
local MAX_BALLS = 9

---@param laser Figura
---@param other Figura
local function on_laser_hit(laser, other)
  if not laser.enEscena then return end
  g.QuitarFigura(laser)
  effects.sparks(laser.transform.x, laser.transform.y, "#ff5d8f", 5)
  if g.TieneEtiqueta(other, "brick") then bricks.hit(other) end
end

---@param x number
---@param y number
local function add_laser(x, y)
  local layers = court.layers
  g.AgregarFigura(g.Figura{
    etiquetas = "laser",
    tipo = "cuadrado",
    transform = g.Transform{ x = x - 2, y = y - 18, anchura = 4, altura = 18, relleno = "white", borde = "#ff5d8f" },
    rigido = g.Rigido{ vy = -LASER_SPEED, capa = layers.laser, mascara = layers.wall | layers.brick },
    collisionListener = on_laser_hit,
  })
end

---What each prize does, by the name of its picture.
---@type table<string, fun(catcher: Figura)>
local powers = { life = score.add_life }

function powers.wide(catcher)
  if catcher.narrowing then catcher.narrowing:Cancelar() end
  paddle.set_wide(catcher, true)
  catcher.narrowing = g.Despues(WIDE_SECONDS, function() paddle.set_wide(catcher, false) end)
end

function powers.multi()
  for _, source in ipairs(g.Etiquetadas("ball")) do
    for side = -1, 1, 2 do
      if #g.Etiquetadas("ball") >= MAX_BALLS then return end
      ball.aim(ball.add(source.transform.x, source.transform.y, source.speed), side * 0.5)
    end
  end
end

function powers.fire()
  for _, figure in ipairs(g.Etiquetadas("ball")) do
    if figure.cooling then figure.cooling:Cancelar() end
    ball.set_burning(figure, true)
    figure.cooling = g.Despues(FIRE_SECONDS, function() ball.set_burning(figure, false) end)
  end
end

function powers.laser(catcher)
  local box = catcher.transform
  g.Rutina(function()
    for _ = 1, VOLLEYS do
      add_laser(box.x + 8, box.y)
      add_laser(box.x + box.anchura - 8, box.y)
      effects.sound("laser", box.x)
      g.Esperar(VOLLEY_SECONDS)
    end
  end)
end

---@param prize Figura
---@param catcher Figura
local function on_caught(prize, catcher)
  local x, y = prize:AMundo(SIZE / 2, SIZE / 2)
  g.QuitarFigura(prize)
  effects.ring(x, y, 60, "white")
  effects.popup(prize.power, x, y - 30, "#ffd98a")
  effects.sound("power", x)
  powers[prize.power](catcher)
end

---@param power string
---@param x number
---@param y number
function prizes.drop(power, x, y)
  g.AgregarFigura(g.Figura{
    etiquetas = "prize",
    tipo = "imagen",
    transform = g.Transform{
      x = x - SIZE / 2, y = y - SIZE / 2, anchura = SIZE, altura = SIZE, imagen = g.Imagen("art/" .. power .. ".png"),
    },
    rigido = g.Rigido{ sensor = true, vy = FALL_SPEED, capa = court.layers.prize, mascara = court.layers.paddle },
    collisionListener = on_caught,
    power = power,
  })
end

---@param x number
---@param y number
function prizes.maybe_drop(x, y)
  if math.random() < CHANCE then prizes.drop(ODDS[math.random(#ODDS)], x, y) end
end

return prizes
