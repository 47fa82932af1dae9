-- What can be broken: blocks, kegs and grubs. A hit costs a piece as much health as its `impulso`.
local art = require "art"
local effects = require "effects"
local score = require "score"

local pieces = {}

local HARMLESS_SPEED = 90 -- A hit that changes a piece's speed by less does nothing, so towers can settle.
local BLAST_REACH, BLAST_IMPULSE = 170, 1900
local GRUB_RADIUS = 18

---`density` is the mass of 1,000 square pixels.
---@alias Material { color: string, density: number, health: number, points: integer, hit: string, broken: string }

---@type table<string, Material>
local MATERIALS = {
  wood = { color = "#dca35c", density = 0.9, health = 1100, points = 100, hit = "wood", broken = "crack" },
  glass = { color = "#bdeaf7d0", density = 0.6, health = 330, points = 50, hit = "glass", broken = "glass" },
  stone = { color = "#9aa0a8", density = 3, health = 7000, points = 300, hit = "stone", broken = "stone" },
  rope = { color = art.ROPE, density = 4, health = 200, points = 50, hit = "wood", broken = "snap" },
  keg = { color = "#d2402f", density = 1, health = 300, points = 500, hit = "wood", broken = "boom" },
  grub = { color = "#93d94e", density = 1, health = 330, points = 1000, hit = "wood", broken = "pop" },
}

---@param figure Figura
---@return number x
---@return number y
function pieces.centre(figure)
  local at = figure.transform
  if figure.tipo == "circulo" then return at.x, at.y end
  return at.x + at.anchura / 2, at.y + at.altura / 2
end

---Throws and hurts all that is near.
---@param x number
---@param y number
local function explode(x, y)
  effects.puff(x, y, "#ff8a1e", BLAST_REACH)
  g.camara:Sacudir(12, 0.5)
  for _, figure in ipairs(g.FigurasEnCirculo(x, y, BLAST_REACH)) do
    if figure.rigido.gira then
      local to_x, to_y = pieces.centre(figure)
      local distance = math.max(math.sqrt((to_x - x) ^ 2 + (to_y - y) ^ 2), 1)
      local impulse = BLAST_IMPULSE * math.max(1 - distance / BLAST_REACH, 0.1)
      figure.rigido:Impulso(impulse * (to_x - x) / distance, impulse * (to_y - y) / distance)
      if figure.material then pieces.hurt(figure, impulse / 2) end
    end
  end
end

---@param piece Figura
---@param damage number
function pieces.hurt(piece, damage)
  piece.health = piece.health - damage
  if piece.health > 0 or not piece.enEscena then return end
  local material, x, y = piece.material, pieces.centre(piece)
  g.QuitarFigura(piece)
  score.add(material.points, math.max(40, math.min(x, g.anchura - 40)), y)
  effects.sound(material.broken, x)
  effects.splinters(x, y, material.color)
  if material == MATERIALS.grub then effects.puff(x, y, material.color, 40) end
  if material == MATERIALS.keg then g.Despues(0.05, function() explode(x, y) end) end
end

---@param piece Figura
---@param impulse number
local function take_hit(piece, _, _, _, impulse)
  local speed = impulse / piece.rigido.masa
  if speed < HARMLESS_SPEED then return end
  effects.sound(piece.material.hit, piece.transform.x, math.min(speed / 900, 0.7))
  pieces.hurt(piece, impulse)
end

---@param name string Of a material. It is also the piece's tag.
---@param shape "cuadrado"|"circulo"
---@param look TransformInit
---@param area number
---@return Figura
local function add(name, shape, look, area)
  local material = MATERIALS[name]
  look.relleno, look.borde, look.grosor = material.color, art.INK, 1.5
  local piece = g.AgregarFigura(g.Figura{
    tipo = shape, etiquetas = name, transform = look, collisionListener = take_hit,
    rigido = { gira = true, masa = material.density * area / 1000, friccion = 0.7 },
  })
  piece.material, piece.health = material, material.health
  return piece
end

---Like all pieces, it is placed by the middle of its underside.
---@param material string
---@param x number
---@param bottom number
---@param width number
---@param height number
---@return Figura
function pieces.block(material, x, bottom, width, height)
  local look = { x = x - width / 2, y = bottom - height, anchura = width, altura = height, redondeo = 2 }
  local block = add(material, "cuadrado", look, width * height)
  block.drawListener = material == "keg" and art.hoops or art.cracks
  return block
end

---@param material string
---@param x number
---@param bottom number
---@param radius number
---@return Figura
function pieces.ball(material, x, bottom, radius)
  local ball = add(material, "circulo", { x = x, y = bottom - radius, radio = radius }, math.pi * radius ^ 2)
  ball.rigido.frenoGiro = 4
  return ball
end

---@param x number
---@param bottom number
---@return Figura
function pieces.grub(x, bottom)
  local grub = pieces.ball("grub", x, bottom, GRUB_RADIUS)
  grub.drawListener = art.face
  return grub
end

---@param x number
---@param bottom number
function pieces.keg(x, bottom)
  pieces.block("keg", x, bottom, 36, 36)
end

---Two posts and a beam.
---@param material string
---@param x number
---@param bottom number
---@param width number
---@param height number
---@return number top
function pieces.storey(material, x, bottom, width, height)
  for side = -1, 1, 2 do pieces.block(material, x + side * (width / 2 - 12), bottom, 16, height - 16) end
  pieces.block(material, x, bottom - height + 16, width, 16)
  return bottom - height
end

return pieces
