-- What a new level offers, and the firing of the weapons among it.
local run = require "run"

---@class Upgrade
---@field title string
---@field first string What its first rank does.
---@field next? string What the others do, if that differs.
---@field ranks number How often it can be taken.
---@field take? fun()
---@field fire? fun(rank: integer, x: number, y: number) A weapon has this. The point is the hero's middle.
---@field interval? number Seconds from one `fire` to the next.

local upgrades = { MOST_WEAPONS = 4 }

---@param title string
---@param text string
---@param factor string A field of `run`.
---@param step number
---@return Upgrade
local function boost(title, text, factor, step)
  local function take() run[factor] = run[factor] + step end
  return { title = title, first = ("%s +%.0f%%"):format(text, 100 * step), ranks = 4, take = take }
end

---@type table<string, Upgrade> By the atlas's tag for its icon.
upgrades.ALL = {
  spark = require "weapons.spark",
  sickle = require "weapons.sickle",
  halo = require "weapons.halo",
  wisp = require "weapons.wisp",
  lightning = require "weapons.lightning",
  flask = require "weapons.flask",
  might = boost("Might", "Damage", "might", 0.25),
  haste = boost("Haste", "Rate of fire", "haste", 0.18),
  reach = boost("Reach", "Range of all but sparks", "reach", 0.15),
  boots = boost("Boots", "Walking speed", "pace", 0.12),
  magnet = boost("Lodestone", "Pull on gems", "pull", 0.6),
  heart = {
    title = "More wax", first = "Greatest health +20, and heals 40", ranks = math.huge,
    take = function()
      run.max_health = run.max_health + 20
      run.heal(40)
    end,
  },
}

---@param name string
local function arm(name)
  local weapon = upgrades.ALL[name]
  g.Rutina(function()
    while not run.outcome do
      weapon.fire(run.ranks[name], run.hero:Centro())
      g.Esperar(weapon.interval / run.haste)
    end
  end)
end

---@param name string
function upgrades.take(name)
  local upgrade = upgrades.ALL[name]
  run.ranks[name] = (run.ranks[name] or 0) + 1
  if upgrade.take then upgrade.take() end
  if upgrade.fire and run.ranks[name] == 1 then arm(name) end
end

---@return string[] names Up to three, of which the first is a weapon while any can be had.
function upgrades.offer()
  local held, weapons, others = 0, {}, {}
  for name in pairs(run.ranks) do held = held + (upgrades.ALL[name].fire and 1 or 0) end
  for name, upgrade in pairs(upgrades.ALL) do
    local rank = run.ranks[name] or 0
    if rank < upgrade.ranks and not (upgrade.fire and rank == 0 and held >= upgrades.MOST_WEAPONS) then
      table.insert(upgrade.fire and weapons or others, name)
    end
  end
  local offer = { #weapons > 0 and table.remove(weapons, math.random(#weapons)) or nil }
  table.move(weapons, 1, #weapons, #others + 1, others)
  while #offer < 3 and #others > 0 do offer[#offer + 1] = table.remove(others, math.random(#others)) end
  return offer
end

return upgrades
