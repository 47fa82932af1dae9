-- scenes/draw.lua, whose figures share one shader with a uniform that changes in each step.
-- Arguments: sprites|bodies, the number of figures.
dofile "draw.lua"

local glow = g.Sombreador("glow.glsl")
for _, figure in ipairs(g.figuras) do
  if figure.tipo == "imagen" then figure.transform.sombreador = glow end
end

local move = g.updateListener
function g.updateListener()
  glow.fuerza = g.tiempo % 1
  if move then move() end
end
