-- The figures of the hero and the monsters, which glide to where the rules have put them.
local art = require "view.art"
local grid = require "rules.grid"
local hero = require "rules.hero"
local world = require "rules.world"

local GLIDE = 0.1 -- Seconds.

local actors = {}

---@type table<Creature, Figura>
local figures = {}

---@param state Figura
---@param brush Pincel
local function draw_state(state, brush)
  local figure = assert(state.padre)
  local monster, top = figure.creature, figure.body.transform.y
  if monster.health < monster.most then
    brush.relleno = art.INK
    brush:Rectangulo(1, top - 3, 14, 3)
    brush.relleno = "#ff4a3d"
    brush:Rectangulo(2, top - 2, math.ceil(12 * monster.health / monster.most), 1)
  end
  local sign = monster.asleep and "asleep" or monster.stunned > 0 and "stunned"
  if sign then brush:Imagen(art.IMAGES[sign], 5, top - 9 + math.floor(g.tiempo * 2) % 2) end
end

---@param brush Pincel
local function draw_marks(_, brush)
  brush.relleno, brush.borde = "#ff2a1a70", "#ff5040"
  brush.opacidad = 0.8 + 0.2 * math.sin(g.tiempo * 9)
  for _, monster in ipairs(world.run.monsters) do
    for _, cell in ipairs(monster.marks or {}) do
      local x, y = art.corner(cell)
      if world.visible[cell] then brush:Rectangulo(x + 1.5, y + 1.5, art.TILE - 3, art.TILE - 3) end
    end
  end
end

---@param creature Creature
---@return Figura
function actors.figure(creature)
  if not figures[creature] then
    local figure = art.thing(creature.kind, art.corner(creature.cell))
    figure.creature, figure.cell, figures[creature] = creature, creature.cell, figure
    if creature.kind ~= "hero" then
      figure.state = art.add("grupo", { sobreLuz = true }, figure)
      figure.state.drawListener, figure.transform.opacidad = draw_state, 0
    end
  end
  return figures[creature]
end

---@param creature Creature
---@param cell integer
function actors.face(creature, cell)
  local across = cell % grid.COLUMNS - actors.figure(creature).cell % grid.COLUMNS
  if across ~= 0 then actors.figure(creature).body.transform.voltearX = across < 0 end
end

---@param creature Creature
local function follow(creature)
  local figure, x, y = actors.figure(creature), art.corner(creature.cell)
  local opacity = world.visible[creature.cell] and 1 or 0
  if figure.cell == creature.cell and figure.opacity == opacity then return end
  actors.face(creature, creature.cell)
  if grid.distance(figure.cell, creature.cell) > 3 then figure.transform.x, figure.transform.y = x, y end
  figure.cell, figure.opacity = creature.cell, opacity
  g.Interpolar(figure.transform, GLIDE, { x = x, y = y, opacidad = opacity })
end

---@return function update
function actors.add()
  figures = {}
  local me = world.run.hero
  local lantern = art.kindle(actors.figure(me), art.TILE).transform
  art.add("grupo", { plano = art.ON_GROUND }).drawListener = draw_marks
  g.camara.seguir, g.camara.suavizado = actors.figure(me), 0.06

  return function()
    local present = { [me] = true }
    for _, monster in ipairs(world.run.monsters) do present[monster] = true end
    for creature in pairs(present) do follow(creature) end
    for creature, figure in pairs(figures) do
      if not present[creature] then
        figures[creature], figure.state.drawListener, figure.transform.duracion = nil, nil, 0.3
        g.Interpolar(figure.transform, 0.3, { opacidad = 0 })
      end
    end
    local reach = world.run.outcome == "lost" and 0.5 or hero.light() + 3
    g.Interpolar(lantern, world.run.outcome and 1.5 or 0.3, { escalaX = reach, escalaY = reach }, "outQuad")
  end
end

return actors
