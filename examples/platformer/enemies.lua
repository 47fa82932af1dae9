-- What bites. A map asks for one with a line whose class is one of KINDS.
local art = require "art"
local effects = require "effects"
local hero = require "hero"
local layers = require "layers"
local paths = require "paths"
local score = require "score"

local BOUNCE_SPEED = 350
local STOMP_DEPTH = 11 -- Feet that touch an enemy within this of its top squash it, even from the side.
local KINDS = {
  beetle = { speed = 24, color = "#9d62e8" },
  urchin = { speed = 32, spiky = true },
  bee = { color = "#ffcf3f" }, -- With no walking speed, it flies.
}

---@param enemy Figura
---@param color string
local function squash(enemy, color)
  local x, y = enemy:AMundo(8, 8)
  g.QuitarFigura(enemy)
  effects.play("stomp")
  effects.burst(x, y, color, 18)
  effects.popup(score.add("stomps"), x, y - 12)
  g.camara:Sacudir(2, 0.15)
end

---@param enemy Figura
---@param other Figura?
local function meet(enemy, other)
  if other ~= g.Buscar("fox") then return end
  ---@cast other Hero
  local kind = KINDS[enemy.kind]
  local _, feet = hero.feet(other)
  if kind.spiky or feet > enemy.transform.y + STOMP_DEPTH then return hero.hurt(other) end
  squash(enemy, kind.color)
  hero.launch(other, BOUNCE_SPEED, true)
end

---@param object table
local function spawn(object)
  local speed = KINDS[object.clase].speed
  local enemy = art.stand(object.clase, object.x, object.y, {
    tipo = speed and "dinamico" or "cinematico",
    capa = layers.ENEMY, mascara = layers.GROUND | layers.HERO,
    margenIzquierda = 2, margenDerecha = 2, margenArriba = 6,
  })
  enemy.kind, enemy.collisionListener = object.clase, meet
  g.Etiquetar(enemy, "enemy")
  paths.follow(enemy, object, speed)
end

---@type table<string, fun(object: table)>
local enemies = {}
for name in pairs(KINDS) do enemies[name] = spawn end
return enemies
