-- The most stars won in each garden, kept between runs.
local levels = require "levels"

local SLACK = 4 -- Turns over par that still earn two stars.

-- A damaged save must not keep anyone from playing.
local readable, saved = pcall(g.Cargar, "progress")

---@type table<string, integer> By the garden's name, so that gardens can be added and reordered.
local stars = readable and saved and saved.stars or {}

local progress = {}

---@param number integer
---@return integer stars 0 until that garden is solved.
function progress.stars(number)
  return stars[levels[number].name] or 0
end

---@param number integer
---@return boolean
function progress.is_open(number)
  return number == 1 or progress.stars(number - 1) > 0 or progress.stars(number) > 0
end

---@return string
function progress.summary()
  local total = 0
  for number in ipairs(levels) do total = total + progress.stars(number) end
  return ("★ %d / %d"):format(total, 3 * #levels)
end

---@param number integer
---@param turns integer
---@return integer stars What this solution earned.
function progress.record(number, turns)
  local level = levels[number]
  local earned = turns <= level.par and 3 or turns <= level.par + SLACK and 2 or 1
  if earned > progress.stars(number) then
    stars[level.name] = earned
    g.Guardar("progress", { stars = stars })
  end
  return earned
end

return progress
