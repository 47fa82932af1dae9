-- A Lienzo to paint on. Drag to paint with the colour last picked from the strip, whose pixels are set one by one.
g.InitCanvasStatic("Painting", 640, 360)

local paper, strip = g.Lienzo(640, 320), g.Lienzo(640, 40)
local colour = "navy"

for x = 0, 639 do
  local function wave(shift) return 0.5 + 0.5 * math.cos(x / 102 - shift) end
  for y = 0, 39 do strip:PonerPixel(x, y, wave(0), wave(2.1), wave(4.2)) end
end

paper:Pintar(function(pincel)
  pincel:Limpiar("linen")
  pincel.relleno, pincel.tamano = "tan", 24
  pincel:Texto("Drag to paint", 20, 16)
end)

g.AgregarFigura(g.Figura{ tipo = "imagen", transform = g.Transform{ imagen = paper } })
g.AgregarFigura(g.Figura{ tipo = "imagen", transform = g.Transform{ y = 320, imagen = strip } })

local last_x, last_y

function g.updateListener()
  local x, y = g.puntero.x, g.puntero.y
  if not g.Pulsado("mouse left") then
    last_x, last_y = nil, nil
  elseif x >= 0 and x < 640 and y >= 320 and y < 360 then
    local red, green, blue = strip:Pixel(x, y - 320)
    colour = ("rgb(%.0f %.0f %.0f)"):format(red * 255, green * 255, blue * 255)
  else
    paper:Pintar(function(pincel)
      pincel.relleno, pincel.grosor = colour, 12
      pincel:Linea(last_x or x, last_y or y, x, y)
      pincel:Circulo(x, y, 6)
    end)
    last_x, last_y = x, y
  end
end

g.Animar()
