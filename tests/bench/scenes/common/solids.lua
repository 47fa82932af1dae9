-- What the physics scenes are made of.
local solids = {}

function solids.add(tipo, transform, rigido, padre)
  return g.AgregarFigura(g.Figura{ tipo = tipo, transform = g.Transform(transform), rigido = rigido, padre = padre })
end

-- Each is { x, y, width, height }.
function solids.add_walls(walls)
  for _, wall in ipairs(walls) do
    solids.add("cuadrado", { x = wall[1], y = wall[2], anchura = wall[3], altura = wall[4] }, { tipo = "estatico" })
  end
end

return solids
