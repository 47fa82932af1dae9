-- What is made with joints: a rope, a bridge, a cart, a windmill and a balloon.
local art = require "art"
local pieces = require "pieces"
local scenery = require "scenery"

local rigs = {}

local LINK = 22
local ROPE_STRENGTH, BRIDGE_STRENGTH = 200000, 220000
local CART_SPEED, WHEEL_RADIUS = 2.4, 24
local MILL_SPEED = 1.1

---Adds a timber that is only scenery.
---@param points number[]
local function add_timber(points)
  g.AgregarFigura(g.Figura{
    tipo = "linea", transform = { puntos = points, grosor = 14, relleno = art.BARK, plano = -2 },
  })
end

---Adds a body that nothing breaks.
---@param shape "cuadrado"|"circulo"
---@param look TransformInit
---@param mass number
---@return Figura
local function add_fitting(shape, look, mass)
  look.borde, look.grosor = art.INK, 2
  return g.AgregarFigura(g.Figura{
    tipo = shape, transform = look, rigido = { gira = true, masa = mass, friccion = 1 },
  })
end

---Hangs a boulder from a crane, by a rope of hinged links.
---@param x number
---@param y number
---@param links integer
function rigs.boulder(x, y, links)
  add_timber{ x - 20, y, x + 150, y, x + 150, scenery.GROUND }
  add_timber{ x + 90, y, x + 150, y + 60 }
  local above = nil
  for index = 0, links do
    local top = y + index * LINK
    local body = index < links and pieces.block("rope", x, top + LINK, 7, LINK) or pieces.ball("stone", x, top + 68, 34)
    g.Union{ tipo = "bisagra", a = body, b = above, x = x, y = top, rotura = ROPE_STRENGTH }
    above = body
  end
end

---Spans a gap with planks, whose hinges break under a hard blow. It is made with the sag that it would take.
---@param left number
---@param right number
---@param y number
---@param planks integer
function rigs.bridge(left, right, y, planks)
  ---@param index integer
  local function hinge(index)
    local share = index / planks
    return left + share * (right - left), y + 100 * share * (1 - share)
  end
  local previous = nil
  for index = 1, planks do
    local x1, y1 = hinge(index - 1)
    local x2, y2 = hinge(index)
    local plank = pieces.block("wood", (x1 + x2) / 2, (y1 + y2) / 2 + 7, x2 - x1 - 2, 14)
    plank.transform.rotacion, plank.rigido.freno = math.atan(y2 - y1, x2 - x1), 1
    g.Union{ tipo = "bisagra", a = plank, b = previous, x = x1, y = y1, rotura = BRIDGE_STRENGTH }
    previous = plank
  end
  g.Union{ tipo = "bisagra", a = previous, x = right, y = y, rotura = BRIDGE_STRENGTH }
end

---A cart on sprung wheels, which drives to and fro about `x`.
---@param x number
---@param range number
---@return number deck Its height, to build on.
function rigs.cart(x, range)
  local axle = scenery.GROUND - WHEEL_RADIUS
  local deck = axle - WHEEL_RADIUS - 22
  local body = add_fitting("cuadrado", { x = x - 110, y = deck, anchura = 220, altura = 18, relleno = "#b5482f" }, 20)
  body.nombre = "cart"
  local axles = {}
  for side = -1, 1, 2 do
    g.AgregarFigura(g.Figura{
      tipo = "cuadrado", padre = body, rigido = { tipo = "parte" },
      transform = { x = 105 + side * 105, y = -20, anchura = 10, altura = 20, relleno = "#b5482f", borde = art.INK },
    })
    local wheel = add_fitting("circulo", { x = x + side * 75, y = axle, radio = WHEEL_RADIUS, relleno = "#dca35c" }, 5)
    wheel.drawListener = art.spokes
    table.insert(axles, g.Union{
      tipo = "rueda", a = wheel, b = body, x = x + side * 75, y = axle, motor = 0, fuerza = 200000, frecuencia = 6,
    })
  end
  local heading, speed = -1, 0
  g.Cada(0.05, function()
    local off = pieces.centre(body) - x
    if math.abs(off) > range then heading = off > 0 and -1 or 1 end
    speed = speed + (heading * CART_SPEED - speed) * 0.06 -- Gently, or its load would fall off.
    for _, joint in ipairs(axles) do joint.motor = speed end
  end)
  return deck
end

---Two welded sails on a driven hinge, which bat shots away.
---@param x number
---@param y number
function rigs.windmill(x, y)
  add_timber{ x - 40, scenery.GROUND, x, y, x + 40, scenery.GROUND }
  local first = add_fitting("cuadrado", { x = x - 120, y = y - 8, anchura = 240, altura = 16, relleno = art.CREAM }, 8)
  local second = add_fitting("cuadrado", { x = x - 8, y = y - 120, anchura = 16, altura = 240, relleno = art.CREAM }, 8)
  g.Union{ tipo = "bisagra", a = first, x = x, y = y, motor = MILL_SPEED, fuerza = 3e6 }
  g.Union{ tipo = "soldadura", a = second, b = first, x = x, y = y }
end

---A grub that hangs from a tethered balloon, which any hit bursts.
---@param x number
---@param y number
function rigs.balloon(x, y)
  local balloon = pieces.ball("glass", x, y + 32, 32)
  balloon.transform.relleno, balloon.health = "#f0609a", 1
  balloon.rigido.escalaGravedad, balloon.rigido.freno = -1, 0.5
  local grub = pieces.grub(x, y + 110)
  local strings = {
    g.Union{ tipo = "cuerda", a = grub, b = balloon, x = x, y = y + 74, x2 = x, y2 = y + 32 },
    g.Union{ tipo = "cuerda", a = grub, x = x, y = y + 110, x2 = x, y2 = scenery.GROUND },
  }
  balloon.rigido.vx = 60
  g.AgregarFigura(g.Figura{
    tipo = "grupo", transform = { plano = -1 },
    drawListener = function(_, brush)
      brush.relleno, brush.grosor = art.BARK, 1.5
      for _, rope in ipairs(strings) do
        if rope.activa then brush:Linea(rope.x, rope.y, rope.x2, rope.y2) end
      end
    end,
  })
end

return rigs
