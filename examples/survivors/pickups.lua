-- What enemies leave behind: gems, which are experience, and rarer things.
local art = require "art"
local effects = require "effects"
local layers = require "layers"
local run = require "run"
local yard = require "yard"

local pickups = {}

local PULL, GRASP = 45, 8 -- Within these distances a thing flies to the hero, and is taken.
local MOST_GEMS = 500 -- Past this, a new gem adds its worth to the nearest.

---@param thing Figura
local function attract(thing)
  local body = thing.rigido --[[@as Rigido]]
  body.tipo, body.capa, body.objetivo, body.rapidez = "dinamico", layers.PICKUP, run.hero, -90
  g.Interpolar(body, 0.5, { rapidez = 420 })
end

---@type table<string, fun(thing: Figura)>
local USES = {
  gem = function(gem)
    run.gems = run.gems - 1
    run.learn(gem.worth)
  end,
  heart = function() run.heal(30) end,
  chest = function() run.choices_due = run.choices_due + 2 end,
  magnet = function()
    for _, gem in ipairs(g.Etiquetadas("gem")) do attract(gem) end
  end,
}

---@param use string
---@param picture string
---@param x number
---@param y number
---@param layer integer
---@return Figura
local function add(use, picture, x, y, layer)
  local thing = art.add(picture, x, y, { tipo = "estatico", sensor = true, capa = layer, mascara = 0 })
  thing.use, thing.etiquetas, thing.transform.plano = use, use, use == "gem" and -1 or 1
  return thing
end

---@param name "heart"|"chest"|"magnet"
---@param x number
---@param y number
function pickups.drop(name, x, y)
  x, y = yard.clamp(x, y)
  add(name, name, x, y, layers.PICKUP)
end

---@param worth integer
---@param x number
---@param y number
function pickups.drop_gem(worth, x, y)
  x, y = yard.clamp(x, y)
  local gem = g.MasCercana(x, y, run.gems < MOST_GEMS and 5 or 400, layers.GEM)
  if not gem then
    gem = add("gem", "blue gem", x, y, layers.GEM)
    run.gems = run.gems + 1
  end
  gem.worth = (gem.worth or 0) + worth
  if gem.worth >= 4 then gem.transform.imagen = art.picture(gem.worth >= 20 and "red gem" or "green gem") end
end

function pickups.gather()
  local x, y = run.hero:Centro()
  for _, gem in ipairs(g.FigurasEnCirculo(x, y, PULL * run.pull, layers.GEM)) do attract(gem) end
  for _, thing in ipairs(g.FigurasEnCirculo(x, y, GRASP, layers.PICKUP)) do
    g.QuitarFigura(thing)
    USES[thing.use](thing)
    effects.sound(thing.use == "gem" and "gem" or "prize")
  end
end

return pickups
