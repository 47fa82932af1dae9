-- The slingshot: aiming by pointer, keys or gamepad, and the acorns that it throws.
local art = require "art"
local effects = require "effects"
local scenery = require "scenery"

local X, Y = 190, 520 -- Where the pouch rests.
local REACH, SLACK = 110, 20 -- The longest pull, and the least that shoots.
local SPEED = 10.5 -- For each pixel of pull.
local RADIUS, MASS = 15, 5

---@class Sling
---@field acorns integer Those not yet thrown.
---@field is_loaded boolean
---@field angle number Of the shot, upwards from level.
---@field pull number
---@field private grip? { x: number, y: number } Where the pointer went down.
---@field private trail number[] The path of the last shot.
---@field private shot? Figura
local Sling = {}
Sling.__index = Sling

---@return number x
---@return number y
function Sling:pouch()
  return X - self.pull * math.cos(self.angle), Y + self.pull * math.sin(self.angle)
end

---@private
function Sling:shoot()
  local x, y = self:pouch()
  self.shot = g.AgregarFigura(g.Figura{
    tipo = "circulo", etiquetas = "acorn",
    transform = { x = x, y = y, radio = RADIUS },
    rigido = {
      gira = true, masa = MASS, friccion = 0.7, rebote = 0.25, giro = 6, frenoGiro = 3,
      vx = (X - x) * SPEED, vy = (Y - y) * SPEED,
    },
    drawListener = function(_, brush) art.acorn(brush, 0, 0, RADIUS) end,
    collisionListener = function() self.shot = nil end,
  })
  self.acorns, self.is_loaded, self.pull, self.trail = self.acorns - 1, false, 0, {}
  effects.sound("twang", X)
end

---A drag may begin anywhere, which keeps a finger from hiding the sling.
---@private
function Sling:follow_pointer()
  local dx, dy = self.grip.x - g.puntero.x, g.puntero.y - self.grip.y
  self.angle, self.pull = math.atan(dy, dx), math.min(math.sqrt(dx * dx + dy * dy), REACH)
  if g.Pulsado("mouse left") then return end
  self.grip = nil
  if self.pull >= SLACK then self:shoot() else self:let_go() end
end

---Slackens it without a shot.
function Sling:let_go()
  self.grip, self.angle, self.pull = nil, 0.5, 0
end

---@param dt number
function Sling:update(dt)
  if self.shot and g.contador % 3 == 0 then
    table.insert(self.trail, self.shot.transform.x)
    table.insert(self.trail, self.shot.transform.y)
  end
  if not self.is_loaded then return end
  if g.RecienPulsado("mouse left") then
    self.grip = { x = g.puntero.x, y = g.puntero.y }
    effects.sound("stretch", X)
  end
  if self.grip then return self:follow_pointer() end
  self.angle = math.max(-0.5, math.min(self.angle + 0.6 * dt * g.Eje("aim lower", "aim higher"), 1.5))
  self.pull = math.max(0, math.min(self.pull + 80 * dt * g.Eje("ease", "pull"), REACH))
  if g.RecienPulsado("shoot") and self.pull >= SLACK then self:shoot() end
end

---The last shot's path, and the first part of the next one's.
---@private
---@param brush Pincel
function Sling:draw_paths(brush)
  brush.relleno = "#ffffff90"
  for index = 1, #self.trail, 2 do brush:Circulo(self.trail[index], self.trail[index + 1], 2.5) end
  local x, y = self:pouch()
  brush.relleno, brush.borde = "white", art.INK
  for dot = 3, self.pull >= SLACK and 12 or 0 do
    local time = dot * 0.04
    brush:Circulo(x + (X - x) * SPEED * time, y + (Y - y) * SPEED * time + 50 * g.gravedad * time ^ 2, 5.5 - dot / 4)
  end
end

---@param brush Pincel
function Sling:draw(brush)
  self:draw_paths(brush)
  local x, y = self:pouch()
  brush.relleno, brush.borde, brush.grosor = art.BARK, nil, 13
  brush:Linea(X, scenery.GROUND, X, Y + 62)
  brush:Linea(X - 24, Y - 12, X - 20, Y + 36, X, Y + 62, X + 20, Y + 36, X + 24, Y - 12)
  brush.relleno, brush.grosor = "#b5482f", 7 - 3 * self.pull / REACH
  brush:Linea(X + 24, Y - 4, x, y + 4)
  brush:Linea(X - 24, Y - 4, x, y + 4)
  if self.is_loaded then art.acorn(brush, x, y, RADIUS) end
  for index = 1, self.acorns - (self.is_loaded and 1 or 0) do
    art.acorn(brush, X - 14 - index * 36, scenery.GROUND - RADIUS, RADIUS)
  end
end

---@param acorns integer
---@return Sling
function Sling.add(acorns)
  local self = setmetatable({ acorns = acorns, is_loaded = false, angle = 0.5, pull = 0, trail = {} }, Sling)
  g.AgregarFigura(g.Figura{
    tipo = "grupo", transform = { plano = -1 }, drawListener = function(_, brush) self:draw(brush) end,
  })
  return self
end

return Sling
