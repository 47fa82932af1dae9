-- Small parts that every scene is built from. Each is placed by its centre.
local ui = {
  GOLD = "#ffd97a",
  PALE = "#a9b8ea",
  ---By the colour's bits: red, green, yellow, blue, magenta, cyan and white.
  LIGHT = { "#ff4848", "#58ff5e", "#ffe83d", "#5285ff", "#ff5cf4", "#4df3ff", "#ffffff" },
}

local BUTTON, BUTTON_HOVERED = "#33478c", "#4f69c4"
local CLICK = g.Sonido{ src = "sounds/turn.ogg", tono = 1.4 }

---@param kind string
---@param fields TransformInit
---@param parent? Figura
---@return Figura
function ui.add(kind, fields, parent)
  return g.AgregarFigura(g.Figura{ tipo = kind, padre = parent, transform = g.Transform(fields) })
end

---@param file string In art/.
---@param fields TransformInit With `anchura`. It is square unless it has `altura` too.
---@param parent? Figura
---@return Figura
function ui.image(file, fields, parent)
  fields.imagen, fields.altura = g.Imagen("art/" .. file), fields.altura or fields.anchura
  fields.x, fields.y = (fields.x or 0) - fields.anchura / 2, (fields.y or 0) - fields.altura / 2
  return ui.add("imagen", fields, parent)
end

---@param text string|number
---@param fields TransformInit With `tamano`.
---@param parent? Figura
---@return Figura
function ui.text(text, fields, parent)
  fields.texto, fields.y = text, (fields.y or 0) - fields.tamano * 0.6
  fields.alineacion, fields.relleno = fields.alineacion or "centro", fields.relleno or "white"
  return ui.add("texto", fields, parent)
end

---A rectangle with round corners.
---@param width number
---@param height number
---@param fields TransformInit
---@param parent? Figura
---@return Figura
function ui.panel(width, height, fields, parent)
  local radius, points = math.min(height / 2, 22), {}
  for corner, side in ipairs { { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 } } do
    for step = 0, 8 do
      local angle = (corner - 1 + step / 8) * math.pi / 2
      table.insert(points, side[1] * (width / 2 - radius) + radius * math.cos(angle))
      table.insert(points, side[2] * (height / 2 - radius) + radius * math.sin(angle))
    end
  end
  fields.puntos = points
  return ui.add("poligono", fields, parent)
end

---Makes a panel light up under the pointer, and answer to clicks.
---@param panel Figura
---@param clicked function
function ui.clickable(panel, clicked)
  panel.transform.relleno, panel.transform.borde = BUTTON, "#7f97e8"
  function panel.hoverListener(_, inside)
    panel.transform.relleno = inside and BUTTON_HOVERED or BUTTON -- No tween: they wait while the game is paused.
  end
  function panel.clickListener()
    CLICK:Reproducir()
    clicked()
    return true
  end
end

---@param label string Also its name.
---@param x number
---@param y number
---@param clicked function
---@param parent? Figura
function ui.button(label, x, y, clicked, parent)
  local button = ui.panel(150, 42, { x = x, y = y }, parent)
  button.nombre = label
  ui.text(label, { tamano = 18 }, button)
  ui.clickable(button, clicked)
end

---Grows a figure from nothing.
---@param figure Figura
---@param delay number
function ui.pop_in(figure, delay)
  figure.transform.escalaX, figure.transform.escalaY = 0, 0
  g.Interpolar(figure.transform, 0.4, { escalaX = 1, escalaY = 1 }, { curva = "outBack", retraso = delay })
end

---A row of three stars, of which some are gold.
---@param count integer
---@param y number
---@param size number
---@param parent Figura
function ui.stars(count, y, size, parent)
  for index = 1, 3 do
    local color = index <= count and ui.GOLD or "#141c42"
    local star = ui.image("star.png", { x = (index - 2) * size * 1.1, y = y, anchura = size, tinte = color }, parent)
    ui.pop_in(star, 0.15 * index)
  end
end

---@param x number
---@param y number
---@param color string
---@param count integer The more, the further they fly.
function ui.sparkle(x, y, color, count)
  local emitter = g.Emisor{
    rafaga = count, velocidad = 60 + 3 * count, variacionVelocidad = 3 * count, friccion = 2.5, gravedad = -20,
    vida = 1, variacionVida = 0.4, tamano = 13, escalaFinal = 0.2, giro = 4,
  }
  local look = { x = x, y = y, imagen = g.Imagen("art/star.png"), tinte = color, aditivo = true, plano = 3 }
  look.emisor = emitter
  ui.add("particulas", look).emisorListener = g.QuitarFigura
end

return ui
