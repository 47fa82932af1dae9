-- A thing that flies from the hero, and strikes each enemy that it meets.
local art = require "art"
local horde = require "horde"
local layers = require "layers"
local run = require "run"

---@class Shot
---@field picture string
---@field speed number
---@field damage number
---@field hits number After so many it is spent.
---@field seconds number

---@param shot Shot
---@param angle number
---@return Figura
return function(shot, angle)
  local x, y = run.hero:Centro()
  local figure = art.add(shot.picture, x, y, {
    tipo = "cinematico", sensor = true, capa = layers.SHOT, mascara = layers.ENEMY,
    vx = shot.speed * math.cos(angle), vy = shot.speed * math.sin(angle),
  })
  figure.transform.plano, figure.transform.duracion = 3, shot.seconds
  local hits = 0
  function figure.collisionListener(_, enemy)
    horde.strike({ enemy }, shot.damage)
    hits = hits + 1
    if hits >= shot.hits then g.QuitarFigura(figure) end
  end
  return figure
end
