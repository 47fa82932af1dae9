-- The ship's bolts and the enemies' orbs. Whatever has a field `hurt` is told when one hits it.
local fx = require "fx"
local space = require "space"

local shots = {}

local layers = space.layers
local KINDS = {
  bolt = { size = 34, radius = 5, color = "#4dd8ff", layer = layers.bolt, hits = layers.enemy },
  orb = { size = 30, radius = 5, color = "#ff4fa8", layer = layers.orb, hits = layers.ship },
}

---@param shot Figura
---@param other Figura
local function on_hit(shot, other)
  if not shot.enEscena then return end -- It can meet two things in one step.
  g.QuitarFigura(shot)
  fx.burst(shot, shot.color, { rafaga = 5, vida = 0.2, velocidad = 170, variacionVelocidad = 90, tamano = 16 })
  if other.hurt and other.enEscena then other:hurt(shot.transform.rotacion) end
end

---@param name "bolt"|"orb"
---@param shooter Figura
---@param angle number
---@param speed number
function shots.fire(name, shooter, angle, speed)
  local kind, from = KINDS[name], shooter.transform
  local muzzle = 0.6 * from.radio
  local shot = space.add_body(from.x + muzzle * math.cos(angle), from.y + muzzle * math.sin(angle), {
    art = name, size = kind.size, radius = kind.radius,
    rigido = { sensor = true, capa = kind.layer, mascara = kind.hits | layers.solid },
  })
  shot.etiquetas, shot.color, shot.collisionListener = name, kind.color, on_hit
  shot.transform.rotacion = angle
  space.thrust(shot, angle, speed, 1)
end

---Fires several, spread evenly about an angle.
---@param name "bolt"|"orb"
---@param shooter Figura
---@param angle number
---@param fan { count: integer, step: number, speed: number } `step` is the angle between neighbours.
function shots.fan(name, shooter, angle, fan)
  for index = 1, fan.count do shots.fire(name, shooter, angle + (index - (fan.count + 1) / 2) * fan.step, fan.speed) end
end

return shots
