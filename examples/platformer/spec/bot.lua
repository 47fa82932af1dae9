-- A player that looks at the world with rays, and answers with keys. It knows nothing of the maps.
local game = require "enginejs.test"
local feet = require("hero").feet
local layers = require "layers"

local REACH = 70 -- The longest jump that it tries, in pixels.

local bot = {}

local function set_key(name, down)
  (down and game.hold or game.release)(name)
end

local function is_hazard(x, y)
  for _, figure in ipairs(g.FigurasEnArea(x - 5, y - 8, 10, 7)) do
    if figure.nombre == "hazards" then return true end
  end
end

-- What there is to stand on at x, from `above` pixels over y to `below` under it.
local function footing(x, y, above, below)
  local figure, _, top = g.Rayo(x, y - above, x, y + below, layers.GROUND)
  if figure and not figure.cracked and not is_hazard(x, top) then return figure, top end
end

-- The nearest footing beyond a gap, as a figure and a distance from its left edge, since it may be moving.
local function find_landing(x, y, drop)
  for ahead = 24, REACH, 2 do
    local figure, top = footing(x + ahead, y, 36, drop)
    if figure and footing(x + ahead - 7, top, 6, 6) and footing(x + ahead + 7, top, 6, 6) then
      local drift = figure.rigido.vx * 0.6
      if ahead + drift <= REACH then return { figure = figure, offset = x + ahead - figure.transform.x } end
    end
  end
end

-- With no landing in mind, it goes on while there is ground ahead.
local function distance_to_go(fox, landing)
  local x, y = feet(fox)
  x = x + fox.rigido.vx * 0.08
  if landing then return landing.figure.transform.x + landing.offset - x end
  return footing(x + 8, y, 8, 160) and 8 or 0
end

local function leap(fox, landing)
  game.release("jump")
  game.step()
  game.hold("jump")
  repeat
    local distance = distance_to_go(fox, landing)
    set_key("run right", distance > 2)
    set_key("run left", distance < -2)
    game.step()
  until fox.rigido.colision and fox.rigido.vy >= 0 or fox.state ~= "playing"
  game.release("jump")
  game.release("run left")
end

local function enemy_in(x, y, width, height)
  return g.FigurasEnArea(x, y - height, width, height, layers.ENEMY)[1]
end

local function act(fox)
  local x, y = feet(fox)
  local standing = fox.rigido.colision
  local brink = standing and not footing(x + 6 + fox.rigido.vx * 0.06, y, 18, 40)
  local landing = brink and find_landing(x, y, footing(x + 16, y, 0, 200) and 200 or 56)
  local enemy = enemy_in(x, y, 36, 14)
  -- Where an enemy guards a gap, it tries a different moment each time.
  if landing and (not enemy_in(x, y + 40, REACH, 140) or math.random() < 0.02) then return leap(fox, landing) end
  if standing and not brink and (fox.rigido.tocandoDerecha or enemy) then return leap(fox) end
  set_key("run right", not brink)
  game.step()
end

-- Plays the present level until its beacon is lit, and fails if that takes over `seconds` of the game's time.
function bot.play_level(seconds)
  local fox, deadline = g.Buscar("fox"), g.tiempo + seconds
  while fox.state ~= "done" do
    assert(g.tiempo < deadline, ("the bot is stuck at %d, %d"):format(fox.transform.x // 16, fox.transform.y // 16))
    if fox.state == "hurt" then
      game.release("run right")
      game.wait(1 + 2 * math.random()) -- So as not to meet the same enemy at the same moment.
    end
    act(fox)
  end
  game.release("run right")
end

return bot
