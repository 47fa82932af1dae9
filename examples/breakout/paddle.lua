-- The paddle follows the keys, a stick or the mouse, whichever moved last.
local court = require "court"
local effects = require "effects"

local paddle = {}

local WIDTH, WIDE_WIDTH, HEIGHT, Y = 110, 170, 18, 552
local SPEED = 720 -- Pixels a second, by keys or stick.
local GRIP = 0.3 -- The share of the way to that speed that it gains in a step.

---@return Figura
function paddle.add()
  return g.AgregarFigura(g.Figura{
    nombre = "paddle",
    tipo = "imagen",
    transform = g.Transform{
      x = (g.anchura - WIDTH) / 2, y = Y, anchura = WIDTH, altura = HEIGHT, imagen = g.Imagen("art/paddle.png"),
    },
    -- Solid only from above, so that it never pins a ball against a wall.
    rigido = g.Rigido{ tipo = "cinematico", unaVia = true, capa = court.layers.paddle },
    speed = 0,
    pointer_x = g.puntero.lienzoX,
  })
end

---@param figure Figura
---@return number
function paddle.centre(figure)
  return figure.transform.x + figure.transform.anchura / 2
end

---@param figure Figura
---@param dt number
function paddle.steer(figure, dt)
  local box = figure.transform
  figure.speed = figure.speed + (SPEED * g.Eje("go left", "go right") - figure.speed) * GRIP
  local x = box.x + figure.speed * dt
  if g.puntero.lienzoX ~= figure.pointer_x then
    figure.pointer_x = g.puntero.lienzoX
    x = figure.pointer_x - box.anchura / 2
  end
  box.x = math.max(court.LEFT, math.min(x, court.RIGHT - box.anchura))
end

---@param figure Figura
---@param wide boolean
function paddle.set_wide(figure, wide)
  local box, width = figure.transform, wide and WIDE_WIDTH or WIDTH
  box.x, box.escalaX, box.anchura = paddle.centre(figure) - width / 2, box.anchura / width, width
  g.Interpolar(box, 0.6, { escalaX = 1 }, "outElastic")
end

---@param figure Figura
---@param x number Where a ball hit it.
function paddle.flinch(figure, x)
  figure.transform.escalaY = 0.4
  g.Interpolar(figure.transform, 0.5, { escalaY = 1 }, "outElastic")
  effects.sparks(x, Y, "#6fe9ff", 10)
  effects.sound("paddle", x)
end

return paddle
