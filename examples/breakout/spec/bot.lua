-- Plays with the mouse, from what a player can see.
local game = require "enginejs.test"

local bot = {}

---The ball that will come down first.
---@return Figura?
local function most_urgent_ball()
  local urgent, soonest = nil, math.huge
  for _, ball in ipairs(g.Etiquetadas("ball")) do
    local y, vy = ball.transform.y, ball.rigido.vy
    local wait = vy > 0 and (560 - y) / vy or 10
    if wait >= 0 and wait < soonest then urgent, soonest = ball, wait end
  end
  return urgent
end

---Meets the ball with the part of the paddle that sends it towards a brick, and fetches prizes while it is away.
---@param ball Figura
---@return number x
local function best_place(ball)
  local x, y = ball.transform.x, ball.transform.y
  local prize, bricks = g.Etiquetadas("prize")[1], g.Etiquetadas("brick")
  if prize and y < 480 then return prize.transform.x + 20 end
  if #bricks == 0 then return x end
  local target = bricks[g.contador // 200 % #bricks + 1].transform
  local angle = math.atan(target.x + 28 - x, 550 - target.y)
  return x + ball.rigido.vx / g.FPS - math.max(-40, math.min(angle * 57, 40))
end

---Plays one step.
function bot.play()
  local ball = most_urgent_ball()
  if ball then game.move(best_place(ball), 400) end
  if ball and ball.rigido.vy == 0 then game.press("mouse left") end
  game.step()
end

---Serves, and gets out of the way, for one step.
function bot.miss()
  local ball = most_urgent_ball()
  if ball then game.move(ball.transform.x < 400 and 790 or 10, 400) end
  if ball and ball.rigido.vy == 0 then game.press("space") end
  game.step()
end

return bot
