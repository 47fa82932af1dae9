-- Text and pictures on the HUD, in the game's style.
local ui = { PINK = "#ff6fb5", CYAN = "#6fe9ff", GOLD = "#ffd98a", DIM = "#a79fd9" }

local FONT = g.Fuente("art/font.ttf")

---Adds a label: white and centred on the canvas, unless `look` says otherwise.
---@param look TransformInit
---@param parent? Figura
---@return Figura
function ui.text(look, parent)
  look.x = look.x or g.anchura / 2
  look.relleno = look.relleno or "white"
  look.alineacion = look.alineacion or "centro"
  look.fuente, look.hud = FONT, true
  return g.AgregarFigura(g.Figura{ tipo = "texto", padre = parent, transform = g.Transform(look) })
end

---@param name string A file in art/.
---@param look TransformInit
---@return Figura
function ui.picture(name, look)
  look.imagen, look.hud = g.Imagen("art/" .. name .. ".png"), true
  return g.AgregarFigura(g.Figura{ tipo = "imagen", transform = g.Transform(look) })
end

---Darkens all that is behind it.
---@return Figura
function ui.veil()
  return g.AgregarFigura(g.Figura{
    tipo = "cuadrado",
    transform = g.Transform{ anchura = g.anchura, altura = g.altura, relleno = "#07051ab0", hud = true, plano = 1 },
  })
end

return ui
