-- The candle: how it walks, and how it is hurt.
local art = require "art"
local effects = require "effects"
local layers = require "layers"
local run = require "run"
local yard = require "yard"

local hero = {}

local SPEED = 80
local TOUCH = 7 -- Enemies this near to the middle of its wax bite.
local WAX = 3 -- How far that is below the middle of its picture.
local BITERS = 3 -- At most, at once.
local GRACE = 0.4 -- Seconds after a wound in which it takes no other.

function hero.add()
  local figure = art.add("hero still", 0, 0, {
    masa = 200, margen = 2, margenArriba = 8, capa = layers.HERO, mascara = layers.ENEMY | layers.GRAVE | layers.CURSE,
  })
  figure.transform.plano = 2 -- It is never lost in the crowd.
  figure.heading, figure.safe_until = 0, 0
  g.AgregarFigura(g.Figura{
    tipo = "luz", padre = figure, transform = { x = 7, y = 6, radio = 230, relleno = "#a07828" },
  })
  run.hero = figure
  g.ambiente = yard.NIGHT
  g.camara.seguir, g.camara.zoom = figure, 3
end

---@param damage number
function hero.hurt(damage)
  local figure = run.hero
  if run.outcome or g.tiempo < figure.safe_until then return end
  figure.safe_until, run.health = g.tiempo + GRACE, math.max(run.health - damage, 0)
  if run.health == 0 then run.outcome = "lost" end
  figure.transform.destello = art.RED
  g.Despues(0.15, function() figure.transform.destello = nil end)
  effects.number(damage, figure, art.RED)
  effects.sound("hurt")
  g.camara:Sacudir(4, 0.2)
  for _, gamepad in ipairs(g.mandos) do g.Vibrar(gamepad, 0.5, 0.15) end
end

---@param dx number With `dy`, no longer than 1.
---@param dy number
function hero.walk(dx, dy)
  local figure, is_moving = run.hero, dx * dx + dy * dy > 0.01
  local look, body = figure.transform, figure.rigido --[[@as Rigido]]
  figure:Centrar(yard.clamp(figure:Centro()))
  body.vx, body.vy = dx * SPEED * run.pace, dy * SPEED * run.pace
  look.imagen = art.picture(is_moving and "hero" or "hero still")
  if is_moving then figure.heading = math.atan(dy, dx) end
end

function hero.take_bites()
  local x, y = run.hero:Centro()
  local biters, damage = g.FigurasEnCirculo(x, y + WAX, TOUCH, layers.ENEMY), 0
  for index = 1, math.min(#biters, BITERS) do damage = damage + biters[index].kind.bite end
  if damage > 0 then hero.hurt(damage) end
end

return hero
