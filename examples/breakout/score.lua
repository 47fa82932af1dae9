-- What lasts from level to level: points, lives and the best score.
local START_LIVES = 3
local HITS_PER_MULTIPLIER, MAX_MULTIPLIER = 4, 5

local score = {
  MAX_LIVES = 5,
  points = 0,
  lives = START_LIVES,
  streak = 0, -- Bricks broken since a ball last touched the paddle.
  best = (g.Cargar("best") or { points = 0 }).points,
}

function score.reset()
  score.points, score.lives, score.streak = 0, START_LIVES, 0
end

---@return integer
function score.multiplier()
  return math.min(1 + score.streak // HITS_PER_MULTIPLIER, MAX_MULTIPLIER)
end

---@param points integer
---@return integer earned With the streak's multiplier.
function score.add_brick(points)
  local earned = points * score.multiplier()
  score.points, score.streak = score.points + earned, score.streak + 1
  return earned
end

function score.add_life()
  score.lives = math.min(score.lives + 1, score.MAX_LIVES)
end

---Saves the points if they beat the best.
function score.keep_best()
  if score.points <= score.best then return end
  score.best = score.points
  g.Guardar("best", { points = score.best })
end

return score
