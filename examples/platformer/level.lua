-- The scene that is played. To add a level, copy a map in Tiled and name it in MAPS.
local camera = require "camera"
local effects = require "effects"
local enemies = require "enemies"
local hero = require "hero"
local hud = require "hud"
local menus = require "menus"
local paths = require "paths"
local score = require "score"
local things = require "things"

local MAPS = { "maps/meadow.tmx", "maps/ruins.tmx", "maps/cavern.tmx", "maps/summit.tmx" }
local VICTORY_SECONDS = 2.8

local level = {}

---Makes a figure for each of the map's objects.
---@param map Figura
---@return Hero
local function populate(map)
  local fox
  for _, object in ipairs(map.objetos) do
    if object.clase == "start" then
      fox = hero.spawn(object.x, object.y)
    else
      local spawn = things[object.clase] or enemies[object.clase]
      assert(spawn, ("object %d of the map has the unknown class '%s'"):format(object.id, object.clase))(object)
    end
  end
  return assert(fox, "the map needs an object of class 'start'")
end

---Coins are tiles, which cost nothing until they are looked up.
---@param coins Celdas
---@param fox Hero
local function collect_coins(coins, fox)
  local x, y = hero.feet(fox)
  local left, top = coins:Celda(x - 3, y - 16)
  local right, bottom = coins:Celda(x + 3, y - 2)
  for row = top, bottom do
    for column = left, right do
      if coins:Leer(column, row) ~= 0 then
        local coin_x, coin_y = coins:Centro(column, row)
        coins:Escribir(column, row, 0)
        score.add("coins")
        effects.play("coin")
        effects.burst(coin_x, coin_y, "#ffe066", 8)
      end
    end
  end
end

---@param fox Hero
---@param limits { anchura: number, altura: number }
local function keep_inside(fox, limits)
  local place = fox.transform
  place.x = math.max(0, math.min(place.x, limits.anchura - 24))
  if place.y > limits.altura then hero.hurt(fox) end
end

---@param number integer The level that is over.
local function finish(number)
  hud.banner("Beacon lit!")
  g.Despues(VICTORY_SECONDS, function()
    if number < #MAPS then return effects.fade_to("level", number + 1) end
    score.save_if_best()
    effects.fade_to("ending")
  end)
end

---@param number integer
function level.build(number)
  local map = g.CargarMapa(MAPS[number])
  local fox = populate(map)
  local move_camera = camera.follow(fox, map)
  paths.start()

  -- Spikes and water are on a layer that is a sensor. A map may do without them.
  local hazards = map.capas.hazards
  function fox.collisionListener(_, other)
    if other == hazards then hero.hurt(fox) end
    if g.TieneEtiqueta(other, "beacon") and not map.finished then
      map.finished = true
      finish(number)
    end
  end

  local coins = map.capas.coins.transform.celdas
  function g.updateListener(dt)
    hero.update(fox, dt)
    collect_coins(coins, fox)
    keep_inside(fox, map.limites)
    move_camera(dt)
  end

  effects.music(map.propiedades.music)
  effects.weather(map.propiedades.weather)
  hud.counters()
  hud.banner(map.propiedades.title)
  menus.pause()
  effects.fade_in()
end

return level
