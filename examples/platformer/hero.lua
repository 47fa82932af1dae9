-- The fox. Distances are in pixels, and a tile is 16.
local art = require "art"
local effects = require "effects"
local layers = require "layers"
local score = require "score"

local RUN_SPEED = 125
local GROUND_ACCELERATION = 1100
local AIR_ACCELERATION = 800
local JUMP_SPEED = 315
local MAX_FALL_SPEED = 340
local RISE_GRAVITY = 0.9 -- These three multiply the world's gravity.
local FALL_GRAVITY = 1.3 -- A fall that is quicker than the rise feels less floaty.
local CUT_GRAVITY = 3 -- Once the button is let go, so that a tap is a small hop.
local COYOTE_SECONDS = 0.1 -- A jump still works this long after running off a ledge...
local BUFFER_SECONDS = 0.12 -- ...and when pressed this long before landing.
local RESPAWN_SECONDS = 0.7

local FEET_X, FEET_Y = 12, 24 -- In a frame of the sheet.
local POSES = { idle = art.image("idle"), run = art.image("run"), rise = art.image("rise"), fall = art.image("fall") }

---@class Hero: Figura
---@field state "playing"|"hurt"|"done"
---@field home { x: number, y: number } Where it comes back after a fall.
---@field coyote number Seconds left in which it counts as standing.
---@field buffer number Seconds left in which a press of the button counts.
---@field jumping boolean Whether letting go of the button cuts this rise short.

local hero = {}

---@param fox Hero
---@return number x, number y
function hero.feet(fox)
  return fox.transform.x + FEET_X, fox.transform.y + FEET_Y
end

---@param fox Hero
local function raise_dust(fox)
  local x, y = hero.feet(fox)
  effects.burst(x, y - 1, "#fff3dc", 5)
end

---Throws the fox upwards.
---@param fox Hero
---@param speed number
---@param cuttable? boolean Whether it rises less unless the button is held.
function hero.launch(fox, speed, cuttable)
  fox.rigido.vy, fox.jumping = -speed, cuttable or false
  fox.coyote, fox.buffer = 0, 0
  effects.stretch(fox, 1.3)
end

---@param fox Hero
local function respawn(fox)
  fox.transform.x, fox.transform.y = fox.home.x - FEET_X, fox.home.y - FEET_Y
  fox.transform.visible, fox.rigido.sinColision, fox.state = true, false, "playing"
  effects.stretch(fox, 1.6)
  effects.burst(fox.home.x, fox.home.y - 8, "#ffe066", 14)
end

---Sends the fox back to its last lantern.
---@param fox Hero
function hero.hurt(fox)
  if fox.state ~= "playing" then return end
  local body, x, y = fox.rigido, hero.feet(fox)
  fox.state, fox.transform.visible = "hurt", false
  body.vx, body.vy, body.escalaGravedad, body.sinColision = 0, 0, 0, true
  score.add("falls")
  effects.play("hurt")
  effects.burst(x, y - 10, "#ff8a3c", 30)
  g.camara:Sacudir(5)
  g.Despues(RESPAWN_SECONDS, function() respawn(fox) end)
end

---@param fox Hero
---@param direction number From -1 to 1.
---@param dt number
local function run(fox, direction, dt)
  local body = fox.rigido
  local most = (body.colision and GROUND_ACCELERATION or AIR_ACCELERATION) * dt
  body.vx = body.vx + math.max(-most, math.min(direction * RUN_SPEED - body.vx, most))
  if direction ~= 0 then fox.transform.voltearX = direction < 0 end
end

---@param fox Hero
---@param dt number
local function jump(fox, dt)
  fox.coyote = fox.rigido.colision and fox.rigido.vy >= 0 and COYOTE_SECONDS or fox.coyote - dt
  fox.buffer = g.RecienPulsado("jump") and BUFFER_SECONDS or fox.buffer - dt
  if fox.coyote > 0 and fox.buffer > 0 then
    hero.launch(fox, JUMP_SPEED, true)
    effects.play("jump")
    raise_dust(fox)
  end
end

---@param fox Hero
local function fall(fox)
  local body = fox.rigido
  if body.vy >= 0 then
    body.escalaGravedad, body.vy = FALL_GRAVITY, math.min(body.vy, MAX_FALL_SPEED)
  else
    body.escalaGravedad = fox.jumping and not g.Pulsado("jump") and CUT_GRAVITY or RISE_GRAVITY
  end
end

---@param fox Hero
local function animate(fox)
  local body, look = fox.rigido, fox.transform
  if not body.colision then
    look.imagen = body.vy < 0 and POSES.rise or POSES.fall
    return
  end
  if look.imagen == POSES.fall then
    effects.stretch(fox, 0.75)
    effects.play("land")
    raise_dust(fox)
  end
  look.imagen = math.abs(body.vx) > 5 and POSES.run or POSES.idle
end

---@param fox Hero
---@param dt number
function hero.update(fox, dt)
  if fox.state == "hurt" then return end
  local playing = fox.state == "playing"
  animate(fox)
  run(fox, playing and g.Eje("run left", "run right") or 0, dt)
  if playing then jump(fox, dt) end
  fall(fox)
end

---@param x number
---@param y number
---@return Hero
function hero.spawn(x, y)
  -- The collider leaves out the ears and the tail, so that a near miss is a miss.
  local fox = art.stand("idle", x, y, { capa = layers.HERO, margenIzquierda = 7, margenDerecha = 7, margenArriba = 9 })
  ---@cast fox Hero
  fox.nombre, fox.transform.plano = "fox", 2
  fox.state, fox.home, fox.coyote, fox.buffer, fox.jumping = "playing", { x = x, y = y }, 0, 0, false
  return fox
end

return hero
