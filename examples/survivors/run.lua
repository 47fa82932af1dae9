-- The state of this night, and the best result, which is saved.

---@class Result
---@field seconds number
---@field kills integer
---@field won boolean

---@class Run
---@field hero Figura
---@field dust Emisor
---@field boss? Figura
---@field outcome? "won"|"lost"
---@field best? Result
local run = { best = g.Cargar("best") }

function run.reset()
  run.seconds, run.kills, run.enemies, run.gems = 0, 0, 0, 0
  run.level, run.experience = 1, 0
  run.wave, run.choices_due = 0, 0
  ---@type table<string, integer> How often each upgrade has been taken, in the order of first taking.
  run.ranks = {}
  -- Upgrades raise these factors.
  run.might, run.haste, run.reach, run.pace, run.pull = 1.0, 1.0, 1.0, 1.0, 1.0
  run.health, run.max_health = 100.0, 100
  run.boss, run.outcome = nil, nil
end

---@return number experience What the next level costs.
function run.cost()
  return 3 + 2 * run.level + run.level ^ 3 // 14
end

---@param experience number
function run.learn(experience)
  run.experience = run.experience + experience
  while run.experience >= run.cost() do
    run.experience = run.experience - run.cost()
    run.level, run.choices_due = run.level + 1, run.choices_due + 1
  end
end

---@param health number
function run.heal(health)
  run.health = math.min(run.health + health, run.max_health)
end

---A win beats a loss, a quick win a slow one, and a long loss a short one.
---@param result Result
---@return number
local function merit(result)
  return result.won and 1 / result.seconds or -1 / result.seconds
end

---@return boolean is_record
function run.keep_best()
  local result = { seconds = run.seconds, kills = run.kills, won = run.outcome == "won" }
  if run.best and merit(run.best) >= merit(result) then return false end
  run.best = result
  g.Guardar("best", result)
  return true
end

return run
