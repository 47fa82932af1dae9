-- Bounce, friction and mass. Click to drop a crate.
g.InitCanvasStatic("Bodies", 800, 450)
g.fondo = "#1d2433"

---@param kind string
---@param fields TransformInit
---@param body RigidoInit
local function add(kind, fields, body)
  g.AgregarFigura(g.Figura { tipo = kind, transform = g.Transform(fields), rigido = g.Rigido(body) })
end

-- The last ball never loses height.
for i, bounce in ipairs { 0, 0.5, 0.8, 1 } do
  add("circulo", { x = i * 45, y = 200, radio = 16, relleno = "gold" }, { rebote = bounce })
end

for i, friction in ipairs { 0.05, 0.1, 0.3 } do
  add("cuadrado", { x = 250, y = i * 60, anchura = 500, altura = 6, relleno = "#55627f" }, { tipo = "estatico" })
  add("cuadrado", { x = 250, y = i * 60 - 24, anchura = 24, altura = 24, relleno = "skyblue" },
    { vx = 210, friccion = friction })
end

-- Feathers bear an anvil without giving.
for i = 1, 4 do
  local relleno = ("hsl(%d 70%% 70%%)"):format(i * 30)
  add("cuadrado", { x = 480, y = 450 - i * 30, anchura = 40, altura = 20, relleno = relleno }, { masa = 0.001 })
end
add("cuadrado", { x = 440, y = 220, anchura = 120, altura = 50, relleno = "slategray" }, { masa = 1000 })

function g.updateListener()
  if g.RecienPulsado("mouse left") then
    add("cuadrado", { x = g.puntero.x - 15, y = g.puntero.y - 15, anchura = 30, altura = 30, relleno = "tomato" }, {})
  end
end

g.Animar()
