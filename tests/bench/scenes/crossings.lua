-- What each crossing from Lua to the engine costs, in nanoseconds with its loop: the best of many short runs.
-- The last rows are the loop of brush.lua's `pixels` with less and less in it, which is the floor for that case.
local ROWS, COLUMNS, RUNS = 180, 320, 40
local COUNT = ROWS * COLUMNS

local figure = g.Figura{ tipo = "circulo", transform = {}, vida = 1 }
local transform, lienzo, orange, step = figure.transform, g.Lienzo(COLUMNS, ROWS), { 1, 0.5, 0 }, g.contador

local function time(name, loop)
  local best = math.huge
  for _ = 1, RUNS do
    local began = os.clock()
    loop()
    best = math.min(best, os.clock() - began)
  end
  print(("%-44s %5.1f ns"):format(name, best / COUNT * 1e9))
end

local function colours(first, second)
  return function()
    for _ = 1, COUNT // 2 do
      transform.relleno = first
      transform.relleno = second
    end
  end
end

local function ignore() end

time("adding to transform.x", function() for _ = 1, COUNT do transform.x = transform.x + 1 end end)
time("to transform.escalaX", function() for _ = 1, COUNT do transform.escalaX = transform.escalaX + 1 end end)
time("to a figure's own field", function() for _ = 1, COUNT do figure.vida = figure.vida + 1 end end)
time("setting a colour by #rrggbb", colours("#ff0000", "#123456"))
time("by name", colours("red", "navy"))
time("by rgb()", colours("rgb(255 0 0)", "rgb(0 0 128)"))
time("by a list", colours(orange, orange))
time("PonerPixel", function()
  for y = 0, ROWS - 1 do
    for x = 0, COLUMNS - 1 do lienzo:PonerPixel(x, y, x / COLUMNS, y / ROWS, step % 64 / 64) end
  end
end)
time("an empty Lua function in its place", function()
  for y = 0, ROWS - 1 do
    for x = 0, COLUMNS - 1 do ignore(lienzo, x, y, x / COLUMNS, y / ROWS, step % 64 / 64) end
  end
end)
time("only working out the colour", function()
  for y = 0, ROWS - 1 do
    for x = 0, COLUMNS - 1 do local _, _, _ = x / COLUMNS, y / ROWS, step % 64 / 64 end
  end
end)
time("an empty loop", function()
  for _ = 0, ROWS - 1 do
    for _ = 0, COLUMNS - 1 do end
  end
end)
