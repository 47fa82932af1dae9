-- The floor as the hero remembers it: tiles, furniture and items, and the walls that cast shadows.
local art = require "view.art"
local grid = require "rules.grid"
local sight = require "rules.sight"
local terrain = require "rules.terrain"
local world = require "rules.world"

-- Tiles of a sheet. A door's is followed by its open one.
local FLOORS, FACES = { 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 5 }, { 7, 7, 7, 7, 7, 7, 7, 7, 8, 8, 8, 9 }
local BONES, TOP, DOOR, SIDE_DOOR = 6, 10, 11, 13
local PLAIN = { [terrain.GRASS] = 15, [terrain.STUBBLE] = 16, [terrain.STAIRS] = 17 }
local BANDS = 4 -- Shadows are cast by a finer grid, so that light reaches a wall's face and stops at its top.

---@param cell integer
---@param kind integer
---@return integer tile
local function tile_of(cell, kind)
  local cells, dice = world.run.cells, g.Azar(cell)
  if kind == terrain.WALL then
    return (cells[cell + grid.COLUMNS] or terrain.WALL) == terrain.WALL and TOP or FACES[dice(#FACES)]
  elseif kind == terrain.DOOR or kind == terrain.DOORWAY then
    return (cells[cell - 1] == terrain.WALL and DOOR or SIDE_DOOR) + (kind == terrain.DOOR and 0 or 1)
  end
  return PLAIN[kind] or dice(60) == 1 and BONES or FLOORS[dice(#FLOORS)]
end

---@param tiles Celdas
---@param blockers Celdas
---@param cell integer
---@param kind integer
local function lay(tiles, blockers, cell, kind)
  local tile, column, row = tile_of(cell, kind), grid.place(cell)
  tiles:Escribir(column, row, tile)
  for band = 0, BANDS - 1 do
    local blocks = tile == TOP or tile == SIDE_DOOR or band == 0 and (tile == DOOR or tile >= FACES[1] and tile < TOP)
    blockers:Escribir(column, row * BANDS + band, blocks and 1 or 0)
  end
end

---@param floor Floor
---@return function update
return function(floor)
  local run = world.run
  local tiles = g.Celdas{ imagen = g.Imagen("art/" .. floor.tiles .. ".png"), anchura = art.TILE, altura = art.TILE }
  local blockers = g.Celdas{ anchura = art.TILE, altura = art.TILE / BANDS, solidas = { 1 } }
  art.add("mapa", { celdas = tiles, plano = art.GROUND })
  art.add("mapa", { celdas = blockers }).rigido = g.Rigido{ tipo = "estatico" }
  g.ambiente = "#4c4e7c"
  for cell = 0, grid.LAST do lay(tiles, blockers, cell, run.cells[cell]) end

  ---@type table<integer, integer>, table<integer, Figura>, table<integer, Figura>
  local shown, furniture, loot = {}, {}, {}

  local function show_terrain(cell, kind)
    lay(tiles, blockers, cell, kind)
    if furniture[cell] then g.QuitarFigura(furniture[cell]) end
    if kind == terrain.PILLAR then
      furniture[cell] = art.add_pillar(art.corner(cell))
    elseif kind == terrain.BRAZIER then
      furniture[cell] = art.thing("brazier", art.corner(cell))
    elseif kind == terrain.FIRE then
      furniture[cell] = art.thing("fire", art.corner(cell))
      art.kindle(furniture[cell], (sight.FIRELIGHT + 2) * art.TILE)
    end
  end

  local function show_item(cell, item)
    if loot[cell] then g.QuitarFigura(loot[cell]) end
    loot[cell] = item and art.thing(item, art.corner(cell))
    if item then loot[cell].transform.plano = art.ON_GROUND end
    if item == "ember" then art.kindle(loot[cell], 4 * art.TILE) end
  end

  return function()
    for cell, kind in pairs(run.known) do
      if shown[cell] ~= kind then show_terrain(cell, kind) end
      if run.items[cell] ~= (loot[cell] and loot[cell].nombre) then show_item(cell, run.items[cell]) end
      shown[cell] = kind
    end
  end
end
