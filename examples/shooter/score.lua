-- The score of this battle, and the best of all.
local GEMS_PER_MULTIPLIER, MAX_MULTIPLIER = 20, 8

local score = {
  now = 0,
  gems = 0, -- Collected since the ship was last hit.
}

---@return integer
function score.multiplier()
  return math.min(1 + score.gems // GEMS_PER_MULTIPLIER, MAX_MULTIPLIER)
end

---@param points integer
function score.add(points)
  score.now = score.now + points * score.multiplier()
end

---@return integer
function score.best()
  local saved = g.Cargar("record")
  return saved and saved.score or 0
end

---@return boolean beaten Whether this battle set a record, which is then saved.
function score.submit()
  local beaten = score.now > score.best()
  if beaten then g.Guardar("record", { score = score.now }) end
  return beaten
end

return score
