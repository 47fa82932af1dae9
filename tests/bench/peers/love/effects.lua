-- scenes/effects.lua on ParticleSystems, tweens in plain tables drawn by a SpriteBatch, and one Text for all labels.
local count, load_image = ...
local ball = load_image "ball.png"
local random, graphics = require "common.random", love.graphics

local emitters, sprites, tweens, letters = {}, {}, 0, 0
for i = 1, 50 do
  local emitter = graphics.newParticleSystem(ball, count / 50 + 50)
  emitter:setEmissionRate(count / 50)
  emitter:setParticleLifetime(1)
  emitter:setSpeed(50, 150)
  emitter:setSpread(2 * math.pi)
  emitter:setLinearAcceleration(0, 120)
  emitter:setSizes(8 / 32, 2 / 32)
  emitter:setColors(1, 1, 0, 1, 1, 0, 0, 0)
  emitters[i] = emitter
end

local function begin(s)
  tweens = tweens + 1
  s.age, s.x0, s.y0, s.alpha0 = 0, s.x, s.y, s.alpha
  s.dx, s.dy, s.dalpha = random() * 1264 - s.x, random() * 704 - s.y, 0.3 + random() * 0.7 - s.alpha
end
for i = 1, 5000 do
  sprites[i] = { x = random() * 1264, y = random() * 704, alpha = 1, steps = 30 + i % 60 }
  begin(sprites[i])
end

local batch, labels = graphics.newSpriteBatch(ball, #sprites, "stream"), graphics.newText(graphics.setNewFont(16))
local now

local function update(step)
  now = step
  for i, emitter in ipairs(emitters) do
    emitter:setPosition(640 + 500 * math.cos(i + step / 80), 330 + 220 * math.sin(i * 2 + step / 60))
    emitter:update(1 / 60)
  end
  for i = 1, #sprites do
    local s = sprites[i]
    s.age = s.age + 1
    local t = s.age / s.steps
    t = 2 * t * t - math.max(2 * t - 1, 0) ^ 2 -- inOutQuad
    s.x, s.y, s.alpha = s.x0 + s.dx * t, s.y0 + s.dy * t, s.alpha0 + s.dalpha * t
    if s.age == s.steps then begin(s) end
  end
end

local function draw()
  graphics.setColor(1, 1, 1)
  for _, emitter in ipairs(emitters) do graphics.draw(emitter) end
  local add, set_color = batch.add, batch.setColor
  batch:clear()
  for i = 1, #sprites do
    local s = sprites[i]
    set_color(batch, 1, 1, 1, s.alpha)
    add(batch, s.x, s.y, 0, 0.5)
  end
  graphics.draw(batch)
  graphics.setColor(0, 0, 0)
  labels:clear()
  for i = 1, 300 do
    local text = "HP " .. now * i % 10000
    letters = letters + #text
    labels:add(text, (i - 1) % 12 * 106, math.floor((i - 1) / 12) * 28)
  end
  graphics.draw(labels)
end

return update, draw, function()
  local alive, x = 0, 0
  for _, emitter in ipairs(emitters) do alive = alive + emitter:getCount() end
  for _, s in ipairs(sprites) do x = x + s.x end
  return ("particles %d, tweens begun %d, mean x %.1f, letters %d"):format(alive, tweens, x / #sprites, letters)
end
