-- The title, the choice of a garden, and the ending.
local art = require "art"
local levels = require "levels"
local progress = require "progress"
local ui = require "enginejs.ui"

local MIDDLE = 480
local CARDS_PER_ROW = 4
local BLOOM = g.Sonido{ src = "sounds/bloom.ogg", volumen = 0.6 }

local screens = {}

---An open flower that turns slowly.
---@param x number
---@param y number
---@param size number
---@param color string
---@return Figura
local function add_flower(x, y, size, color)
  local flower = art.add("grupo", { x = x, y = y })
  art.image("glow.png", { anchura = size * 2.8, tinte = color, aditivo = true, opacidad = 0.7 }, flower)
  local petals = art.image("petals.png", { anchura = size, tinte = color }, flower)
  g.Interpolar(petals.transform, 20, { rotacion = 2 * math.pi }, { veces = math.huge })
  return flower
end

---Floats a flower of each colour on the pond.
local function add_pond_flowers()
  for index, color in ipairs(art.LIGHT) do
    local x, y = MIDDLE + (index - 4) * 104, 500 + index % 2 * 36
    art.image("leaf.png", { x = x, y = y + 16, anchura = 104, altura = 44, voltearX = index % 3 == 0 })
    local flower = add_flower(x, y, 62, color)
    art.pop_in(flower, 0.12 * index)
    g.Interpolar(flower.transform, 1.5 + index / 10, { y = y - 6 }, {
      curva = "inOutSine", vaiven = true, veces = math.huge,
    })
  end
end

---@param label string
---@param clicked function
local function add_button(label, clicked)
  ui.Abrir(function()
    return ui.Menu{ tema = art.THEME, fondo = false, velo = false, y = 335, art.button(label, clicked) }
  end)
end

function screens.title()
  -- Two flowers stand for the first two o's.
  local style = { tamano = 96, borde = "white", grosor = 1 }
  local left = MIDDLE - (g.MedirTexto("Mnbloom", style) + 136) / 2
  local flowers = left + g.MedirTexto("M", style)
  art.image("beam.png", { x = MIDDLE, y = 250, anchura = 960, altura = 30, tinte = art.LIGHT[6], aditivo = true })
  art.text("M", { x = left, y = 180, tamano = style.tamano, alineacion = "izquierda" })
  art.text("nbloom", { x = flowers + 136, y = 180, tamano = style.tamano, alineacion = "izquierda" })
  art.pop_in(add_flower(flowers + 32, 186, 70, art.LIGHT[5]), 0.2)
  art.pop_in(add_flower(flowers + 104, 186, 70, art.LIGHT[3]), 0.4)
  art.text("Turn the mirrors. Wake the garden.", { x = MIDDLE, y = 288, tamano = 22, relleno = art.PALE })
  add_pond_flowers()

  local begun = progress.stars(1) > 0
  add_button("Play", function() g.CambiarEscena(begun and "gardens" or "garden", 1) end)
  if begun then art.text(progress.summary(), { x = MIDDLE, y = 406, tamano = 18, relleno = art.GOLD }) end
end

---@param number integer
---@param stars integer? Unless it is locked.
---@return ui.Elemento
local function card(number, stars)
  return ui.Boton{
    id = levels[number].name, anchura = 154, altura = 120, espacio = 6, activo = stars ~= nil, foco = stars == 0,
    ui.Etiqueta{ texto = number, tamano = 34 },
    stars and { ui.Etiqueta{ texto = levels[number].name, tamano = 15, color = "#d5defc" }, art.stars(stars, 24) },
    clickListener = function() g.CambiarEscena("garden", number) end,
  }
end

function screens.gardens()
  local function back() g.CambiarEscena("title") end
  art.text("Choose a garden", { x = MIDDLE, y = 38, tamano = 28 })
  art.text(progress.summary(), { x = 936, y = 38, tamano = 20, alineacion = "derecha", relleno = art.GOLD })
  local stars = {}
  for number in ipairs(levels) do stars[number] = progress.is_open(number) and progress.stars(number) or nil end
  local menu = ui.Abrir(function()
    local rows = {}
    for first = 1, #levels, CARDS_PER_ROW do
      local cards = {}
      for number = first, math.min(first + CARDS_PER_ROW - 1, #levels) do
        cards[number] = card(number, stars[number])
      end
      table.insert(rows, ui.Fila{ cards })
    end
    return ui.Menu{
      tema = art.THEME, fondo = false, velo = false, anchura = g.anchura, altura = g.altura, cancelarListener = back,
      ui.Columna{ y = 120, rows },
      ui.Fila{ x = 21, y = 17, art.button("Back", back) },
    }
  end)
  menu.transform.opacidad = 0
  g.Interpolar(menu.transform, 0.3, { opacidad = 1 })
end

function screens.ending()
  add_pond_flowers()
  art.text("The garden is awake", { x = MIDDLE, y = 170, tamano = 56 })
  art.pop_in(art.text(progress.summary(), { x = MIDDLE, y = 256, tamano = 44, relleno = art.GOLD }), 0.6)
  add_button("Gardens", function() g.CambiarEscena("gardens") end)
  g.Cada(0.45, function()
    art.sparkle(math.random(80, 880), math.random(60, 400), art.LIGHT[math.random(#art.LIGHT)], 50)
    BLOOM:Reproducir{ tono = ({ 1, 4 / 3, 5 / 3, 2 })[math.random(4)] }
  end)
end

return screens
