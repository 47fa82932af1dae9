-- A cell is one integer, counted along rows from 0. Celdas speaks in columns and rows, and this converts.
local COLUMNS, ROWS = 44, 30

local grid = {
  COLUMNS = COLUMNS, ROWS = ROWS, LAST = COLUMNS * ROWS - 1,
  ---What to add to a cell to move. Each floor has a border of walls, so no move wraps round.
  SIDES = { 1, COLUMNS, -1, -COLUMNS },
  AROUND = { 1, COLUMNS + 1, COLUMNS, COLUMNS - 1, -1, -COLUMNS - 1, -COLUMNS, -COLUMNS + 1 },
}

---@param column integer
---@param row integer
---@return integer
function grid.cell(column, row) return row * COLUMNS + column end

---@param cell integer
---@return integer column
---@return integer row
function grid.place(cell) return cell % COLUMNS, cell // COLUMNS end

---@param a integer
---@param b integer
---@return number cells In a straight line.
function grid.distance(a, b)
  local across, down = a % COLUMNS - b % COLUMNS, a // COLUMNS - b // COLUMNS
  return math.sqrt(across * across + down * down)
end

---@param from integer
---@param to integer
---@return integer? side The move that leads straight there, if they share a row or a column.
function grid.aim(from, to)
  if from // COLUMNS == to // COLUMNS then return to > from and 1 or -1 end
  if from % COLUMNS == to % COLUMNS then return to > from and COLUMNS or -COLUMNS end
end

---@param cells Celdas
---@param from integer
---@param is_wanted fun(cell: integer): boolean
---@return integer? cell The one with the shortest walk.
function grid.nearest(cells, from, is_wanted)
  local list = cells:Campo(grid.place(from)):Cercanas()
  for at = 1, #list, 2 do
    local cell = grid.cell(list[at], list[at + 1])
    if is_wanted(cell) then return cell end
  end
end

---@param cells Celdas
---@param from integer
---@param to integer It may be solid, as a brazier is: then the last move walks into it.
---@return integer? cell The next on a shortest way.
function grid.toward(cells, from, to)
  local way = cells:Camino(from % COLUMNS, from // COLUMNS, to % COLUMNS, to // COLUMNS, false, true)
  return way and way[3] and grid.cell(way[3], way[4])
end

return grid
