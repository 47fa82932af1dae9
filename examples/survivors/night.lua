-- The difficulty curve: who comes when, and how many.
local bosses = require "bosses"
local effects = require "effects"
local horde = require "horde"
local run = require "run"
local yard = require "yard"

local night = { MOST_ENEMIES = 5000 }

local WAVE_SECONDS = 30

---@class Wave
---@field rate number Enemies a second.
---@field mix string[] Each is as likely as the others.
---@field ring? [string, integer] So many come at once as it begins.
---@field boss? "gourd"|"snuffer"
---@field zoom? number
---@field news? string

---@type Wave[] The last goes on until its boss is dead.
night.WAVES = {
  { rate = 3, mix = { "spider", "spider", "zombie" }, ring = { "spider", 10 } },
  { rate = 6, mix = { "spider", "zombie", "bat" } },
  { rate = 9, mix = { "spider", "zombie", "zombie" }, ring = { "bat", 60 }, zoom = 2, news = "Wings in the dark" },
  { rate = 12, mix = { "spider", "zombie", "bat", "skeleton" }, boss = "gourd" },
  { rate = 18, mix = { "spider", "zombie", "skeleton" }, ring = { "zombie", 200 }, news = "The graves open" },
  { rate = 26, mix = { "spider", "bat", "zombie", "skeleton", "ghost" }, zoom = 1.5 },
  { rate = 35, mix = { "spider", "zombie", "skeleton" }, ring = { "pumpkin", 90 }, boss = "gourd" },
  { rate = 60, mix = { "spider", "bat", "zombie", "skeleton", "ghost" } },
  {
    rate = 130, mix = { "spider", "spider", "zombie", "zombie", "skeleton" }, ring = { "ghost", 300 }, zoom = 1.25,
    news = "They are all awake",
  },
  {
    rate = 300, mix = { "spider", "spider", "zombie", "zombie", "skeleton", "skeleton", "ghost", "pumpkin" },
    boss = "snuffer",
  },
}

---Brings enemies in from out of sight, as far as there is room.
---@param mix string[]
---@param count integer
function night.send(mix, count)
  for _ = 1, math.min(count, night.MOST_ENEMIES - run.enemies) do
    horde.add(mix[math.random(#mix)], yard.out_of_sight())
  end
end

---@param wave Wave
local function begin(wave)
  if wave.news then effects.announce(wave.news) end
  if wave.boss then bosses.add(wave.boss) end
  if wave.ring then night.send({ wave.ring[1] }, wave.ring[2]) end
  if wave.zoom then g.Interpolar(g.camara, 3, { zoom = wave.zoom }, "inOutSine") end
end

---@param dt number
function night.advance(dt)
  local before, number = run.seconds, math.min(run.seconds // WAVE_SECONDS + 1, #night.WAVES)
  local wave = night.WAVES[number]
  run.seconds = before + dt
  if run.wave ~= number then
    run.wave = number
    begin(wave)
  end
  night.send(wave.mix, math.floor(run.seconds * wave.rate) - math.floor(before * wave.rate))
end

return night
