-- The title and the ending.
local fx = require "fx"
local score = require "score"
local text = require "text"
local ui = require "enginejs.ui"
local waves = require "waves"

local menus = {}

local FLIGHT_KEYS = ("wasd"):gsub(".", function(key) return g.NombreTecla("pos:" .. key) end)
local CONTROLS = {
  { "Fly", FLIGHT_KEYS .. " or left stick" }, { "Shoot", "Mouse, arrows or right stick" },
  { "Dash", "Space, right click or pad A" }, { "Pause", "P or Start" },
  { "Gems", "Raise your multiplier" },
}

---Stars that stream down the canvas.
local function add_starfall()
  g.AgregarFigura(g.Figura{
    tipo = "particulas",
    transform = g.Transform{
      y = -100, anchura = g.anchura, altura = g.altura, imagen = fx.GLOW, tinte = "#9fd8ff", aditivo = true,
      emisor = g.Emisor{
        tasa = 50, vida = 1.5, velocidad = 260, variacionVelocidad = 200, tamano = 10,
        angulo = math.pi / 2, dispersion = 0,
      },
    },
  })
end

---Adds what every menu has: a button that leads to another scene.
---@param invitation string
---@param next_scene string
---@return Figura page The top middle of the canvas, to add lines to.
local function add_page(invitation, next_scene)
  g.puntero.visible = true
  add_starfall()
  local page = text.panel(g.anchura / 2, 0)
  page.transform.opacidad = 0
  g.Interpolar(page.transform, 0.6, { opacidad = 1 })
  local menu = ui.Abrir(function()
    return ui.Menu{
      tema = text.THEME, velo = false, y = 532, anchura = 220,
      ui.Boton{
        texto = invitation, activo = page.transform.opacidad == 1, -- So that a last frantic shot does not skip it.
        clickListener = function() g.CambiarEscena(next_scene) end,
      },
    }
  end)
  menu.transform.opacidad = 0
  g.Interpolar(menu.transform, 0.6, { opacidad = 1 })
  return page
end

---@param page Figura
---@param y number
local function add_hovering_ship(page, y)
  local ship = g.AgregarFigura(g.Figura{
    tipo = "imagen",
    padre = page,
    transform = g.Transform{ x = -56, y = y, rotacion = -math.pi / 2, imagen = g.Imagen("art/ship.png") },
  })
  g.AgregarFigura(g.Figura{
    tipo = "particulas",
    padre = ship,
    transform = g.Transform{
      x = 22, y = 56, imagen = fx.GLOW, tinte = "#2f9bff", aditivo = true, plano = -1,
      emisor = g.Emisor{
        tasa = 120, vida = 0.3, velocidad = 220, angulo = math.pi, dispersion = 0.2, tamano = 46, escalaFinal = 0.2,
      },
    },
  })
  g.Interpolar(ship.transform, 1.4, { y = y + 14 }, { curva = "inOutSine", vaiven = true, veces = math.huge })
end

function menus.title()
  local page = add_page("Launch", "battle")
  local logo = g.Imagen("art/logo.png")
  g.AgregarFigura(g.Figura{
    tipo = "imagen", padre = page, transform = g.Transform{ x = -logo.anchura / 2, y = 40, imagen = logo },
  })
  text.add(page, "Best " .. score.best(), { y = 190, tamano = 18, relleno = text.GOLD })
  add_hovering_ship(page, 222)
  for row, control in ipairs(CONTROLS) do
    local y = 375 + 23 * row
    text.add(page, control[1], { x = -90, y = y, tamano = 14, alineacion = "derecha", relleno = text.BLUE })
    text.add(page, control[2], { x = -70, y = y, tamano = 14, alineacion = "izquierda", relleno = text.GREY })
  end
end

---@param won boolean
---@param wave integer The last that was fought.
function menus.ending(won, wave)
  local page = add_page("Go on", "title")
  local color = won and text.BLUE or text.RED
  text.add(page, won and "The light holds" or "The light goes out", { y = 90, tamano = 54, relleno = color })
  text.add(page, ("Wave %d of %d"):format(wave, #waves), { y = 170, relleno = text.GREY })
  text.add(page, score.now, { y = 210, tamano = 48 })
  text.add(page, score.submit() and "New record!" or "Best " .. score.best(), { y = 275, relleno = text.GOLD })
  if won then add_hovering_ship(page, 330) end
  fx.play(won and "won" or "lost")
end

return menus
