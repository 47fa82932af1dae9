-- Parents and children: only the orbits turn, and the planets and their moons ride on them.
g.InitCanvasStatic("Parents and children", 800, 450)
g.fondo = "#0d1026"

local function add(tipo, padre, transform)
  return g.AgregarFigura(g.Figura{ tipo = tipo, padre = padre, transform = g.Transform(transform) })
end

local orbits = {}

local function add_satellite(centre, distance, radius, colour)
  local orbit = add("circulo", centre, { radio = distance, relleno = "transparent", borde = "#ffffff30" })
  table.insert(orbits, orbit.transform)
  return add("circulo", orbit, { x = distance, radio = radius, relleno = colour })
end

local sun = add("circulo", nil, { x = 400, y = 225, radio = 36, relleno = "gold" })
add_satellite(sun, 70, 8, "salmon")
local earth = add_satellite(sun, 160, 16, "dodgerblue")
local moon = add_satellite(earth, 42, 6, "silver")
add_satellite(moon, 13, 2, "white")

function g.updateListener(dt)
  for _, orbit in ipairs(orbits) do
    orbit.rotacion = orbit.rotacion + 80 / orbit.radio * dt
  end
end

g.Animar()
