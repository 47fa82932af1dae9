-- The shape of a Tiled object, as a flat list of points: {x1, y1, x2, y2, ...}.
local outline = {}

local ELLIPSE_SIDES = 16

---@param object Node
---@return "poligono"|"linea"|"circulo"|"punto"|"texto"|"cuadrado"
function outline.kind_of(object)
  if object:boolean("capsule", false) then object:fail("a capsule is not supported") end
  return object:get("polygon") and "poligono" or object:get("polyline") and "linea"
    or object:boolean("ellipse", false) and "circulo" or object:boolean("point", false) and "punto"
    or object:get("text") and "texto" or "cuadrado"
end

---@param object Node
---@param key string
---@return number[]
local function listed_points(object, key)
  local points, text = {}, object:get(key)
  local function add(point)
    object:spend("points", 1)
    points[#points + 1] = point:number("x")
    points[#points + 1] = point:number("y")
  end
  if type(text) ~= "string" then
    for _, point in ipairs(object:list(key, "point")) do add(point) end
    return points
  end
  for pair in text:gmatch("%S+") do
    local x, y = pair:match("^([^,]*),(.*)")
    add(object:wrap({ x = x or pair, y = y }, "point"))
  end
  return points
end

---@param object Node
---@return number[] points From the object's position, before its rotation.
function outline.of(object)
  local kind = outline.kind_of(object)
  if kind == "poligono" or kind == "linea" then
    return listed_points(object, kind == "linea" and "polyline" or "polygon")
  end
  local width, height = object:number("width", 0), object:number("height", 0)
  if kind ~= "circulo" then return { 0, 0, width, 0, width, height, 0, height } end
  local points = {}
  object:spend("points", ELLIPSE_SIDES)
  for side = 1, ELLIPSE_SIDES do
    local angle = 2 * math.pi * side / ELLIPSE_SIDES
    points[side * 2 - 1], points[side * 2] = width * (1 + math.cos(angle)) / 2, height * (1 + math.sin(angle)) / 2
  end
  return points
end

---@param points number[]
---@param move fun(x: number, y: number): number, number
---@return number[]
function outline.map(points, move)
  local moved = {}
  for index = 1, #points, 2 do moved[index], moved[index + 1] = move(points[index], points[index + 1]) end
  return moved
end

---@param points number[]
---@param degrees number
---@return number[]
function outline.turned(points, degrees)
  local cosine, sine = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  return outline.map(points, function(x, y) return x * cosine - y * sine, x * sine + y * cosine end)
end

return outline
