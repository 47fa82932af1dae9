-- scenes/dungeon.lua, with its searches in Lua. The map is static SpriteBatches, drawn where in view.
local count, load_image = ...
local ball = load_image "ball.png"
local cave, paths, graphics = require "dungeon.map", require "dungeon.paths", love.graphics
local column, row, floor = paths.column, paths.row, math.floor
local TILE, CHUNK = 16, 32
local ACROSS, SIZE = cave.SIDE / CHUNK, cave.SIDE * TILE

local chunks = {}
local rock, ground = graphics.newQuad(0, 0, TILE, TILE, 32, 32), graphics.newQuad(TILE, TILE, TILE, TILE, 32, 32)
for i = 0, ACROSS * ACROSS - 1 do chunks[i] = graphics.newSpriteBatch(ball, CHUNK * CHUNK, "static") end
for cell, solid in ipairs(cave.wall) do
  local chunk = chunks[floor(row[cell] / CHUNK) * ACROSS + floor(column[cell] / CHUNK)]
  chunk:add(solid and rock or ground, column[cell] * TILE, row[cell] * TILE)
end

local function walker(speed)
  local cell = cave.room()
  return { cell = cell, x = column[cell] * TILE, y = row[cell] * TILE, speed = speed }
end

local function walk(w, choose)
  local dx, dy, speed = column[w.cell] * TILE - w.x, row[w.cell] * TILE - w.y, w.speed
  w.x, w.y = w.x + math.max(-speed, math.min(dx, speed)), w.y + math.max(-speed, math.min(dy, speed))
  if math.abs(dx + dy) <= speed then w.cell = choose(w.cell) end
end

local player, walkers, route = walker(8), {}, {}
for i = 1, count do walkers[i] = walker(i % 2 == 0 and 2 or 4) end

local function wander(cell)
  while #route == 0 do route = paths.find(cell, cave.room()) end
  return table.remove(route)
end

local reached, length = 0, 0
local function update()
  walk(player, wander)
  reached = reached + paths.flood(player.cell)
  for _ = 1, 4 do length = length + #paths.find(cave.room(), cave.room()) end
  for i = 1, count do walk(walkers[i], paths.downhill) end
end

local batch = graphics.newSpriteBatch(ball, count + 1, "stream")

local function draw()
  local left = math.max(0, math.min(player.x + TILE / 2 - 640, SIZE - 1280))
  local top = math.max(0, math.min(player.y + TILE / 2 - 360, SIZE - 720))
  graphics.origin()
  graphics.translate(-left, -top)
  for y = floor(top / TILE / CHUNK), floor((top + 719) / TILE / CHUNK) do
    for x = floor(left / TILE / CHUNK), floor((left + 1279) / TILE / CHUNK) do graphics.draw(chunks[y * ACROSS + x]) end
  end
  batch:clear()
  batch:add(player.x, player.y, 0, 0.5)
  for _, w in ipairs(walkers) do
    if w.x > left - TILE and w.x < left + 1280 and w.y > top - TILE and w.y < top + 720 then
      batch:add(w.x, w.y, 0, 0.5)
    end
  end
  graphics.draw(batch)
end

return update, draw, function()
  local away = 0
  for _, w in ipairs(walkers) do away = away + math.abs(w.x - player.x) + math.abs(w.y - player.y) end
  return ("cells flooded %d, path cells %d, walkers %.1f px from the player"):format(reached, length, away / count)
end
