-- Plays with the mouse, from what a player can see.
local game = require "enginejs.test"
local ui = require "enginejs.ui"

local bot = {}

local X, Y, SPEED, REACH = 190, 520, 10.5, 110 -- The sling's.

---Shoots through a point, as flatly as the sling can, or in a lob.
---@param x number
---@param y number
---@param lobs? boolean
function bot.shoot_at(x, y, lobs)
  local speed, best, least = REACH * SPEED, 0, math.huge
  for angle = lobs and 0.85 or -0.3, lobs and 1.45 or 0.85, 0.002 do
    local time = (x - X + REACH * math.cos(angle)) / (speed * math.cos(angle))
    local miss = math.abs(Y + (REACH - speed * time) * math.sin(angle) + 50 * g.gravedad * time ^ 2 - y)
    if miss < least then best, least = angle, miss end
  end
  game.drag(400, 300, 400 - 200 * math.cos(best), 300 + 200 * math.sin(best))
end

---Plays the level out, by an arc of its whim each time: at a rope that is whole, or else at a grub.
---@return boolean has_won
function bot.play()
  while not ui.Buscar("Try again") do
    local grubs, rope = g.Etiquetadas("grub"), g.Etiquetadas("rope")
    local target = grubs[1] and (rope[7] and rope[3] or grubs[math.random(#grubs)]).transform
    if target then bot.shoot_at(target.x, target.y, math.random(3) == 1) end
    game.wait(3)
  end
  return not ui.Buscar("Out of acorns")
end

return bot
