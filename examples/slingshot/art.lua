-- Colours, text, and the drawings that lie over the bodies.
local art = { INK = "#3a2618", CREAM = "#fff4dc", GOLD = "#ffc93c", BARK = "#6f4526", ROPE = "#a8814e" }

---@type ui.Tema
art.THEME = {
  tamano = 26, color = art.INK, acento = "#d9622b", velo = "#24160b70", espacio = 12, redondeo = 14,
  panel = { relleno = art.CREAM, borde = art.BARK, grosor = 5, redondeo = 24 },
  normal = { relleno = "#f0d9a8", borde = "#c9a56a", grosor = 2 },
  enfocado = { relleno = art.GOLD, borde = art.BARK, grosor = 3 },
  pulsado = { relleno = "#d9622b", color = "white" },
  sonidoClick = g.Sonido{ src = "sounds/wood.ogg", volumen = 0.5 },
}

---Adds an outlined label.
---@param look TransformInit
---@return Figura
function art.text(look)
  look.relleno, look.borde, look.grosor = look.relleno or art.CREAM, art.INK, 4
  look.alineacion, look.plano = look.alineacion or "centro", 10
  return g.AgregarFigura(g.Figura{ tipo = "texto", transform = g.Transform(look) })
end

local STAR = {} -- The corners of one whose radius is 1.
for corner = 0, 9 do
  local reach, angle = corner % 2 == 0 and 1 or 0.5, corner * math.pi / 5
  STAR[2 * corner + 1], STAR[2 * corner + 2] = reach * math.sin(angle), -reach * math.cos(angle)
end

---Draws three stars in a row, of which `count` are lit.
---@param brush Pincel
---@param x number The middle of the row.
---@param y number
---@param radius number
---@param count integer
function art.stars(brush, x, y, radius, count)
  local points = {}
  for star = 1, 3 do
    local middle = x + (star - 2) * 2.2 * radius
    for at = 1, #STAR, 2 do points[at], points[at + 1] = middle + radius * STAR[at], y + radius * STAR[at + 1] end
    brush.relleno, brush.borde, brush.grosor = star <= count and "#ffa81e" or "#00000018", art.BARK, radius / 10
    brush:Poligono(points)
  end
end

---@param brush Pincel
---@param x number
---@param y number
---@param r number Its radius.
function art.acorn(brush, x, y, r)
  brush.relleno, brush.borde, brush.grosor = "#d98a3d", art.INK, 2
  brush:Circulo(x, y, r)
  brush.relleno = art.BARK
  brush:Rectangulo(x - 2, y - r - 5, 4, 6)
  brush:Poligono{ x - r - 1, y - 1, x - r * 0.8, y - r * 0.7, x, y - r - 1, x + r * 0.8, y - r * 0.7, x + r + 1, y - 1 }
end

---A grub's face, which blinks, and is worried once it is hurt.
---@param grub Figura
---@param brush Pincel
function art.face(grub, brush)
  local is_blinking = (g.tiempo + grub.transform.x / 97) % 3 < 0.12
  for _, x in ipairs{ -8, 4 } do
    brush.relleno = is_blinking and "#6aa832" or "white"
    brush:Circulo(x, -4, 5.5)
    brush.relleno = art.INK
    brush:Circulo(x - 1.5, -4, is_blinking and 1 or 2.5)
  end
  brush.grosor = 2
  brush:Linea(-8, 7, -2, grub.health < grub.material.health and 5 or 10, 4, 7)
end

---Cracks, which grow with the damage.
---@param block Figura
---@param brush Pincel
function art.cracks(block, brush)
  local width, height = block.transform.anchura, block.transform.altura
  brush.relleno, brush.grosor = "#000000a0", 1.5
  for crack = 1, math.ceil(3 * (1 - block.health / block.material.health)) do
    local at = crack * 0.37 % 1 * 0.7 + 0.1
    if width > height then
      brush:Linea(at * width, 0, at * width + 5, height * 0.4, at * width - 3, height * 0.6, at * width + 3, height)
    else
      brush:Linea(0, at * height, width * 0.4, at * height + 5, width * 0.6, at * height - 3, width, at * height + 3)
    end
  end
end

---@param keg Figura
---@param brush Pincel
function art.hoops(keg, brush)
  local size = keg.transform.anchura
  brush.relleno = art.INK
  brush:Rectangulo(0, 4, size, 3)
  brush:Rectangulo(0, size - 7, size, 3)
  brush.relleno = art.GOLD
  brush:Poligono{ size / 2, 9, size / 2 + 8, size - 10, size / 2 - 8, size - 10 }
end

---@param wheel Figura
---@param brush Pincel
function art.spokes(wheel, brush)
  local radius = wheel.transform.radio
  brush.relleno, brush.grosor = art.INK, 3
  for spoke = 1, 3 do
    local x, y = radius * math.cos(spoke * math.pi / 3), radius * math.sin(spoke * math.pi / 3)
    brush:Linea(-x, -y, x, y)
  end
  brush:Circulo(0, 0, 5)
end

return art
