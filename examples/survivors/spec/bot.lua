-- Plays with a gamepad, from what a player can see: it shies from what is near, and goes for what lies about.
local game = require "enginejs.test"
local ui = require "enginejs.ui"

local bot = {}

local ENEMY, CURSE, LOOT, GRAVE = 2, 16, 32 | 64, 4
local REACTION = 10 -- Steps between its decisions.

local function centre(figure)
  local x, y, width, height = figure:colisionador()
  return x + width / 2, y + height / 2
end

-- Of twelve ways, the one that is safest a little ahead and leads toward the loot.
local function best_way(hero)
  local x, y = centre(hero)
  local loot = g.MasCercana(x, y, 250, LOOT)
  local goal_x, goal_y = 0, 0
  if loot then goal_x, goal_y = centre(loot) end
  local goal, best, most = math.atan(goal_y - y, goal_x - x), 0, -math.huge
  for way = 0, 11 do
    local angle = goal + way * math.pi / 6
    local dx, dy = math.cos(angle), math.sin(angle)
    local merit = math.cos(angle - goal) + 0.3 * math.cos(angle - hero.heading)
    for _, ahead in ipairs{ 16, 40 } do
      local threat, distance = g.MasCercana(x + ahead * dx, y + ahead * dy, 36, ENEMY | CURSE)
      if threat then merit = merit - (36 - distance) ^ 2 / (15 * ahead) end
    end
    if g.MasCercana(x + 12 * dx, y + 12 * dy, 5, GRAVE) then merit = merit - 2 end
    if math.abs(x + 60 * dx) > 900 or math.abs(y + 60 * dy) > 600 then merit = merit - 3 end
    if merit > most then best, most = angle, merit end
  end
  return math.cos(best), math.sin(best)
end

local function tilt(x, y)
  for direction, amount in pairs{ left = -x, right = x, up = -y, down = y } do
    local name = "pad left stick " .. direction
    if amount > 0 then game.hold(name, amount) else game.release(name) end
  end
end

-- Takes the first card, which is a weapon, twice in three times, and else one of the others.
local function choose()
  tilt(0, 0)
  game.step()
  for _ = 1, math.max(0, math.random(-3, 2)) do
    game.press("pad down")
    game.step()
  end
  game.press("pad a")
  game.step(2)
end

---Plays until the night is over or its clock shows `seconds`.
---@param seconds number
---@param is_idle? boolean It chooses upgrades, but stands still.
function bot.play(seconds, is_idle)
  local run = require "run"
  while run.seconds < seconds and not run.outcome do
    if ui.Buscar("Burn brighter") then
      choose()
    else
      if not is_idle then tilt(best_way(run.hero)) end
      game.step(REACTION)
    end
  end
  tilt(0, 0)
end

return bot
