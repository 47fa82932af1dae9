-- What the player has earned since the title, and the best score of all.
local POINTS = { coins = 10, stomps = 50, gems = 250, beacons = 500, falls = -25 }

local score = { coins = 0, stomps = 0, gems = 0, beacons = 0, falls = 0 }

function score.reset()
  for deed in pairs(POINTS) do score[deed] = 0 end
end

---@param deed "coins"|"stomps"|"gems"|"beacons"|"falls"
---@return integer points What it was worth.
function score.add(deed)
  score[deed] = score[deed] + 1
  return POINTS[deed]
end

---@return integer
function score.total()
  local total = 0
  for deed, points in pairs(POINTS) do total = total + score[deed] * points end
  return math.max(total, 0)
end

---@return integer
function score.best()
  local readable, record = pcall(g.Cargar, "record") -- A damaged save must not keep anyone from playing.
  return readable and record and record.points or 0
end

function score.save_if_best()
  if score.total() > score.best() then g.Guardar("record", { points = score.total() }) end
end

return score
