local sandbox = require "tests.support.sandbox"

local OVERLAY_EDGE = "#ff5468"

local function shader(expression, more)
  return ("uniform vec3 color;%s\nvec4 efecto(vec2 uv) {\n  return vec4(%s, 1.0);\n}\n"):format(more or "", expression)
end

local function source(settings)
  return ([[
g.InitCanvasStatic("shaders", 480, 320)
local tint = g.Sombreador("tint.glsl")
%s
local box = g.AgregarFigura(g.Figura{
  tipo = "cuadrado", transform = g.Transform{ x = 0, y = 270, anchura = 50, altura = 50, sombreador = tint },
})
function g.keyListener(key) if key == "right" then box.transform.x = 200 end end
g.Animar()
]]):format(settings)
end

describe("a shader in a window", function()
  it("follows saves of its file and of its uniforms, and outlasts a bad one", function()
    local box = sandbox{ ["main.lua"] = source('tint.color = "#ff0000"'), ["tint.glsl"] = shader("color") }
    local window = box:open{}
    window:wait_for_pixel(25, 300, "#ff0000")
    window:key("Right")
    window:wait_for_pixel(225, 300, "#ff0000")
    box:write("tint.glsl", shader("color.grb"))
    window:wait_for_pixel(225, 300, "#00ff00")
    box:write("tint.glsl", shader("colour"))
    window:wait_for_error("tint.glsl:3:")
    window:wait_for_pixel(2, 10, OVERLAY_EDGE)
    window:wait_for_pixel(225, 300, "#00ff00")
    box:write("tint.glsl", shader("color + more", " uniform float more;"))
    window:wait_for_pixel(225, 300, "#ff0000")
    window:wait_for_pixel(2, 10, "#ffffff")
    box:write("main.lua", source('tint.color, tint.more = { 0, 0, 1 }, 0.2'))
    window:wait_for_pixel(225, 300, "#3333ff")
    box:write("main.lua", source('tint.color = { 0, 0, 1 }'))
    window:wait_for_pixel(225, 300, "#0000ff")
  end)

  it("is waited for when it fails in the first run", function()
    local box = sandbox{ ["main.lua"] = source('tint.color = "#ff0000"'), ["tint.glsl"] = shader("colour") }
    local window = box:open{}
    window:wait_for_error("tint.glsl:3:")
    box:write("tint.glsl", shader("color"))
    window:wait_for_pixel(25, 300, "#ff0000")
  end)

  it("that is made in play takes the window to OpenGL, between black bars", function()
    local box = sandbox{
      ["swap.glsl"] = "vec4 efecto(vec2 uv) { return muestra(1.0 - uv).gbra; }",
      ["main.lua"] = [[
        g.InitCanvasStatic("late", 200, 100)
        g.AgregarFigura(g.Figura{ tipo = "cuadrado", transform = { anchura = 9, altura = 9, relleno = "red" } })
        function g.keyListener() g.sombreador = g.sombreador or g.Sombreador("swap.glsl") print("made") end
        g.Animar()]],
    }
    local window = box:open{}
    window:resize(200, 300)
    window:wait_for_pixel(4, 104, "#ff0000")
    window:key("a")
    window:wait_for("made")
    window = require("tests.support.window").of(window)
    window:wait_for_pixel(195, 195, "#0000ff")
    assert.same({ "#ffffff", "#000000", "late" }, { window:pixel(4, 104), window:pixel(4, 98), window:title() })
  end)
end)
