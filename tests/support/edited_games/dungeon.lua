-- A generated grid, with a hero and monsters on its floor and a figure for each of them.
local COLORS = { "gold", "orange", "pink", "lime" }

local game = {}

function game.settings(random)
  return { size = 24, rooms = 5, monsters = 3, radius = 1, color = "gold", sight = 4, digs = random(2) == 1,
    starts_in_room = random(2) == 1 }
end

function game.source(settings)
  return ("local SIZE = %d\nlocal ROOMS = %d\nlocal MONSTERS = %d\nlocal SIGHT = %d\n"):format(settings.size,
    settings.rooms, settings.monsters, settings.sight), ([[
local grid, rooms, x, y = {}, {}, 10, 10
for row = 1, SIZE do
  grid[row] = {}
  for column = 1, SIZE do grid[row][column] = "#" end
end
local RADIUS = %d
for _ = 1, ROOMS do
  local cx, cy = math.random(5, SIZE - 4), math.random(5, SIZE - 4)
  while x ~= cx do grid[y][x], x = ".", x + (cx > x and 1 or -1) end
  while y ~= cy do grid[y][x], y = ".", y + (cy > y and 1 or -1) end
  for dy = -RADIUS, RADIUS do
    for dx = -RADIUS, RADIUS do grid[y + dy][x + dx] = "." end
  end
  rooms[#rooms + 1] = { x = x, y = y }
end
grid[10][10] = "."
local function creature(cx, cy)
  local figure = g.AgregarFigura(g.Figura{ tipo = "circulo",
    transform = g.Transform{ x = cx * 8, y = cy * 8, radio = 3, relleno = "%s" } })
  return { x = cx, y = cy, figure = figure }
end
local hero = creature(%s)
local monsters = {}
for i = 1, MONSTERS do
  local room = rooms[math.random(#rooms)]
  monsters[i] = creature(room.x, room.y)
end
local function walk(who, digs)
  local step = math.random(4)
  local cx, cy = who.x + ({ 1, -1, 0, 0 })[step], who.y + ({ 0, 0, 1, -1 })[step]
  if digs and cx > 1 and cy > 1 and cx < SIZE and cy < SIZE then grid[cy][cx] = "." end
  if grid[cy][cx] ~= "." then return end
  who.x, who.y, who.figure.transform.x, who.figure.transform.y = cx, cy, cx * 8, cy * 8
end
function act()
  for _ = 1, 4 do walk(hero, %s) end
  if monsters[1] and math.random(2) == 1 then walk(monsters[math.random(#monsters)]) end
end
function check()
  assert(#grid == SIZE and #grid[SIZE] == SIZE and #rooms == ROOMS and #monsters == MONSTERS, "a count is wrong")
  assert(#g.figuras == MONSTERS + 1, "a figure is doubled or lost")
  for _, who in ipairs{ hero, table.unpack(monsters) } do
    assert(grid[who.y][who.x] == ".", "somebody is inside a wall")
    assert(who.figure.transform.x == who.x * 8 and who.figure.transform.y == who.y * 8, "a figure is out of place")
  end
  local reached = {}
  local function flood(cx, cy)
    if grid[cy][cx] == "#" or reached[cy * 100 + cx] then return end
    reached[cy * 100 + cx] = true
    flood(cx + 1, cy) flood(cx - 1, cy) flood(cx, cy + 1) flood(cx, cy - 1)
  end
  flood(hero.x, hero.y)
  for cy, row in ipairs(grid) do
    for cx, cell in ipairs(row) do assert(cell == "#" or reached[cy * 100 + cx], "some floor is cut off") end
  end
end
function look()
  return { size = #grid, rooms = #rooms, monsters = #monsters, radius = RADIUS, sight = SIGHT,
    color = hero.figure.transform.relleno }
end]]):format(settings.radius, settings.color, settings.starts_in_room and "rooms[1].x, rooms[1].y" or "10, 10",
    settings.digs)
end

function game.expected(settings)
  return settings
end

game.edits = {
  function(settings, random) settings.size = random(20, 30) end,
  function(settings, random) settings.rooms = random(2, 8) end,
  function(settings, random) settings.monsters = random(0, 6) end,
  function(settings, random) settings.radius = random(0, 2) end,
  function(settings, random) settings.color = COLORS[random(#COLORS)] end,
  function(settings, random) settings.sight = random(9) end,
}

game.certain = { color = true, sight = true }

return game
