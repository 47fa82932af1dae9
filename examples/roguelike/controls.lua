-- Turns keys, gamepads and clicks into actions. Held keys and journeys go on by themselves until there is danger.
local actions = require "rules.actions"
local art = require "view.art"
local combat = require "rules.combat"
local grid = require "rules.grid"
local sight = require "rules.sight"
local travel = require "rules.travel"
local world = require "rules.world"

local SIDES = { north = -grid.COLUMNS, south = grid.COLUMNS, west = -1, east = 1 }
local FIRST_REPEAT, REPEAT, JOURNEY_STEP = 0.22, 0.11, 0.07 -- Seconds.

local controls = {}

---@type string? The action of the direction that repeats.
local held
---@type { goal: integer?, explores: boolean?, has_begun: boolean? }?
local journey
local due = 0

function controls.reset() held, journey = nil, nil end

---Goes for the nearest monster that is awake in sight, if there is one.
function controls.explore()
  local threat = sight.threat()
  journey, due = threat and { goal = threat.cell } or { explores = true }, 0
end

---@param x number In the world.
---@param y number
function controls.click(x, y)
  local cell = art.cell_at(x, y)
  if world.run.outcome then return end
  if cell == world.run.hero.cell then return actions.wait() end
  journey, due = { goal = travel.destination(cell) }, 0
end

---@param side integer
---@param delay number Until the next move may follow by itself.
local function go(side, delay)
  local me, seen = world.run.hero, #sight.monsters()
  local health, oil = me.health, me.oil
  actions.go(side)
  due = g.tiempo + delay
  local is_worse = #sight.monsters() > seen or me.health < health or oil > 0 and me.oil == 0
  if is_worse or sight.threat() or combat.targets(side)[1] then controls.reset() end
end

local function go_on()
  local way = assert(journey)
  if way.explores and not (way.goal and travel.is_worth_a_visit(way.goal)) then
    way.goal = travel.unexplored()
  end
  local side = way.goal and travel.side_toward(way.goal)
  if not side or way.has_begun and combat.targets(side)[1] then return controls.reset() end
  way.has_begun = true
  if world.run.hero.cell + side == way.goal then way.goal = nil end
  go(side, JOURNEY_STEP)
end

function controls.update()
  for name, side in pairs(SIDES) do
    if g.RecienPulsado(name) then
      held, journey = name, nil
      return go(side, FIRST_REPEAT)
    end
  end
  if held and not g.Pulsado(held) then held = nil end

  if g.RecienPulsado("wait") then
    if journey then controls.reset() else actions.wait() end
  elseif g.RecienPulsado("explore") then
    controls.explore()
  elseif held and g.tiempo >= due then
    go(SIDES[held], REPEAT)
  elseif journey and g.tiempo >= due then
    go_on()
  end
end

return controls
