-- Small parts that every scene is built from. Each figure is placed by its centre.
local ui = require "enginejs.ui"

local art = {
  GOLD = "#ffd97a",
  PALE = "#a9b8ea",
  ---By the colour's bits: red, green, yellow, blue, magenta, cyan and white.
  LIGHT = { "#ff4848", "#58ff5e", "#ffe83d", "#5285ff", "#ff5cf4", "#4df3ff", "#ffffff" },
}

---@type ui.Tema
art.THEME = {
  tamano = 18, color = "white", tenue = art.PALE, acento = art.GOLD, velo = "#05071a99",
  espacio = 14, margen = { 12, 10 }, redondeo = 21,
  panel = { relleno = "#1f2c5cf2", borde = "#7f97e8", grosor = 2 },
  normal = { relleno = "#33478c", borde = "#7f97e8" },
  enfocado = { relleno = "#4f69c4", borde = art.GOLD, grosor = 2 },
  pulsado = { relleno = "#28386f", borde = art.GOLD, grosor = 2 },
  sonidoClick = g.Sonido{ src = "sounds/turn.ogg", tono = 1.4 },
}

local STAR = g.Imagen("art/star.png")

---@param kind string
---@param fields TransformInit
---@param parent? Figura
---@return Figura
function art.add(kind, fields, parent)
  return g.AgregarFigura(g.Figura{ tipo = kind, padre = parent, transform = g.Transform(fields) })
end

---@param file string In art/.
---@param fields TransformInit With `anchura`. It is square unless it has `altura` too.
---@param parent? Figura
---@return Figura
function art.image(file, fields, parent)
  fields.imagen, fields.altura = g.Imagen("art/" .. file), fields.altura or fields.anchura
  fields.x, fields.y = (fields.x or 0) - fields.anchura / 2, (fields.y or 0) - fields.altura / 2
  return art.add("imagen", fields, parent)
end

---@param text string|number
---@param fields TransformInit With `tamano`.
---@param parent? Figura
---@return Figura
function art.text(text, fields, parent)
  fields.texto, fields.y = text, (fields.y or 0) - fields.tamano * 0.6
  fields.alineacion, fields.relleno = fields.alineacion or "centro", fields.relleno or "white"
  return art.add("texto", fields, parent)
end

---A rectangle with round corners.
---@param width number
---@param height number
---@param fields TransformInit
---@param parent? Figura
---@return Figura centre
function art.panel(width, height, fields, parent)
  local centre = art.add("grupo", { x = fields.x, y = fields.y, plano = fields.plano }, parent)
  fields.x, fields.y, fields.plano = -width / 2, -height / 2, 0
  fields.anchura, fields.altura, fields.redondeo = width, height, 22
  art.add("cuadrado", fields, centre)
  return centre
end

---@param label string
---@param clicked function
---@param is_first? boolean It starts with the focus.
---@return ui.Elemento
function art.button(label, clicked, is_first)
  return ui.Boton{ texto = label, anchura = 150, foco = is_first, clickListener = clicked }
end

---Grows a figure from nothing.
---@param figure Figura
---@param delay number
function art.pop_in(figure, delay)
  figure.transform.escalaX, figure.transform.escalaY = 0, 0
  g.Interpolar(figure.transform, 0.4, { escalaX = 1, escalaY = 1 }, { curva = "outBack", retraso = delay })
end

---A row of three stars, of which some are gold.
---@param count integer
---@param size number
---@return ui.Elemento
function art.stars(count, size)
  local row = { alineacion = "centro", espacio = size // 10 }
  for index = 1, 3 do
    row[index] = ui.Imagen{ imagen = STAR, anchura = size, tinte = index <= count and art.GOLD or "#141c42" }
  end
  return ui.Fila(row)
end

---@param x number
---@param y number
---@param color string
---@param count integer The more, the further they fly.
function art.sparkle(x, y, color, count)
  local emitter = g.Emisor{
    rafaga = count, velocidad = 60 + 3 * count, variacionVelocidad = 3 * count, friccion = 2.5, gravedad = -20,
    vida = 1, variacionVida = 0.4, tamano = 13, escalaFinal = 0.2, giro = 4,
  }
  local look = { x = x, y = y, imagen = STAR, tinte = color, aditivo = true, plano = 3 }
  look.emisor = emitter
  art.add("particulas", look).emisorListener = g.QuitarFigura
end

return art
