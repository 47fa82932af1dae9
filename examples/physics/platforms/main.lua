-- Moving and one-way platforms. The arrows walk and jump, and down drops through a plank.
g.InitCanvasStatic("Platforms", 800, 450)
g.fondo = "#1d2433"

---@param fields TransformInit
---@param body RigidoInit
---@return Figura
local function box(fields, body)
  return g.AgregarFigura(g.Figura { tipo = "cuadrado", transform = g.Transform(fields), rigido = g.Rigido(body) })
end

for i = 1, 3 do
  box({ x = 40, y = 450 - i * 90, anchura = 140, altura = 8, relleno = "peru" }, { tipo = "estatico", unaVia = true })
end

-- One platform moves by its velocity, and the other by a tween. Both carry.
local ferry = box({ x = 220, y = 200, anchura = 120, altura = 16, relleno = "skyblue" },
  { tipo = "cinematico", vx = 120 })
g.Cada(2, function() ferry.rigido.vx = -ferry.rigido.vx end)
local lift = box({ x = 620, y = 400, anchura = 120, altura = 16, relleno = "skyblue" }, { tipo = "cinematico" })
g.Interpolar(lift.transform, 2, { y = 140 }, { curva = "inOutSine", vaiven = true, veces = math.huge })

box({ x = 290, y = 170, anchura = 30, altura = 30, relleno = "tan" }, { friccion = 1 })
box({ x = 690, y = 370, anchura = 30, altura = 30, relleno = "tan" }, { friccion = 1 })
local hero = box({ x = 90, y = 400, anchura = 24, altura = 36, relleno = "tomato" }, { velocidadMaxima = 900 })

function g.updateListener()
  hero.rigido.vx = 220 * g.Eje("left", "right")
  if not hero.rigido.colision then return end
  if g.RecienPulsado("up") then hero.rigido.vy = -480 end
  if g.RecienPulsado("down") then hero.transform.y = hero.transform.y + 1 end
end

g.Animar()
