-- Games that are costly to keep reloadable. The argument names one. Prints its longest change of scene, if it has any.
local kind, world, longest = arg[1], {}, 0

local function fill(count)
  for i = 1, count do world[i] = { x = i * 0.5, y = -i, health = 3 } end
end

local function add_ball(i)
  return g.AgregarFigura(g.Figura{ tipo = "circulo", vida = 3,
    transform = g.Transform{ x = i % 100 * 8, y = i // 100 * 8, radio = 2 } })
end

local function move(entity)
  entity.x = entity.x + 0.25
end

local balls = {}

g.Escena("level", function()
  balls = {}
  for i = 1, kind == "figures" and 10000 or 100 do balls[i] = add_ball(i) end
end)

if kind == "top-level" then fill(300000) end

local began
function g.updateListener()
  if began then longest, began = math.max(longest, os.clock() - began), nil end
  if kind == "played" and not world[1] then fill(300000) end
  for i = 1, #world do move(world[i]) end
  for i = 1, #balls do move(balls[i].transform) end
  for i = 1, kind == "spawning" and 2000 or 0 do g.QuitarFigura(add_ball(i)) end
  if g.contador % 600 == 300 then
    g.CambiarEscena("level")
    began = os.clock()
  end
  if g.contador == 999 then print(("%.1f"):format(longest * 1000)) end
end

g.CambiarEscena("level")
g.Animar()
