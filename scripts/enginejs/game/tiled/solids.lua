-- Cuts outlines into what the physics collides with: boxes, and slopes with a flat bottom.

---@class Solid
---@field points number[] From the bottom left corner of the cell.
---@field open? boolean A line, which is ground to stand on.
---@field one_way? boolean

---Adds the pieces of one tile to a tile set.
---@class Cutter
---@field node Node Whom to blame.
---@field pieces number[]
---@field number integer
---@field flips integer Bit n is set for the cells whose flips, as the top four bits of their number, equal n.
---@field stairs? boolean No slopes: they are for walking up, which makes no sense seen from above.

local solids = { ANY_FLIPS = 0xffff }

local TURNED, DIAGONAL, DOWN, ACROSS = 1, 2, 4, 8
local STAIR_HEIGHT, STAIR_LIMIT = 2, 32

---Of sorting each edge that crosses a slab, beyond the usual two.
local WORK_OF_AN_EDGE = 20

---Rounding makes edges level and upright again after a turn or a mirror.
---@param coordinate number
---@return number
local function snapped(coordinate)
  return (coordinate * 1024 + 0.5) // 1 / 1024
end

---@param cutter Cutter
---@param work number
local function spend(cutter, work)
  cutter.node:spend("steps of work in its collision shapes", work)
end

---@param cutter Cutter
---@param solid Solid
---@param left number
---@param right number
---@param top_left number
---@param top_right number
---@param bottom number
local function add_piece(cutter, solid, left, right, top_left, top_right, bottom)
  cutter.node:spend("pieces in its collision shapes", 1)
  bottom = math.max(bottom, top_left, top_right)
  if bottom <= math.min(top_left, top_right) then return end
  local piece = { cutter.number, cutter.flips, solid.one_way and 1 or 0, left, right, top_left, top_right, bottom }
  table.move(piece, 1, #piece, #cutter.pieces + 1, cutter.pieces)
end

---@param edge number[] Its heights at the two sides of a slab.
---@param part number
---@return number
local function height_at(edge, part)
  return part == 1 and edge[2] or edge[1] + (edge[2] - edge[1]) * part
end

---A slanted underside becomes stairs.
---@param cutter Cutter
---@param solid Solid
---@param sides number[] The left and the right.
---@param top number[]
---@param bottom number[]
local function add_slab(cutter, solid, sides, top, bottom)
  local level_top = cutter.stairs
  local rise = math.max(math.abs(bottom[2] - bottom[1]), level_top and math.abs(top[2] - top[1]) or 0)
  local count = math.max(1, math.min(math.ceil(rise / STAIR_HEIGHT), STAIR_LIMIT))
  for stair = 1, count do
    local from, middle, to = (stair - 1) / count, (stair - 0.5) / count, stair / count
    add_piece(cutter, solid, height_at(sides, from), height_at(sides, to), height_at(top, level_top and middle or from),
      height_at(top, level_top and middle or to), height_at(bottom, middle))
  end
end

---@param points number[]
---@param left number
---@param right number
---@return number[][] edges Those that cross the slab, from the top down.
local function edges_across(points, left, right)
  local edges, x1, y1 = {}, points[#points - 1], points[#points]
  for index = 1, #points, 2 do
    local x2, y2 = points[index], points[index + 1]
    if x1 <= left and right <= x2 or x2 <= left and right <= x1 then
      local slope = (y2 - y1) / (x2 - x1)
      edges[#edges + 1] = { snapped(y1 + slope * (left - x1)), snapped(y1 + slope * (right - x1)) }
    end
    x1, y1 = x2, y2
  end
  table.sort(edges, function(a, b) return a[1] + a[2] < b[1] + b[2] end)
  return edges
end

---@param cutter Cutter
---@param solid Solid
---@param points number[]
local function cut_polygon(cutter, solid, points)
  local cuts = {}
  for index = 1, #points, 2 do cuts[#cuts + 1] = points[index] end
  spend(cutter, #cuts * #cuts)
  table.sort(cuts)
  for index = 2, #cuts do
    local sides = { cuts[index - 1], cuts[index] }
    local edges = sides[1] < sides[2] and edges_across(points, sides[1], sides[2]) or {}
    spend(cutter, math.max(#edges - 2, 0) * WORK_OF_AN_EDGE)
    for pair = 2, #edges, 2 do add_slab(cutter, solid, sides, edges[pair - 1], edges[pair]) end
  end
end

---@param cutter Cutter
---@param solid Solid
---@param points number[]
local function cut_line(cutter, solid, points)
  for index = 1, #points - 3, 2 do
    local x1, y1, x2, y2 = table.unpack(points, index, index + 3)
    if x2 < x1 then x1, y1, x2, y2 = x2, y2, x1, y1 end
    local top, bottom = math.min(y1, y2), math.max(y1, y2)
    if x1 == x2 then
      add_piece(cutter, solid, x1 - 0.5, x1 + 0.5, top, top, bottom)
    elseif cutter.stairs then
      add_slab(cutter, solid, { x1, x2 }, { y1 - STAIR_HEIGHT, y2 - STAIR_HEIGHT },
        { y1 + STAIR_HEIGHT, y2 + STAIR_HEIGHT })
    else
      add_piece(cutter, solid, x1, x2, y1, y2, bottom + 1)
    end
  end
end

---@param cutter Cutter
---@param solid Solid
---@param move? fun(x: number, y: number): number, number
function solids.cut(cutter, solid, move)
  local points = {}
  for index = 1, #solid.points, 2 do
    local x, y = solid.points[index], solid.points[index + 1]
    if move then x, y = move(x, y) end
    points[index], points[index + 1] = snapped(x), snapped(y)
  end
  (solid.open and cut_line or cut_polygon)(cutter, solid, points)
end

---@param run TileRun
---@param flips integer
---@return fun(x: number, y: number): number, number move From the drawn tile's top left corner to its cell's origin.
local function mirroring(run, flips)
  local diagonal, down, across = flips & DIAGONAL ~= 0, flips & DOWN ~= 0, flips & ACROSS ~= 0
  local width, height, shift = run.drawn_width, run.drawn_height, 0
  if diagonal then width, height, shift = height, width, run.inset_y - run.inset_x end
  return function(x, y)
    if diagonal then x, y = y, x end
    return run.offset_x + shift + (across and width - x or x), run.offset_y + shift - (down and y or height - y)
  end
end

---As `mirroring`, for a hexagonal cell, which turns about the tile's centre.
---@param run TileRun
---@param flips integer
---@return fun(x: number, y: number): number, number
local function turning(run, flips)
  local mirror = mirroring(run, flips & (ACROSS | DOWN))
  local angle = math.rad((flips & DIAGONAL ~= 0 and 60 or 0) + (flips & TURNED ~= 0 and 120 or 0))
  local cosine, sine = math.cos(angle), math.sin(angle)
  local centre_x, centre_y = mirror(run.drawn_width / 2, run.drawn_height / 2)
  return function(x, y)
    x, y = mirror(x, y)
    x, y = x - centre_x, y - centre_y
    return centre_x + x * cosine - y * sine, centre_y + x * sine + y * cosine
  end
end

---Cuts a tile's solids for each of the ways in which a cell may flip it.
---@param cutter Cutter
---@param shapes Solid[] From the top left corner of the tile's image.
---@param run TileRun
---@param hexagonal? boolean
function solids.cut_tile(cutter, shapes, run, hexagonal)
  local scale_x, scale_y = run.drawn_width / run.width, run.drawn_height / run.height
  for flips = 0, 15, hexagonal and 1 or 2 do
    local place = (hexagonal and turning or mirroring)(run, flips)
    local function move(x, y) return place(x * scale_x, y * scale_y) end
    cutter.flips = 1 << flips
    for _, solid in ipairs(shapes) do solids.cut(cutter, solid, move) end
  end
end

return solids
