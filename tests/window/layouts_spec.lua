local Window = require "tests.support.window"
local sandbox = require "tests.support.sandbox"

-- X's numbers for keys, by their names on a US keyboard.
local KEYS = { q = 24, w = 25, a = 38, z = 52, [";"] = 47, ["["] = 34, ["<"] = 94, ["2"] = 11 }

local GAME = [[
  function g.keyListener(key, down, position)
    print(("%s %s %s %s %s"):format(down and "down" or "up", position, key, g.NombreTecla(position), g.Pulsado "w"))
  end]]

describe("a keyboard's layout", function()
  for layout, expected in pairs {
    fr = { w = "z Z", a = "q Q", [";"] = "m M", ["["] = "[ [", ["<"] = "< <" },
    de = { w = "w W", z = "y Y", [";"] = "ö Ö", ["["] = "ü Ü", ["2"] = "2 2" },
    ru = { w = "w Ц", a = "a Ф", [";"] = "; Ж" },
    th = { w = "w ไ" },
    il = { w = "w '", q = "q /", a = "a ש" },
    gr = { q = "q ;", a = "a Α" },
    ["us dvorak"] = { w = ", ,", a = "a A", z = "; ;", [";"] = "s S" },
  } do
    it(layout .. " gives names and labels, and leaves positions", function()
      Window.set_layout(layout:match("(%a+) ?(%a*)"))
      local window = sandbox(GAME):open()
      for place, words in pairs(expected) do
        window:key(KEYS[place])
        assert.equal(("pos:%s %s"):format(place, words), window:wait_for "down ([^\n]*) %a+\n")
      end
    end)
  end

  it("may change under a held key, and a replay has both layouts", function()
    local box = sandbox(GAME)
    local window = box:open { "--record", "run.replay" }
    window:key_down(KEYS.w)
    window:wait_for "down pos:w w W true\n"
    Window.set_layout "fr"
    window:wait_until(function()
      window:key(KEYS.a)
      return window:stdout():find("down pos:a q Q true")
    end)
    window:key_up(KEYS.w)
    window:wait_for "up pos:w w Z"
    window:key(KEYS.a)
    window:wait_for "up pos:a q Q false\n"
    local printed = window:stop().stdout
    assert.same({ status = 0, stdout = printed, stderr = "" }, box:run { "--headless", "--replay", "run.replay" })
  end)
end)

describe("typed text", function()
  it("goes through dead keys, and is not even recorded unless the game takes it", function()
    Window.set_layout "fr"
    local box = sandbox [[
      function g.keyListener(key, down)
        if down then return end
        if key == "f2" then g.textListener = print end
        print("up " .. key)
      end]]
    local window = box:open { "--record", "run.replay" }
    window:key("eacute", "F2")
    window:wait_for "up f2\n"
    window:key(KEYS["["], "e")
    window:wait_for "ê\n"
    window:stop()
    assert.matches("\3\2ê", box:read "run.replay", 1, true)
    assert.not_matches("\3\2é", box:read "run.replay", 1, true)
  end)
end)

describe("the clipboard", function()
  it("carries text between programs, and is not written by a replay", function()
    local writer = sandbox [[
      function g.keyListener(key, down) if down then print(g.Portapapeles(key .. "ño\r\n字")) end end]]
    local recorded = writer:open { "--record", "run.replay" }
    recorded:key "a"
    recorded:wait_for "字"
    recorded:stop()
    local owner = writer:open()
    owner:key "b"
    owner:wait_for "字"
    assert.matches("año", writer:run({ "--replay", "run.replay" }, { env = { DISPLAY = Window.display() } }).stdout)
    local reader = sandbox "function g.keyListener() print(g.Portapapeles()) end":open()
    reader:key "v"
    reader:wait_for "^bño\n字\n"
  end)
end)
