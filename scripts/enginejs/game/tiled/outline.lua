-- The shape of a Tiled object, as a flat list of points: {x1, y1, x2, y2, ...}.
local outline = {}

local ELLIPSE_SIDES = 16

---Each field that gives a shape, and the shape's name.
local KINDS = {
  { "polygon", "poligono" }, { "polyline", "linea" }, { "ellipse", "circulo", is_flag = true },
  { "capsule", "capsula", is_flag = true }, { "point", "punto", is_flag = true }, { "text", "texto" },
}

---An instance's own shape takes the place of its template's.
---@param object Node
---@return "poligono"|"linea"|"circulo"|"capsula"|"punto"|"texto"|"cuadrado"
function outline.kind_of(object)
  for _, kind in ipairs(KINDS) do
    if object.data[kind[1]] and (not kind.is_flag or object:boolean(kind[1], false)) then return kind[2] end
  end
  return object.fallback and outline.kind_of(object.fallback) or "cuadrado"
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

---@param width number
---@param height number
---@return number[]
function outline.rectangle(width, height)
  return { 0, 0, width, 0, width, height, 0, height }
end

---@param width number
---@param height number
---@return number[]
local function capsule_points(width, height)
  local points, radius, quarter = {}, math.min(width, height) / 2, ELLIPSE_SIDES // 4
  for corner = 0, 3 do
    local x, y = corner % 3 == 0 and width - radius or radius, corner < 2 and height - radius or radius
    for side = corner * quarter, (corner + 1) * quarter do
      local angle = 2 * math.pi * side / ELLIPSE_SIDES
      table.move({ x + radius * math.cos(angle), y + radius * math.sin(angle) }, 1, 2, #points + 1, points)
    end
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
  if kind ~= "circulo" and kind ~= "capsula" then return outline.rectangle(width, height) end
  object:spend("points", ELLIPSE_SIDES)
  if kind == "capsula" then return capsule_points(width, height) end
  local points = {}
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
