local sandbox = require "tests.support.sandbox"

local function source(color, update)
  return ([[
g.InitCanvasStatic("reload", 480, 320)
local box = g.AgregarFigura(g.Figura{
  tipo = "cuadrado",
  transform = g.Transform{ x = 0, y = 270, anchura = 50, altura = 50, relleno = %q },
})
function g.keyListener(key) if key == "right" then box.transform.x = 200 end end
function g.updateListener() %s end
g.Animar()
]]):format(color, update or "")
end

local OVERLAY_EDGE = "#ff5468"

for _, renderer in ipairs { "cpu", "gpu" } do
  describe("editing a game in a window on the " .. renderer, function()
    local function play(text)
      local box = sandbox(text)
      return box, box:open { "--renderer", renderer }
    end

    local function play_and_move()
      local box, window = play(source("#0000ff"))
      window:wait_for_pixel(25, 300, "#0000ff")
      window:key("Right")
      window:wait_for_pixel(225, 300, "#0000ff")
      return box, window
    end

    it("recolours a figure where it is, and F5 starts afresh", function()
      local box, window = play_and_move()
      box:write("main.lua", source("#ff0000"))
      window:wait_for_pixel(225, 300, "#ff0000")
      window:key("F5")
      window:wait_for_pixel(25, 300, "#ff0000")
    end)

    it("shows a syntax error and a listener's error until a good save, and keeps its place", function()
      local box, window = play_and_move()
      for index, mistake in ipairs { "if", "error('oops')" } do
        box:write("main.lua", source("#0000ff", mistake))
        window:wait_for_error("main.lua:7:")
        window:wait_for_pixel(2, 10, OVERLAY_EDGE)
        box:write("main.lua", source("#00ff0" .. index))
        if index == 2 then -- The notice of the half-run call covers the figure.
          window:wait_for_pixel(225, 300, "#1c2224")
          window:key "F12"
        end
        window:wait_for_pixel(225, 300, "#00ff0" .. index)
        window:wait_for_pixel(2, 10, "#ffffff")
      end
    end)

    it("waits for a fix when the first run fails", function()
      local box, window = play("nothing()")
      window:wait_for_pixel(2, 10, OVERLAY_EDGE)
      box:write("main.lua", source("#0000ff"))
      window:wait_for_pixel(25, 300, "#0000ff")
    end)
  end)
end

describe("an edit that is kept back", function()
  local DECK = [[
g.InitCanvasStatic("reload", 480, 320)
local SIZE, deck = 3, {}
local function build()
  for i = 1, SIZE do deck[i] = "card" end
  function g.keyListener(key, down)
    if down and key == "space" then table.remove(deck) end
    if down and key == "p" then print("deck " .. #deck .. ";") end
  end
end
%s
g.Animar()
]]
  local PANEL_EDGE = "#ffd479"

  local function keep(start)
    local box = sandbox(DECK:format(start))
    local window = box:open {}
    window:key("space", "p")
    assert.equal("2", window:wait_for("deck (%d+);"))
    box:write("main.lua", (box:read("main.lua"):gsub("= 3,", "= 8,")))
    window:wait_for_error("enginejs: reloaded main.lua\n"
      .. "enginejs: kept deck %(main.lua:2%): .*; F9 rebuilds this scene\n")
    window:wait_for_pixel(1, 310, PANEL_EDGE)
    return window
  end

  it("shrinks to a line in the corner", function()
    local window = keep "build()"
    window:wait_for_pixel(1, 310, "#ffffff")
    assert.not_equal("#ffffff", window:pixel(478, 318))
  end)

  for place, start in pairs { ["at the top level"] = "build()",
    ["in a scene"] = 'g.Escena("a", build) g.CambiarEscena("a")' } do
    for key, size in pairs { F9 = "8", F10 = "7" } do
      it(("%s stays on show until %s applies it"):format(place, key), function()
        local window = keep(start)
        window:key(key)
        window:wait_for_pixel(1, 310, "#ffffff")
        window:key("p")
        assert.equal(size, window:wait_for("deck (%d+);"))
      end)
    end
  end
end)

it("a game's own save is no edit: it is not acknowledged, and does not end a pause", function()
  local box = sandbox { ["save.lua"] = "return { gold = 1 }", ["main.lua"] = [[
local purse = dofile "save.lua"
function g.keyListener(key, down)
  if not down or key ~= "w" then return end
  purse.gold = purse.gold + 5
  assert(io.open("save.lua", "w")):write("return { gold = 3 }"):close()
  error "after the autosave"
end
function g.reloadListener() print("gold " .. purse.gold) end
g.Animar()]] }
  local window = box:open {}
  window:key "w"
  assert.equal("6", window:wait_for "gold (%d+)\n")
  assert.matches("after the autosave", window:stderr())
  assert.not_matches("enginejs: ", window:stderr())
end)

it("a call that an error has cut short is named once the game goes on, also after a bad save", function()
  local box = sandbox "function g.updateListener()\nprnt() end g.Animar()"
  local game = box:start({}, { env = { SDL_VIDEODRIVER = "dummy" } })
  game:wait_for_error("main.lua:2: attempt to call a nil value")
  box:write("main.lua", "local = 3")
  game:wait_for_error("main.lua:1: <name> expected")
  box:write("main.lua", "function g.updateListener()\nend g.Animar()")
  assert.truthy(game:wait_for_error("kept a half%-run call %(main.lua:2%): .-; F10"))
end)
