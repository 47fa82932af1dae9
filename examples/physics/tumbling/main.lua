-- Each kind of joint. Drag anything with the pointer, which is an "arrastre".
g.InitCanvasStatic("Joints", 900, 450)
g.fondo = "#1d2433"

---@type Union[]
local joints = {}

---@param x number Of its centre, like `y`.
---@param y number
---@param width number
---@param height number
---@param color string
---@return Figura
local function box(x, y, width, height, color)
  return g.AgregarFigura(g.Figura {
    tipo = "cuadrado",
    transform = { x = x - width / 2, y = y - height / 2, anchura = width, altura = height, relleno = color },
    rigido = { gira = true, friccion = 0.6 },
  })
end

---@param fields UnionInit
---@return Union
local function join(fields)
  table.insert(joints, g.Union(fields))
  return joints[#joints]
end

for index, name in ipairs { "bisagra", "soldadura", "riel", "distancia", "cuerda", "muelle" } do
  g.AgregarFigura(g.Figura {
    tipo = "texto",
    transform = { x = 150 * index - 75, y = 20, texto = name, tamano = 18, relleno = "white", alineacion = "centro" },
  })
end

join { tipo = "bisagra", a = box(75, 140, 120, 14, "tomato"), x = 75, y = 140, motor = 1.5, fuerza = 1e5 }

local handle = box(225, 120, 12, 100, "orange")
join { tipo = "bisagra", a = handle, x = 225, y = 76 }
join { tipo = "soldadura", a = box(237, 180, 60, 24, "silver"), b = handle, x = 225, y = 170 }

local lift = join {
  tipo = "riel", a = box(375, 90, 70, 16, "gold"), x = 375, y = 90, x2 = 375, y2 = 200, minimo = 0, maximo = 120,
  motor = 80,
}
g.Cada(2, function() lift.motor = -lift.motor end)

join { tipo = "distancia", a = box(570, 190, 30, 30, "yellowgreen"), x = 570, y = 175, x2 = 525, y2 = 70 }
join { tipo = "cuerda", a = box(700, 100, 30, 30, "turquoise"), x = 700, y = 85, x2 = 675, y2 = 70, longitud = 120 }
join { tipo = "muelle", a = box(825, 150, 30, 30, "violet"), x = 825, y = 135, x2 = 825, y2 = 70, frecuencia = 0.8 }

local car, axles = box(120, 405, 120, 20, "dodgerblue"), {}
g.AgregarFigura(g.Figura { tipo = "texto", padre = car, transform = { x = 38, texto = "rueda", relleno = "white" } })
for index, x in ipairs { 80, 160 } do
  local wheel = g.AgregarFigura(g.Figura {
    tipo = "circulo", transform = { x = x, y = 432, radio = 18, relleno = "slategray" },
    rigido = { gira = true, friccion = 1 },
  })
  axles[index] = join { tipo = "rueda", a = wheel, b = car, x = x, y = 432, motor = 8, fuerza = 15000 }
end
g.Cada(3.2, function()
  for _, axle in ipairs(axles) do axle.motor = -axle.motor end
end)
for row = 0, 3 do
  for column = 0, 3 - row do box(560 + 32 * column + 16 * row, 435 - 30 * row, 28, 30, "peru") end
end

---@type Union?
local hand
function g.updateListener()
  local x, y = g.puntero.x, g.puntero.y
  if g.RecienPulsado("mouse left") then
    local figure = g.FigurasEnPunto(x, y)[1]
    hand = figure and g.Union { tipo = "arrastre", a = figure, x = x, y = y }
  elseif hand and g.Pulsado("mouse left") then
    hand.x, hand.y = x, y
  elseif hand then
    hand:Quitar()
    hand = nil
  end
end

function g.drawListener(brush)
  brush.relleno, brush.grosor = "white", 2
  for _, joint in ipairs(joints) do
    brush:Linea(joint.x, joint.y, joint.x2, joint.y2)
    brush:Circulo(joint.x, joint.y, 3)
  end
end

g.Animar()
