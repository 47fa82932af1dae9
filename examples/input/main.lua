-- Keys, a gamepad, the pointer and typed text.
g.InitCanvasStatic("Input", 800, 500)
g.fondo = "#20263a"

local SPEED, JUMP = 260, 560

g.Accion("izquierda", { "left", "pad left", "pad left stick left" })
g.Accion("derecha", { "right", "pad right", "pad left stick right" })
g.Accion("saltar", { "up", "pad a" })

---@param text string
---@param y number
---@param size number
---@return Figura
local function label(text, y, size)
  return g.AgregarFigura(g.Figura{
    tipo = "texto",
    transform = g.Transform{ x = 24, y = y, texto = text, tamano = size, relleno = "#c9d1ee" },
  })
end

label("Arrows or a gamepad move the ball, and the wheel sizes it.\nDrag the ledges. Type to name the ball.", 20, 16)
local name = label("Pelota", 76, 30)

local ball = g.AgregarFigura(g.Figura{
  nombre = "ball",
  tipo = "circulo",
  transform = g.Transform{ x = 90, y = 300, radio = 20, relleno = "#ffb454" },
  rigido = g.Rigido{},
})

for index, color in ipairs{ "#6fa8ff", "#4fdc96", "#ff7b8a" } do
  local ledge = g.AgregarFigura(g.Figura{
    nombre = "ledge " .. index,
    tipo = "cuadrado",
    transform = g.Transform{ x = index * 170 - 20, y = 480 - index * 90, anchura = 130, altura = 26, relleno = color },
    rigido = g.Rigido{ tipo = "estatico" },
  })
  function ledge.hoverListener(figure, inside)
    figure.transform.borde = inside and "white" or nil
  end
  function ledge.dragListener(figure, _, _, dx, dy)
    figure.transform.x, figure.transform.y = figure.transform.x + dx, figure.transform.y + dy
  end
end

function g.updateListener()
  ball.rigido.vx = SPEED * g.Eje("izquierda", "derecha")
  if g.RecienPulsado("saltar") and ball.rigido.colision then ball.rigido.vy = -JUMP end
  if g.RecienSoltado("saltar") and ball.rigido.vy < 0 then ball.rigido.vy = ball.rigido.vy / 2 end
end

function g.wheelListener(_, notches)
  ball.transform.radio = math.max(8, math.min(ball.transform.radio + 2 * notches, 60))
end

function g.textListener(text)
  name.transform.texto = name.transform.texto .. text
end

---@param key string
local function erase(key)
  local text = tostring(name.transform.texto)
  if key == "backspace" and text ~= "" then name.transform.texto = text:sub(1, utf8.offset(text, -1) - 1) end
end

g.repeatListener = erase
function g.keyListener(key, pressed)
  if pressed then erase(key) end
end

g.Animar()
