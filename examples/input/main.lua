-- Keys, a gamepad, the pointer, fingers and typed text.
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
local name, name_label = "Pelota", label("", 76, 30).transform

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

---The input method lists its candidates by the caret, and leaves it to the game to show what is being composed.
local function type_name()
  local typed, composition = g.PedirTexto(name_label.x + g.MedirTexto(name, name_label), name_label.y, 1, 36)
  if g.Repetido("backspace") and name ~= "" then name = name:sub(1, utf8.offset(name, -1) - 1) end
  name = name .. typed
  name_label.texto = name .. composition
end

function g.updateListener()
  ball.rigido.vx = SPEED * g.Eje("izquierda", "derecha")
  if g.RecienPulsado("saltar") and ball.rigido.colision then
    ball.rigido.vy = -JUMP
    for _, gamepad in ipairs(g.mandos) do g.Vibrar(gamepad, 0.4, 0.1) end
  end
  if g.RecienSoltado("saltar") and ball.rigido.vy < 0 then ball.rigido.vy = ball.rigido.vy / 2 end
  type_name()
end

function g.drawListener(brush)
  brush.relleno = "#ffffff40"
  for _, finger in ipairs(g.toques) do brush:Circulo(finger.x, finger.y, 40) end
end

function g.wheelListener(_, notches)
  ball.transform.radio = math.max(8, math.min(ball.transform.radio + 2 * notches, 60))
end

g.Animar()
