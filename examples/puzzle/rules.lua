-- The puzzle itself, with no figures: a board of pieces, and where its light goes.
-- A colour is three bits, so that mixing is `|`.
local COLORS = { R = 1, G = 2, Y = 3, B = 4, M = 5, C = 6, W = 7 }
local DIRECTIONS = { [">"] = { 1, 0 }, ["<"] = { -1, 0 }, ["^"] = { 0, -1 }, ["v"] = { 0, 1 } }

---@class Piece
---@field kind "empty"|"rock"|"mirror"|"glass"|"lamp"|"flower"
---@field column integer
---@field row integer
---@field slant? integer 1 for \ and -1 for /.
---@field color? integer
---@field dx? integer Where a lamp points.
---@field dy? integer

---@class Board
---@field pieces Piece[] Row by row.
---@field columns integer
---@field rows integer

---The light between the centres of two neighbouring cells.
---@class Ray
---@field column number Of its middle.
---@field row number
---@field upright boolean
---@field color integer
---@field distance integer In cells, from the nearest lamp.

local rules = {}

---@param word string
---@return table
local function read_piece(word)
  if word == "." then return { kind = "empty" } end
  if word == "#" then return { kind = "rock" } end
  if COLORS[word] then return { kind = "flower", color = COLORS[word] } end
  if word:find("^[/\\]") then
    return { kind = #word == 1 and "mirror" or "glass", slant = word:find("/") and -1 or 1 }
  end
  local color, arrow = word:match("^([rgb])([<>^v])$")
  assert(color, ("a plan has the unknown piece '%s'"):format(word))
  return { kind = "lamp", color = COLORS[color:upper()], dx = DIRECTIONS[arrow][1], dy = DIRECTIONS[arrow][2] }
end

---@param plan string As in levels.lua.
---@return Board
function rules.read(plan)
  local board = { pieces = {}, columns = 0, rows = 0 }
  for line in plan:gmatch("%S[^\n]*") do
    local column = 0
    board.rows = board.rows + 1
    for word in line:gmatch("%S+") do
      local piece = read_piece(word)
      column = column + 1
      piece.column, piece.row = column, board.rows
      table.insert(board.pieces, piece)
    end
    assert(board.rows == 1 or column == board.columns, "the rows of a plan must have the same length")
    board.columns = column
  end
  return board
end

---@param board Board
---@param column integer
---@param row integer
---@return Piece?
local function piece_at(board, column, row)
  return column >= 1 and column <= board.columns and board.pieces[(row - 1) * board.columns + column] or nil
end

---Follows the light of every lamp.
---@param board Board
---@return table<Piece, integer> light The colour that reaches each piece.
---@return table<string, Ray> rays By their place.
function rules.shine(board)
  local light, rays, followed = {}, {}, {}

  local function follow(from, dx, dy, color, distance)
    local column, row = from.column + dx / 2, from.row + dy / 2
    local place = column .. " " .. row
    local journey = ("%s %d %d"):format(place, dx + dy, color)
    if followed[journey] then return end -- Glass can send light round in a ring.
    followed[journey] = true

    local ray = rays[place] or { column = column, row = row, upright = dx == 0, color = 0, distance = distance }
    rays[place], ray.color, ray.distance = ray, ray.color | color, math.min(ray.distance, distance)

    local piece = piece_at(board, from.column + dx, from.row + dy)
    if not piece or piece.kind == "rock" or piece.kind == "lamp" then return end
    light[piece] = (light[piece] or 0) | color
    if piece.slant then follow(piece, dy * piece.slant, dx * piece.slant, color, distance + 1) end
    if piece.kind ~= "mirror" then follow(piece, dx, dy, color, distance + 1) end
  end

  for _, piece in ipairs(board.pieces) do
    if piece.kind == "lamp" then follow(piece, piece.dx, piece.dy, piece.color, 0) end
  end
  return light, rays
end

---@param board Board
---@param light table<Piece, integer>
---@return boolean
function rules.is_solved(board, light)
  for _, piece in ipairs(board.pieces) do
    if piece.kind == "flower" and light[piece] ~= piece.color then return false end
  end
  return true
end

return rules
