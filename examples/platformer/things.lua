-- What else a map can hold. Each function makes the figure for the objects of the class that it is named after.
local art = require "art"
local effects = require "effects"
local hero = require "hero"
local language = require "language"
local layers = require "layers"
local paths = require "paths"
local score = require "score"

local SPRING_SPEED = 460
local CRUMBLE_SECONDS = 0.5
local REBUILD_SECONDS = 2

local things = {}

---Adds a figure that blocks nothing and that only the fox can touch.
---@param object table
---@param touched fun(item: Figura, fox: Hero)
---@return Figura
local function add_item(object, touched)
  local body = { tipo = "estatico", sensor = true, capa = layers.ITEM, mascara = layers.HERO }
  local item = art.stand(object.clase, object.x, object.y, body)
  item.collisionListener = touched
  return item
end

---@param object table
function things.gem(object)
  add_item(object, function(gem)
    g.QuitarFigura(gem)
    effects.play("gem")
    effects.burst(object.x, object.y - 8, "#ff8fd6", 28)
    effects.popup(score.add("gems"), object.x, object.y - 20)
  end)
end

---@param object table
function things.spring(object)
  add_item(object, function(spring, fox)
    hero.launch(fox, SPRING_SPEED)
    effects.stretch(spring, 0.5)
    effects.play("spring")
  end)
end

---A checkpoint.
---@param object table
function things.lantern(object)
  local lantern = add_item(object, function(lantern, fox)
    fox.home = { x = object.x, y = object.y }
    if lantern.lit then return end
    lantern.lit, lantern.transform.imagen = true, art.image("lit_lantern")
    effects.fire(lantern, 8, 10, 1)
    effects.stretch(lantern, 1.25)
    effects.burst(object.x, object.y - 22, "#ffe066", 16)
    effects.play("lantern")
  end)
  lantern.rigido.margenArriba = -64 -- Jumping over it counts too.
end

---The goal.
---@param object table
function things.beacon(object)
  local beacon = add_item(object, function(beacon, fox)
    if beacon.lit then return end
    fox.state = "done"
    beacon.lit, beacon.transform.imagen = true, art.image("lit_beacon")
    effects.fire(beacon, 16, 20, 2)
    effects.burst(object.x, object.y - 40, "#ffe066", 60)
    effects.popup(score.add("beacons"), object.x, object.y - 72)
    effects.play("beacon")
    g.camara:Sacudir(3, 0.6)
  end)
  beacon.rigido.margenArriba = -200
end

---A moving platform. A kinematic body carries whatever stands on it.
---@param object table
function things.lift(object)
  paths.follow(art.stand("lift", object.x, object.y + 10, { tipo = "cinematico", unaVia = true }), object)
end

---@param slab Figura
local function collapse(slab)
  local look, y = slab.transform, slab.transform.y
  slab.cracked = true
  effects.play("crumble")
  g.Esperar(g.Interpolar(look, CRUMBLE_SECONDS / 10, { rotacion = 0.1 }, { vaiven = true, veces = 5 }))
  slab.rigido.sinColision = true
  effects.burst(look.x + 8, y + 4, "#d9ab7e", 10)
  g.Esperar(g.Interpolar(look, 0.4, { y = y + 40, opacidad = 0 }, "inQuad"))
  g.Esperar(REBUILD_SECONDS)
  look.y, slab.rigido.sinColision, slab.cracked = y, false, false
  g.Interpolar(look, 0.2, { opacidad = 1 })
end

---A slab that gives way underfoot, and comes back.
---@param object table
function things.crumble(object)
  local slab = art.stand("crumble", object.x, object.y + 16, { tipo = "estatico", unaVia = true })
  function slab.collisionListener()
    if not slab.cracked then g.Rutina(collapse, slab) end
  end
end

---@param object table
function things.hint(object)
  language.follow(art.text(object.propiedades.text, object.x, object.y))
end

return things
