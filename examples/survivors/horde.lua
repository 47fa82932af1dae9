-- How enemies arrive, are struck and die. The engine steers them and keeps them apart, so no loop here visits them all.
local art = require "art"
local effects = require "effects"
local kinds = require "kinds"
local layers = require "layers"
local pickups = require "pickups"
local run = require "run"

local horde = {}

local FLASH = 0.1 -- Seconds for which a struck enemy is white, and reels back.
local RECOIL = 50

---@param name string
---@param x number
---@param y number
---@return Figura
function horde.add(name, x, y)
  local kind = kinds[name] or error("there is no enemy called " .. name)
  local speed = kind.speed * (0.85 + 0.3 * math.random())
  local enemy = art.add(name, x, y, {
    blando = true, objetivo = run.hero, rapidez = speed, margen = kind.margin, capa = layers.ENEMY,
    mascara = layers.SHOT | (kind.title and 0 or layers.HERO | layers.ENEMY) | (kind.flies and 0 or layers.GRAVE),
  })
  enemy.kind, enemy.health, enemy.speed = kind, kind.health, speed
  run.enemies = run.enemies + 1
  return enemy
end

---@param enemy Figura
local function kill(enemy)
  local x, y = enemy:Centro()
  run.enemies, run.kills = run.enemies - 1, run.kills + 1
  run.dust:Emitir(4, x, y)
  pickups.drop_gem(enemy.kind.worth, x, y)
  -- The odds lengthen as the kills mount up, so that a late crowd does not pave the yard with hearts.
  if math.random(80 + run.kills // 6) == 1 then pickups.drop(math.random(3) == 1 and "magnet" or "heart", x, y) end
  if enemy.on_death then enemy.on_death(x, y) end
  enemy.rigido.capa, enemy.transform.duracion = 0, 0.2 -- On no layer, nothing meets it or finds it.
  g.Interpolar(enemy.transform, 0.2, { escalaX = 1.6, escalaY = 0.1, opacidad = 0.2 })
end

---@param enemies Figura[]
---@param damage number Before the hero's might.
function horde.strike(enemies, damage)
  if #enemies == 0 then return end
  damage = damage * run.might
  for _, enemy in ipairs(enemies) do
    if enemy.health > 0 then
      enemy.health = enemy.health - damage
      enemy.transform.destello = enemy.kind.title and "#ffffff80" or "white"
      effects.damage(damage, enemy)
      if not enemy.kind.title then enemy.rigido.rapidez = -RECOIL end
      if enemy.health <= 0 then kill(enemy) end
    end
  end
  effects.sound("hit")
  g.Despues(FLASH, function()
    for _, enemy in ipairs(enemies) do
      if enemy.health > 0 then enemy.transform.destello, enemy.rigido.rapidez = nil, enemy.speed end
    end
  end)
end

---@param x number
---@param y number
---@param radius number
---@param damage number
function horde.strike_circle(x, y, radius, damage)
  horde.strike(g.FigurasEnCirculo(x, y, radius, layers.ENEMY), damage)
end

return horde
