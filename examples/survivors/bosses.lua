-- The two bosses. Each shows what it is about to do, in time for the player to get away.
local art = require "art"
local effects = require "effects"
local hero = require "hero"
local horde = require "horde"
local layers = require "layers"
local pickups = require "pickups"
local run = require "run"
local yard = require "yard"

local bosses = {}

---@param boss Figura
---@param speed number
local function set_speed(boss, speed)
  boss.speed, boss.rigido.rapidez = speed, speed
end

---Stands and swells. It waits.
---@param boss Figura
local function wind_up(boss)
  set_speed(boss, 0)
  g.Esperar(g.Interpolar(boss.transform, 0.2, { escalaX = 1.25, escalaY = 0.85 }, { vaiven = true, veces = 2 }))
end

---Rushes in a straight line, so a step aside avoids it. It waits.
---@param boss Figura
local function charge(boss)
  local body = boss.rigido --[[@as Rigido]]
  set_speed(boss, 160)
  g.Esperar()
  body.objetivo = nil
  g.Esperar(0.9)
  body.objetivo = run.hero
end

---@param boss Figura
local function cast_ring(boss)
  local x, y = boss:Centro()
  local count, turn = 14, math.random()
  for index = 1, count do
    local angle = 2 * math.pi * (index + turn) / count
    local orb = art.add("orb", x, y, {
      tipo = "cinematico", sensor = true, margen = 2, capa = layers.CURSE, mascara = layers.HERO,
      vx = 85 * math.cos(angle), vy = 85 * math.sin(angle),
    })
    orb.transform.plano, orb.transform.duracion = 6, 6
    function orb.collisionListener() hero.hurt(15) end
  end
end

local MOVES = { gourd = { charge }, snuffer = { cast_ring, cast_ring, charge } }

---@param name "gourd"|"snuffer"
---@return Figura
function bosses.add(name)
  local boss = horde.add(name, yard.out_of_sight())
  boss.transform.plano, run.boss = 1, boss
  g.AgregarFigura(g.Figura{ tipo = "luz", padre = boss, transform = { x = 22, y = 22, radio = 90, relleno = art.RED } })
  effects.announce(boss.kind.title .. " has come")
  effects.sound("roar")
  function boss.on_death(x, y)
    effects.burst(x, y, art.GOLD, 90)
    g.camara:Sacudir(10, 0.6)
    if run.boss == boss then run.boss = nil end
    if name == "snuffer" then run.outcome = run.outcome or "won" else pickups.drop("chest", x, y) end
  end
  g.Rutina(function()
    for turn = 0, math.maxinteger do
      set_speed(boss, boss.kind.speed)
      g.Esperar(1 + 2 * boss.health / boss.kind.health)
      if boss.health > 0 then wind_up(boss) end
      if boss.health <= 0 then return end
      MOVES[name][turn % #MOVES[name] + 1](boss)
    end
  end)
  return boss
end

return bosses
