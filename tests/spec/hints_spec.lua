-- What a script is told when it tries what works elsewhere.
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local function says(call, text)
  assert.error_matches(call, text, 1, true)
end

local function paint(draw)
  return function() g.Lienzo(8, 8):Pintar(draw) end
end

describe("an error", function()
  it("suggests the choice that an English word means", function()
    says(function() g.Transform { mezcla = "add" } end, "did you mean 'sumar'?")
    says(paint(function(p) p.mezcla = "screen" end), "did you mean 'pantalla'?")
    says(function() g.Figura { tipo = "light", transform = {} } end, "did you mean 'luz'?")
    says(function() g.Rigido { tipo = "kinematic" } end, "did you mean 'cinematico'?")
    says(function() g.Transform { alineacion = "left" } end, "did you mean 'izquierda'?")
    assert.error_matches(function() g.Transform { mezcla = "ad" } end, "got the string 'ad'$")
  end)

  it("suggests a field or a method for another library's method", function()
    says(paint(function(p) p:setColor(1, 0, 0) end), "did you mean 'relleno'?")
    says(function() g.Celdas { anchura = 1, altura = 1 }:fill() end, "did you mean 'EscribirArea'?")
  end)

  it("says what is wrong with a list of points", function()
    says(paint(function(p) p:Poligono { 0, 0, 5, 5, 9 } end), "must be x, y pairs, but it has 5 items")
    says(paint(function(p) p:Poligono { { 0, 0 }, { 5, 5 }, { 0, 5 } } end), "but item 1 is a table")
  end)

  it("tells how to set a uniform, load a shader and load an atlas, and a slice's name", function()
    local box = sandbox [[
      local shader = g.Sombreador("a.glsl")
      local function try(call) print(select(2, pcall(call))) end
      try(function() shader:send("pos", { 1, 2 }) end)
      try(function() shader.tiempo = 1 end)
      try(function() shader.pos = { 1, 2, 3 } end)
      try(function() shader.pos = { x = 1, y = 2 } end)
      try(function() g.Sombreador(g.LeerArchivo("a.glsl")) end)
      try(function() g.Atlas("slime.png") end)
      try(function() g.Atlas("slime.json"):Imagen("idle"):Zona("brick") end)
      try(function() g.Precargar { "a.glsl", "level.TMX" } end)
      g.Precargar({ "a.glsl" }, function() print("loaded ahead") end)
      g.Avanzar()
    ]]
    box:write("a.glsl", "uniform vec2 pos; uniform float tiempo;\nvec4 efecto(vec2 uv) { return muestra(uv + pos); }")
    for _, name in ipairs { "slime.json", "slime.png" } do box:write(name, shell.read("assets/" .. name)) end
    assert.equal([[
main.lua:3: Sombreador has no field 'send'; each uniform is a field, so write sombreador.name = value
main.lua:4: Sombreador has no field 'tiempo'; the engine sets that in every shader
main.lua:5: Sombreador.pos must be a list of 2 numbers, but it has 3 items
main.lua:6: Sombreador.pos must be a list of 2 numbers, but it has the key 'x'
main.lua:7: Sombreador.src must be the path of a file, but this is a shader's source
main.lua:8: slime.png is not JSON in UTF-8; an atlas is the .json file that is exported with its image
main.lua:9: slime.json has no slice 'brick'; did you mean 'bricks'?
main.lua:10: g.Precargar: lista[2] is 'level.TMX', but a Tiled file cannot be loaded ahead; list its images
loaded ahead
]], box:run { "--headless" }.stdout)
  end)
end)
