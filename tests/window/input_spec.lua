local sandbox = require "tests.support.sandbox"

local SCENE = [[
  g.AgregarFigura(g.Figura { tipo = "cuadrado", transform = g.Transform { x = -100, anchura = 900, altura = 900 } })
  function g.clickListener(_, x, y, button) print(("click %.0f %.0f %d"):format(x, y, button)) end
  function g.keyListener(key, down) print("key " .. key .. " " .. tostring(down)) end
  function g.textListener(text) print("text " .. text) end
  function g.wheelListener(_, dy) print(("wheel %d"):format(dy)) end
  function g.resizeListener(width, height) print("resize " .. width .. " " .. height) end
]]

describe("input in a window", function()
  it("gives keys, text and the wheel", function()
    local window = sandbox(SCENE):open()
    window:key("space", "Left", "shift+a")
    window:wait_for "key space true\n.-key space false\nkey left true\nkey left false\n.-key a true\ntext A\n"
    window:click(5, 5, 4)
    window:wait_for "wheel 1"
  end)

  it("lands a click right after a resize, in a letterbox, and not on its bars", function()
    local window = sandbox("g.InitCanvasStatic('box', 200, 100)" .. SCENE):open()
    window:click(30, 40)
    window:wait_for "^click 30 40 1\n"
    window:resize(800, 200)
    window:click(190, 50)
    window:click(260, 80, 3)
    assert.equal("30 40 3", window:wait_for "click ([^\n]*)")
  end)

  it("numbers the buttons as the page for LÖVE's users says", function()
    local page = assert(io.open("docs/from-love.md")):read("a")
    local window = sandbox("g.InitCanvasStatic('box', 200, 100)" .. SCENE):open()
    for name, x_button in pairs { middle = 2, right = 3 } do
      window:click(30, 40, x_button)
      assert.equal(page:match(name .. " [%a ]+ is (%d)"), window:wait_for "click 30 40 (%d)")
    end
  end)

  it("resizes a canvas that follows the window", function()
    local window = sandbox("g.InitCanvas('free')" .. SCENE):open()
    window:resize(500, 880)
    window:click(490, 870)
    window:wait_for "resize 500 880\nclick 490 870 1"
  end)

  it("releases keys when another window takes the keyboard", function()
    local window = sandbox(SCENE):open()
    window:key_down "d"
    window:wait_for "key d true"
    sandbox(""):open()
    window:wait_for "key d false"
  end)
end)
