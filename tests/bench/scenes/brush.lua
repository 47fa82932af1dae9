-- A Pincel or a Lienzo on a 1280x720 canvas. Arguments: a kind, and a count.
--   grouped, mixed   That many calls a step: rectangles, circles, lines, images and labels, by kind or in turn.
--   bytes, pixels    A Lienzo 320 wide, of that many pixels, rewritten each step: from a string, or one by one.
local kind, count = arg[1], math.tointeger(arg[2])
local random = require "common.random"

g.InitCanvasStatic("brush", 1280, 720)

local function draw_calls()
  local ball, items = g.Imagen("ball.png"), {}
  for i = 1, count do
    items[i] = { x = random() * 1200, y = random() * 680, colour = ("#%02x8080"):format(math.floor(random() * 255)),
      shape = kind == "mixed" and i % 5 or (i - 1) * 5 // count, label = tostring(i % 1000) }
  end
  function g.drawListener(pincel)
    local shift = g.contador % 32
    for i = 1, count do
      local item = items[i]
      local x, y, shape = item.x + shift, item.y, item.shape
      if shape == 0 then
        pincel:Imagen(ball, x, y)
      else
        pincel.relleno = item.colour
        if shape == 1 then
          pincel:Rectangulo(x, y, 16, 16)
        elseif shape == 2 then
          pincel:Circulo(x, y, 8)
        elseif shape == 3 then
          pincel:Linea(x, y, x + 20, y + 12)
        else
          pincel:Texto(item.label, x, y)
        end
      end
    end
  end
end

local function rewrite()
  local rows = count // 320
  local lienzo, pictures = g.Lienzo(320, rows), {}
  g.AgregarFigura(g.Figura{ tipo = "imagen", transform = { anchura = 1280, altura = 720, imagen = lienzo } })
  for i = 1, 8 do pictures[i] = string.char(i * 30, 128, 64, 255):rep(count) end
  function g.updateListener()
    local step = g.contador
    if kind == "bytes" then return lienzo:PonerPixeles(pictures[step % 8 + 1]) end
    for y = 0, rows - 1 do
      for x = 0, 319 do lienzo:PonerPixel(x, y, x / 320, y / rows, step % 64 / 64) end
    end
  end
end

if kind == "grouped" or kind == "mixed" then draw_calls() else rewrite() end
g.Animar()
