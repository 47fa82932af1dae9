-- What the hero sees, and remembers. A cell is seen if the line to it is clear and the lantern or a fire lights it.
local bestiary = require "rules.bestiary"
local grid = require "rules.grid"
local hero = require "rules.hero"
local world = require "rules.world"

local sight = { FIRELIGHT = 4.5 }

local FARTHEST = 10

---@param cell integer
function sight.remember(cell)
  local kind = world.run.cells[cell]
  if world.run.known[cell] == kind then return end
  local column, row = grid.place(cell)
  world.run.known[cell] = kind
  world.known_ways:Escribir(column, row, kind)
end

---@return Monster[] monsters Those in sight, the nearest first.
function sight.monsters()
  local seen, from = {}, world.run.hero.cell
  for _, monster in ipairs(world.run.monsters) do
    if world.visible[monster.cell] then seen[#seen + 1] = monster end
  end
  table.sort(seen, function(a, b) return grid.distance(from, a.cell) < grid.distance(from, b.cell) end)
  return seen
end

---@return Monster? monster The nearest in sight that is awake.
function sight.threat()
  for _, monster in ipairs(sight.monsters()) do
    if not monster.asleep then return monster end
  end
end

function sight.update()
  local run, reach = world.run, hero.light()
  world.exposed, world.firelit, world.visible = world.in_sight(run.hero.cell, FARTHEST), {}, {}
  for _, fire in ipairs(run.fires) do
    for cell in pairs(world.in_sight(fire, sight.FIRELIGHT)) do world.firelit[cell] = true end
  end
  for cell in pairs(world.exposed) do
    if world.firelit[cell] or grid.distance(run.hero.cell, cell) <= reach then
      world.visible[cell] = true
      sight.remember(cell)
    end
  end
  for _, monster in ipairs(run.monsters) do
    if world.visible[monster.cell] and not run.met[monster.kind] then
      local species = bestiary[monster.kind]
      run.met[monster.kind] = true
      world.say(("You see the %s. %s"):format(species.name, species.hint), "hint")
    end
  end
end

return sight
