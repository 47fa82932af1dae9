-- The scene of one level: serving, losing the ball and clearing the wall.
local art = require "art"
local ball = require "ball"
local bricks = require "bricks"
local court = require "court"
local effects = require "effects"
local hud = require "hud"
local levels = require "levels"
local paddle = require "paddle"
local prizes = require "prizes"
local score = require "score"

local SERVE_ANGLE = 0.3
local CLEAR_BONUS = 250 -- For each life left.
local PATIENCE = 9 -- Seconds without a broken brick before a laser falls, to help with the last few.

---@param tag string
---@return boolean
local function none(tag)
  return #g.Etiquetadas(tag) == 0
end

---@param tag string
---@param below number Only those under this line go.
local function remove_tagged(tag, below)
  for _, figure in ipairs(g.Etiquetadas(tag)) do
    if figure.transform.y > below then g.QuitarFigura(figure) end
  end
end

---Holds a new ball on the paddle until the player lets it go.
---@param player Figura
---@param speed number
local function serve(player, speed)
  local served = ball.add(0, 0, speed)
  local hint = art.text{ texto = "Space, click or pad A to serve", y = 480, relleno = art.CYAN }
  repeat
    ball.rest_on(served, player)
    g.Esperar()
  until g.RecienPulsado("serve") or none("brick")
  g.QuitarFigura(hint)
  ball.aim(served, player.speed < 0 and -SERVE_ANGLE or SERVE_ANGLE)
  effects.sound("paddle", served.transform.x, 7)
end

---@param player Figura
local function lose_life(player)
  score.lives, score.streak = score.lives - 1, 0
  remove_tagged("prize", 0)
  effects.sparks(paddle.centre(player), g.altura, art.PINK, 60)
  effects.sound("miss")
  g.camara:Sacudir(14, 0.6)
  g.Esperar(1)
end

local function celebrate()
  for _, figure in ipairs(g.Etiquetadas("ball")) do
    effects.sparks(figure.transform.x, figure.transform.y, art.CYAN, 40)
  end
  remove_tagged("ball", 0)
  remove_tagged("prize", 0)
  local bonus = CLEAR_BONUS * score.lives
  score.points = score.points + bonus
  score.keep_best()
  local banner = art.text{ texto = "Clear!", y = 190, tamano = 64, escalaX = 0, escalaY = 0 }
  g.Interpolar(banner.transform, 0.8, { escalaX = 1, escalaY = 1 }, "outElastic")
  art.text{ texto = "Bonus " .. bonus, y = 270, tamano = 20, relleno = art.GOLD }
  effects.sound("clear")
  g.Esperar(1.8)
end

---The level from start to end, as a routine.
---@param number integer
---@param player Figura
local function referee(number, player)
  while not none("brick") do
    if score.lives == 0 then return g.CambiarEscena("lost", number) end
    serve(player, levels[number].speed)
    g.Esperar(function() return none("ball") or none("brick") end)
    if not none("brick") then lose_life(player) end
  end
  celebrate()
  if levels[number + 1] then g.CambiarEscena("play", number + 1) else g.CambiarEscena("won") end
end

---@param number integer
return function(number)
  local level = levels[number]
  court.add()
  bricks.add(level.rows)
  hud.add(("%d/%d · %s"):format(number, #levels, level.name))
  local player = paddle.add()
  local elapsed, idle = 0, 0
  g.puntero.visible = false

  function bricks.on_break(x, y)
    idle = 0
    prizes.maybe_drop(x, y)
  end

  function g.updateListener(dt)
    elapsed = elapsed + dt
    bricks.slide(elapsed)
    paddle.steer(player, dt)
    remove_tagged("ball", g.altura + 20)
    remove_tagged("prize", g.altura)
    local first = g.Etiquetadas("ball")[1]
    if first and first.rigido.vy ~= 0 then idle = idle + dt end
    if idle > PATIENCE then
      idle = 0
      prizes.drop("laser", math.random(100, g.anchura - 100), court.TOP + 20)
    end
  end

  g.Rutina(referee, number, player)
end
