-- Text, pictures and menus in the game's style.
local art = { PINK = "#ff6fb5", CYAN = "#6fe9ff", GOLD = "#ffd98a", DIM = "#a79fd9" }

local FONT = g.Fuente("art/font.ttf")

---@type ui.Tema
art.THEME = {
  fuente = FONT, tamano = 22, color = "white", acento = art.CYAN, velo = "#07051ab0", espacio = 10, redondeo = 22,
  panel = false,
  normal = { relleno = "#150f3cc0", borde = "#5a4fa8", grosor = 2, color = art.DIM },
  enfocado = { relleno = "#3a1f6ee0", borde = art.PINK, grosor = 3 },
  pulsado = { relleno = art.PINK },
}

---Adds a label: white and centred on the canvas, unless `look` says otherwise.
---@param look TransformInit
---@param parent? Figura
---@return Figura
function art.text(look, parent)
  look.x = look.x or g.anchura / 2
  look.relleno = look.relleno or "white"
  look.alineacion = look.alineacion or "centro"
  look.fuente, look.hud = FONT, true
  return g.AgregarFigura(g.Figura{ tipo = "texto", padre = parent, transform = g.Transform(look) })
end

---@param name string A file in art/.
---@param look TransformInit
---@return Figura
function art.picture(name, look)
  look.imagen, look.hud = g.Imagen("art/" .. name .. ".png"), true
  return g.AgregarFigura(g.Figura{ tipo = "imagen", transform = g.Transform(look) })
end

return art
