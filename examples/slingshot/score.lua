-- The points of this attempt, and the best of each level, which are saved.
local effects = require "effects"

local score = {
  points = 0,
  ---@type { points: integer, stars: integer }[] One for each level that has been won.
  best = g.Cargar("best") or {},
}

---@param points integer
---@param x number Where they were earned.
---@param y number
function score.add(points, x, y)
  score.points = score.points + points
  effects.popup(points, x, y)
end

---@param level integer
---@param stars integer
function score.keep_best(level, stars)
  local best = score.best[level] or { points = 0, stars = 0 }
  score.best[level] = { points = math.max(best.points, score.points), stars = math.max(best.stars, stars) }
  g.Guardar("best", score.best)
end

return score
