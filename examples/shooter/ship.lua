-- The player's ship: flying, aiming, dashing and taking hits.
local fx = require "fx"
local score = require "score"
local shots = require "shots"
local space = require "space"

local ship = {}

local SPEED, GRIP = 290, 0.14 -- Pixels a second, and the share of the way to that which it gains in a step.
local DASH_SPEED, DASH_SECONDS, DASH_COOLDOWN = 900, 0.16, 1
local BOLT_SPEED, SHOTS_A_SECOND, RAPID_BONUS, SPREAD = 860, 6, 1.8, 0.11
local HULL = 5
local SAFE_SECONDS = 1.5 -- After a hit, in which no other counts.
local SHOCK_RANGE, SHOCK_SPEED = 150, 620 -- A hit throws enemies back, to give the ship room.
local COLOR = "#4dd8ff"

---@param figure Figura
local function hurt(figure)
  if figure.safe > 0 then return end
  figure.hull, figure.safe = figure.hull - 1, SAFE_SECONDS
  score.gems = 0
  fx.play("hurt", figure)
  fx.explode(figure, COLOR, figure.hull > 0 and 20 or 55)
  g.camara:Sacudir(16, 0.5)
  local place = figure.transform
  for _, enemy in ipairs(g.FigurasEnCirculo(place.x, place.y, SHOCK_RANGE, space.layers.enemy)) do
    space.thrust(enemy, space.bearing(figure, enemy), SHOCK_SPEED, 1)
  end
  if figure.hull == 0 then g.QuitarFigura(figure) end
end

---@return Figura
function ship.add()
  local layers = space.layers
  local figure = space.add_body(space.WIDTH / 2, space.HEIGHT / 2, {
    art = "ship", size = 62, radius = 12,
    rigido = { capa = layers.ship, mascara = layers.solid | layers.orb | layers.pickup },
  })
  figure.nombre, figure.hurt = "ship", hurt
  figure.transform.rotacion, figure.transform.plano = -math.pi / 2, 3
  figure.hull, figure.max_hull, figure.barrels, figure.rapid = HULL, HULL, 1, 0
  figure.safe, figure.reload, figure.since_dash = 0, 0, DASH_COOLDOWN
  figure.pointer_x = g.puntero.lienzoX
  figure.exhaust = g.Emisor{
    vida = 0.3, velocidad = 130, angulo = math.pi, dispersion = 0.4, tamano = 30, escalaFinal = 0,
  }
  g.AgregarFigura(g.Figura{
    tipo = "particulas",
    padre = figure,
    transform = g.Transform{
      x = -17, imagen = fx.GLOW, tinte = "#2f9bff", aditivo = true, plano = -1, emisor = figure.exhaust,
    },
  })
  return figure
end

---@param figure Figura
---@return number charge From 0 to 1, at which it can dash.
function ship.dash_charge(figure)
  return math.min(figure.since_dash / DASH_COOLDOWN, 1)
end

---@param action "fly"|"aim"
---@return number angle
---@return number amount From 0 to 1.
local function read_stick(action)
  local x, y = g.Eje(action .. " left", action .. " right"), g.Eje(action .. " up", action .. " down")
  return math.atan(y, x), math.min(math.sqrt(x * x + y * y), 1)
end

---@param figure Figura
local function fly(figure)
  local angle, amount = read_stick("fly")
  if g.RecienPulsado("dash") and ship.dash_charge(figure) == 1 then
    figure.since_dash, figure.safe = 0, math.max(figure.safe, 2 * DASH_SECONDS)
    space.thrust(figure, amount > 0 and angle or figure.transform.rotacion, DASH_SPEED, 1)
    fx.ring(figure.transform.x, figure.transform.y, COLOR, { from = 10, to = 46, seconds = 0.25 })
    fx.play("dash", figure)
  end
  local dashing = figure.since_dash < DASH_SECONDS
  if not dashing then space.thrust(figure, angle, SPEED * amount, GRIP) end
  figure.exhaust.tasa = dashing and 600 or 40 + 120 * amount
end

---The arrows or a stick aim and fire at once. The mouse aims from when it moves until they are used.
---@param figure Figura
---@return boolean firing
local function aim(figure)
  local place = figure.transform
  local angle, amount = read_stick("aim")
  if g.puntero.lienzoX ~= figure.pointer_x or g.Pulsado("mouse left") then
    figure.pointer_x, figure.follows_mouse = g.puntero.lienzoX, true
  end
  if amount > 0 then
    place.rotacion, figure.follows_mouse = angle, false
  elseif figure.follows_mouse then
    place.rotacion = math.atan(g.puntero.y - place.y, g.puntero.x - place.x)
  end
  return amount > 0 or g.Pulsado("fire")
end

---@param figure Figura
local function fire(figure)
  figure.reload = 1 / (SHOTS_A_SECOND + RAPID_BONUS * figure.rapid)
  shots.fan("bolt", figure, figure.transform.rotacion, { count = figure.barrels, step = SPREAD, speed = BOLT_SPEED })
  fx.play("shot", figure)
end

---@param figure Figura
---@param dt number
function ship.update(figure, dt)
  figure.safe, figure.reload, figure.since_dash = figure.safe - dt, figure.reload - dt, figure.since_dash + dt
  figure.picture.opacidad = figure.safe > 0 and figure.safe % 0.2 < 0.1 and 0.3 or 1
  fly(figure)
  if aim(figure) and figure.reload <= 0 then fire(figure) end
  -- Enemies do not block the ship, so that it can dash through them; touching one hurts for as long as it lasts.
  local place = figure.transform
  local rammed = g.FigurasEnCirculo(place.x, place.y, place.radio, space.layers.enemy)[1]
  if rammed and figure.safe <= 0 then
    rammed:hurt(space.bearing(figure, rammed))
    hurt(figure)
  end
end

return ship
