local reloading = require "tests.support.reloading"

local FILES = {
  ["a.glsl"] = "uniform float fuerza, paso; uniform vec2 centro; uniform sampler2D mapa;\n"
    .. "vec4 efecto(vec2 uv) { return vec4(fuerza); }",
  ["b.glsl"] = "uniform float fuerza, paso; uniform vec2 centro;\nvec4 efecto(vec2 uv) { return vec4(paso); }",
  ["main.lua"] = [[
shader = g.Sombreador("a.glsl", { fuerza = 1 })
shader.centro = { 1, 2 }
shader.paso = 0
local before = shader
box = add("cuadrado", { sombreador = shader })
function is_same() return before == shader and box.transform.sombreador == shader end
function play()
  shader.paso = shader.paso + 5
  shot = g.AgregarFigura(g.Figura{ tipo = "circulo",
    transform = g.Transform{ sombreador = g.Sombreador("b.glsl", { fuerza = 7 }) } })
end]],
}

describe("a shader, whose other uniforms stay as play has left them, takes an edit", function()
  for case, row in pairs {
    ["of a number"] = { "fuerza = 1", "fuerza = 2", "shader.fuerza", "2.0" },
    ["of a list"] = { "{ 1, 2 }", "{ 1, 3 }", "shader.centro[2]", "3.0" },
    ["that unsets a uniform"] = { "shader.centro = { 1, 2 }", "", "shader.centro[2]", "0.0" },
    ["that gives it an image"] = { "fuerza = 1", "fuerza = 1, mapa = g.Lienzo(3, 3)", "shader.mapa.altura", "3" },
    ["of its file's name"] = { '"a.glsl"', '"b.glsl"', "shader.src", "b.glsl" },
    ["that gives it to the canvas"] = { "local before", "g.sombreador = shader local before", "g.sombreador == shader",
      "true" },
    ["of what made it in play"] = { "fuerza = 7", "fuerza = 8", "shot.transform.sombreador.fuerza", "8.0" },
  } do
    it(case, function()
      local game = reloading(FILES)
      assert.same({}, game:edit(row[1], row[2]))
      assert.equal(row[4] .. " 5.0 true", game:ask(row[3] .. ", shader.paso, is_same()"))
    end)
  end
end)
