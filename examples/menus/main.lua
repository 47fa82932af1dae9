-- Every widget of enginejs.ui, for the pointer, the keys and a gamepad. Edit a label or a theme while it runs.
local ui = require "enginejs.ui"

g.InitCanvasStatic("Menus", 900, 560)
g.fondo = "#2a3557"

---Paints a small picture whose corners keep their size, as a file with `bordes` would.
---@param face string
---@param edge string
---@return Imagen
local function plaque(face, edge)
  local image = g.Lienzo(24, 24)
  image:Pintar(function(brush)
    brush.relleno, brush.borde, brush.grosor = face, edge, 2
    brush:Poligono{ 6, 1, 18, 1, 23, 6, 23, 18, 18, 23, 6, 23, 1, 18, 1, 6 }
  end)
  image.bordes = 8
  return image
end

local THEMES = {
  Night = {},
  Paper = {
    color = "#3d2c1c", tenue = "#8d7a5c", acento = "#c2571f", redondeo = 2,
    panel = { imagen = plaque("#f1e3c2", "#6b4a2a") },
    normal = { imagen = plaque("#e6d2a6", "#c2a873") },
    enfocado = { imagen = plaque("#fff3d2", "#c2571f") },
    pulsado = { imagen = plaque("#c2571f", "#6b4a2a"), color = "white" },
    hueco = { relleno = "#cdb684" }, tirador = { relleno = "#3d2c1c" },
  },
}

local player = { name = "", theme = "Night", speed = 6, trail = true, key = "pos:w", planet = 1 }

---@param field string
---@return fun(value: any)
local function set(field)
  return function(value) player[field] = value end
end

---@param number integer
---@return ui.Elemento
local function planet(number)
  local color = ("hsl(%d 70%% 60%%)"):format(number * 47)
  return ui.Boton{
    ui.Fila{
      ui.Fila{ anchura = 14, altura = 14, fondo = { relleno = color, redondeo = 7 } },
      ui.Etiqueta{ texto = "Planet " .. number, crecer = 1 },
      number == player.planet and "✓",
    },
    clickListener = function() player.planet = number end,
  }
end

ui.Abrir(function()
  return ui.Menu{
    tema = THEMES[player.theme], espacio = 14,
    ui.Etiqueta{ texto = "New voyage", tamano = 30 },
    ui.Fila{
      espacio = 18,
      ui.Columna{
        ui.Campo{ texto = "Name", valor = player.name, pista = "Your name", maximo = 24, cambioListener = set "name" },
        ui.Selector{ texto = "Theme", valor = player.theme, opciones = { "Night", "Paper" },
          cambioListener = set "theme" },
        ui.Deslizador{ texto = "Speed " .. player.speed, valor = player.speed, minimo = 1, maximo = 9, paso = 1,
          cambioListener = set "speed" },
        ui.Interruptor{ texto = "Leave a trail", valor = player.trail, cambioListener = set "trail" },
        ui.Tecla{ texto = "Thrust", valor = player.key, pista = "Press a key", cambioListener = set "key" },
        ui.Interruptor{ texto = "Warp drive", activo = false },
      },
      ui.Lista{ total = 10000, elemento = planet },
    },
    ui.Fila{
      alineacion = "derecha",
      ui.Boton("Quit", g.Salir),
      ui.Boton{
        texto = "Launch", activo = player.name ~= "",
        clickListener = function() print(("%s is off to planet %d."):format(player.name, player.planet)) end,
      },
    },
  }
end)

g.Animar()
