-- The title, the choice of a garden, and the ending.
local levels = require "levels"
local progress = require "progress"
local ui = require "ui"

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
  local flower = ui.add("grupo", { x = x, y = y })
  ui.image("glow.png", { anchura = size * 2.8, tinte = color, aditivo = true, opacidad = 0.7 }, flower)
  local petals = ui.image("petals.png", { anchura = size, tinte = color }, flower)
  g.Interpolar(petals.transform, 20, { rotacion = 2 * math.pi }, { veces = math.huge })
  return flower
end

---Floats a flower of each colour on the pond.
local function add_pond_flowers()
  for index, color in ipairs(ui.LIGHT) do
    local x, y = MIDDLE + (index - 4) * 104, 500 + index % 2 * 36
    ui.image("leaf.png", { x = x, y = y + 16, anchura = 104, altura = 44, voltearX = index % 3 == 0 })
    local flower = add_flower(x, y, 62, color)
    ui.pop_in(flower, 0.12 * index)
    g.Interpolar(flower.transform, 1.5 + index / 10, { y = y - 6 }, {
      curva = "inOutSine", vaiven = true, veces = math.huge,
    })
  end
end

function screens.title()
  -- Two flowers stand for the first two o's.
  local style = { tamano = 96, borde = "white", grosor = 1 }
  local left = MIDDLE - (g.MedirTexto("Mnbloom", style) + 136) / 2
  local flowers = left + g.MedirTexto("M", style)
  ui.image("beam.png", { x = MIDDLE, y = 250, anchura = 960, altura = 30, tinte = ui.LIGHT[6], aditivo = true })
  ui.text("M", { x = left, y = 180, tamano = style.tamano, alineacion = "izquierda" })
  ui.text("nbloom", { x = flowers + 136, y = 180, tamano = style.tamano, alineacion = "izquierda" })
  ui.pop_in(add_flower(flowers + 32, 186, 70, ui.LIGHT[5]), 0.2)
  ui.pop_in(add_flower(flowers + 104, 186, 70, ui.LIGHT[3]), 0.4)
  ui.text("Turn the mirrors. Wake the garden.", { x = MIDDLE, y = 288, tamano = 22, relleno = ui.PALE })
  add_pond_flowers()

  local begun = progress.stars(1) > 0
  ui.button("Play", MIDDLE, 356, function() g.CambiarEscena(begun and "gardens" or "garden", 1) end)
  if begun then ui.text(progress.summary(), { x = MIDDLE, y = 406, tamano = 18, relleno = ui.GOLD }) end
end

---@param number integer
local function add_card(number)
  local column, row = (number - 1) % CARDS_PER_ROW, (number - 1) // CARDS_PER_ROW
  local x, y = MIDDLE + (column - (CARDS_PER_ROW - 1) / 2) * 170, 180 + row * 136
  local card = ui.panel(154, 120, { x = x, y = y, relleno = "#141c42" })
  card.nombre = levels[number].name
  ui.text(number, { y = -28, tamano = 34 }, card)
  ui.pop_in(card, 0.03 * number)
  if not progress.is_open(number) then
    card.transform.opacidad = 0.55
    return
  end
  ui.text(levels[number].name, { y = 6, tamano = 15, relleno = "#d5defc" }, card)
  ui.stars(progress.stars(number), 36, 24, card)
  ui.clickable(card, function() g.CambiarEscena("garden", number) end)
end

function screens.gardens()
  ui.text("Choose a garden", { x = MIDDLE, y = 38, tamano = 28 })
  ui.text(progress.summary(), { x = 936, y = 38, tamano = 20, alineacion = "derecha", relleno = ui.GOLD })
  ui.button("Back", 96, 38, function() g.CambiarEscena("title") end)
  for number in ipairs(levels) do add_card(number) end
end

function screens.ending()
  add_pond_flowers()
  ui.text("The garden is awake", { x = MIDDLE, y = 170, tamano = 56 })
  ui.pop_in(ui.text(progress.summary(), { x = MIDDLE, y = 256, tamano = 44, relleno = ui.GOLD }), 0.6)
  ui.button("Gardens", MIDDLE, 356, function() g.CambiarEscena("gardens") end)
  g.Cada(0.45, function()
    ui.sparkle(math.random(80, 880), math.random(60, 400), ui.LIGHT[math.random(#ui.LIGHT)], 50)
    BLOOM:Reproducir{ tono = ({ 1, 4 / 3, 5 / 3, 2 })[math.random(4)] }
  end)
end

return screens
