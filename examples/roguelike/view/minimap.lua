-- The known cells in the corner, a pixel of a Lienzo for each.
local art = require "view.art"
local grid = require "rules.grid"
local sight = require "rules.sight"
local terrain = require "rules.terrain"
local world = require "rules.world"

local SCALE = 2
local OPEN = { 0.2, 0.18, 0.32 }
local COLORS = {
  [terrain.WALL] = { 0.45, 0.42, 0.58 }, [terrain.DOOR] = { 0.7, 0.45, 0.25 }, [terrain.STAIRS] = { 0.4, 1, 0.5 },
  [terrain.BRAZIER] = { 1, 0.6, 0.2 },
}

---@param brush Pincel
local function draw_dots(_, brush)
  local function dot(cell, color)
    local column, row = grid.place(cell)
    brush.relleno = color
    brush:Rectangulo(column * SCALE, row * SCALE, SCALE, SCALE)
  end
  for cell in pairs(world.run.items) do
    if world.run.known[cell] then dot(cell, "#70c8ff") end
  end
  for _, monster in ipairs(sight.monsters()) do dot(monster.cell, "#ff4a3d") end
  dot(world.run.hero.cell, "white")
end

---@return function update
return function()
  local map, shown = g.Lienzo(grid.COLUMNS, grid.ROWS), {}
  local width, height = grid.COLUMNS * SCALE, grid.ROWS * SCALE
  local look = { imagen = map, x = g.anchura - width - 3, y = 3, anchura = width, altura = height, hud = true }
  art.add("imagen", look).drawListener = draw_dots

  return function()
    for cell, kind in pairs(world.run.known) do
      if shown[cell] ~= kind then
        local column, row = grid.place(cell)
        map:PonerPixel(column, row, table.unpack(COLORS[kind] or OPEN))
        shown[cell] = kind
      end
    end
  end
end
