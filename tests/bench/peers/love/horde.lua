-- scenes/horde.lua on flat arrays and a SpriteBatch.
-- Enemies are sorted into a grid, and each pair is pushed apart once a step.
local count, load_image = ...
local ball = load_image "ball.png"
local random, overlap, graphics = require "common.random", require "common.overlap", love.graphics
local sqrt, floor, min, max = math.sqrt, math.floor, math.min, math.max
local RADIUS, SPEED, BULLET_SPEED = 5, 50 / 60, 400 / 60
local CELL, COLUMNS, ROWS = 2 * RADIUS, 140, 84

local xs, ys, cells, sorted, first = {}, {}, {}, {}, {}
for i = 1, count do xs[i], ys[i], cells[i], sorted[i] = random() * 1280, random() * 720, 0, 0 end
local bullets, numbers, now, fired, kills, px, py = {}, {}, 0, 0, 0, 0, 0

local function cell_at(x, y)
  return min(max(floor(y / CELL) + 6, 1), ROWS - 2) * COLUMNS + min(max(floor(x / CELL) + 6, 2), COLUMNS - 2)
end

-- Afterwards a cell's enemies are sorted[first[cell]] to sorted[first[cell + 1] - 1].
local function fill_grid()
  for cell = 1, COLUMNS * ROWS + 1 do first[cell] = 0 end
  for i = 1, count do
    local cell = cell_at(xs[i], ys[i])
    cells[i], first[cell] = cell, first[cell] + 1
  end
  local total = 1
  for cell = 1, COLUMNS * ROWS + 1 do total = total + first[cell]; first[cell] = total end
  for i = 1, count do
    local place = first[cells[i]] - 1
    first[cells[i]], sorted[place] = place, i
  end
end

local function push(i, from, to)
  for place = from, to do
    local j = sorted[place]
    local dx, dy = xs[j] - xs[i], ys[j] - ys[i]
    local share = max(RADIUS / sqrt(dx * dx + dy * dy + 1e-9) - 0.5, 0)
    xs[i], ys[i], xs[j], ys[j] = xs[i] - dx * share, ys[i] - dy * share, xs[j] + dx * share, ys[j] + dy * share
  end
end

local function separate()
  for place = 1, count do
    local i = sorted[place]
    local cell = cells[i]
    push(i, place + 1, first[cell + 2] - 1)
    push(i, first[cell + COLUMNS - 1], first[cell + COLUMNS + 2] - 1)
  end
end

local function struck(x, y)
  local cell = cell_at(x, y)
  for middle = cell - COLUMNS, cell + COLUMNS, COLUMNS do
    for place = first[middle - 1], first[middle + 2] - 1 do
      local i = sorted[place]
      if (xs[i] - x) ^ 2 + (ys[i] - y) ^ 2 < (RADIUS + 3) ^ 2 then return i end
    end
  end
end

local function kill(i)
  numbers[#numbers + 1] = { x = xs[i], y = ys[i], text = tostring(10 + kills % 90), born = now }
  kills = kills + 1
  local along = random()
  if kills % 2 == 0 then
    xs[i], ys[i] = along * 1280, kills % 4 == 0 and -10 or 730
  else
    xs[i], ys[i] = kills % 4 == 1 and -10 or 1290, along * 720
  end
end

local function update(step)
  now, px, py = step, 640 + 250 * math.cos(step / 200), 360 + 250 * math.sin(step / 200)
  local least, aimX, aimY = math.huge, 0, 0
  for i = 1, count do
    local dx, dy = px - xs[i], py - ys[i]
    local distance = sqrt(dx * dx + dy * dy) + 1e-9
    xs[i], ys[i] = xs[i] + dx / distance * SPEED, ys[i] + dy / distance * SPEED
    if distance < least then least, aimX, aimY = distance, -dx / distance, -dy / distance end
  end
  fill_grid()
  separate()
  while fired < step * 100 / 60 do
    fired = fired + 1
    bullets[#bullets + 1] = { x = px, y = py, vx = aimX * BULLET_SPEED, vy = aimY * BULLET_SPEED, born = step }
  end
  for i = #bullets, 1, -1 do
    local b = bullets[i]
    b.x, b.y = b.x + b.vx, b.y + b.vy
    local enemy = struck(b.x, b.y)
    if enemy then kill(enemy) end
    if enemy or step - b.born >= 59 then bullets[i] = bullets[#bullets]; bullets[#bullets] = nil end
  end
  while numbers[1] and step - numbers[1].born >= 48 do table.remove(numbers, 1) end
end

local batch = graphics.newSpriteBatch(ball, count + 200, "stream")
graphics.setNewFont(16)

local function draw()
  local add = batch.add
  batch:clear()
  batch:setColor(0.86, 0.08, 0.24)
  for i = 1, count do add(batch, xs[i] - RADIUS, ys[i] - RADIUS, 0, RADIUS / 16) end
  batch:setColor(0, 0, 0.5)
  add(batch, px - 8, py - 8, 0, 0.5)
  batch:setColor(1, 0.65, 0)
  for _, b in ipairs(bullets) do add(batch, b.x - 3, b.y - 3, 0, 3 / 16) end
  graphics.setColor(1, 1, 1)
  graphics.draw(batch)
  for _, number in ipairs(numbers) do
    local left = (1 - (now - number.born) / 48) ^ 2
    graphics.setColor(0, 0, 0, left)
    graphics.print(number.text, number.x, number.y - 40 * (1 - left))
  end
end

return update, draw, function()
  local away = 0
  for i = 1, count do away = away + sqrt((xs[i] - px) ^ 2 + (ys[i] - py) ^ 2) end
  return ("fired %d, kills %d, enemies %.0f px from the player, overlap %.2f px")
    :format(fired, kills, away / count, overlap(count, 2 * RADIUS, function(i) return xs[i], ys[i] end))
end
