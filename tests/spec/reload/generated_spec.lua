-- What play has generated, painted or set up is named, or has the edit kept back, when an edit bears on it.
local reloading = require "tests.support.reloading"

local function names(kept)
  local found = {}
  for index, line in ipairs(kept) do found[index] = line:match("^(.-) %(") end
  return found
end

describe("a table that play has generated", function()
  local SOURCE = [[
    local ROOMS, LOOPS, PRICE = 4, 2, 10
    local function place_rooms()
      local rooms = {}
      for at = 1, 9 do
        if #rooms < ROOMS then rooms[#rooms + 1] = { left = 20 * at } end
      end
      return rooms
    end
    local function dig(cells, from) for cell = from, from + 5 do cells[cell] = 1 end end
    local function join(cells) for loop = 1, LOOPS do dig(cells, 200 + 10 * loop) end end
    function generate()
      local cells, rooms = {}, place_rooms()
      for cell = 1, 300 do cells[cell] = 0 end
      for _, room in ipairs(rooms) do dig(cells, room.left) end
      join(cells)
      floor = cells
    end
    local gold = 50
    local function buy() if gold >= PRICE then gold = gold - 1 end end
    g.Escena("floor", function() add("cuadrado", { x = floor[20] }) end)
    function play() generate() buy() g.CambiarEscena("floor") end]]

  for name, edit in pairs {
    ROOMS = { "= 4, 2", "= 6, 2" }, LOOPS = { "4, 2,", "4, 3," }, generate = { "      join(cells)\n", "" },
  } do
    it("names an edit of " .. name .. " until it is generated anew", function()
      local game = reloading(SOURCE):steps(3)
      assert.same({ name }, names(game:edit(table.unpack(edit))))
      game:ask 'generate() g.CambiarEscena("floor")'
      assert.same({}, game:steps(200):kept())
    end)
  end

  it("has no notice for a value that had no part in it", function()
    assert.same({}, reloading(SOURCE):steps(3):edit("2, 10", "2, 12"))
  end)
end)

describe("a statement that paints both in a builder and in play", function()
  for kind, words in pairs {
    canvas = { "g.Lienzo(4, 4)", "PonerPixel(x, 0, INK, 0, 0)", "sheet:Pixel(%d, 0) == 1" },
    map = { "g.Celdas{ anchura = 8, altura = 8 }", "Escribir(x, 0, INK)", "sheet:Leer(%d, 0) == 1" },
  } do
    it("keeps the edit of a " .. kind .. " back until F9", function()
      local game = reloading(([[
        local INK = 0
        g.Escena("a", function()
          sheet = %s
          local function dot(x) sheet:%s end
          dot(0)
          g.Despues(0, function() dot(1) end)
        end)
        g.CambiarEscena("a")]]):format(words[1], words[2])):steps(3)
      local question = words[3]:format(0) .. ", " .. words[3]:format(1)
      assert.matches("^INK .*F9$", table.concat(game:edit("INK = 0", "INK = 1")))
      assert.equal("false false", game:ask(question))
      game:rebuild_scene()
      assert.same({}, game:steps(3):kept())
      assert.equal("true true", game:ask(question))
    end)
  end
end)

describe("a notice", function()
  it("says which table it is about, and where the edit is if that is in another file", function()
    local game = reloading {
      ["kinds.lua"] = "return { slime = { health = 9 } }",
      ["main.lua"] = [[
        local kinds = require "kinds"
        local function spawn(kind) return { kind = kind, health = kinds[kind].health } end
        function play() hurt, whole = spawn("slime"), spawn("slime") hurt.health = hurt.health - 1 end]],
    }
    local kept = table.concat(game:edit("kinds.lua", "9", "20"))
    assert.matches("(the edit is at kinds.lua:1)", kept, 1, true)
    assert.matches("health", kept)
    assert.equal("8 20", game:ask "hurt.health, whole.health")
  end)

  it("is given for a property that only stands for others", function()
    local game = reloading [[
      local KIND = { margin = 2 }
      local function spawn(kind) add("cuadrado", { anchura = 20, altura = 20 }, { margen = kind.margin }) end
      function play() spawn(KIND) end]]
    assert.same({ "margin" }, names(game:edit("margin = 2", "margin = 4")))
  end)

  it("is given for a new call that would bring values up to date, until its listener runs", function()
    local game = reloading [[
      level, power = 1, 0
      function derive() power = level * 10 end
      derive()
      function g.keyListener() level = level + 1 end
      function play() g.keyListener() g.keyListener() end]]
    assert.same({ "g.keyListener" }, names(game:edit("level + 1 end", "level + 1 derive() end")))
    game:ask "g.keyListener()"
    assert.same({}, game:steps(1):kept())
  end)

  it("is given for a deleted call that has removed figures", function()
    local game = reloading [[
      local box = add("cuadrado", {})
      local function clear() g.QuitarFigura(box) end
      function g.keyListener() clear() presses = (presses or 0) + 1 end
      function play() g.keyListener() g.keyListener() end]]
    assert.same({ "g.keyListener" }, names(game:edit("clear() presses", "presses")))
  end)

  it("is given for a deleted top-level line whose value play has also set", function()
    local game = reloading [[
      box = add("cuadrado", {})
      box.transform.opacidad = 0.5
      function play() box.transform.opacidad = 0.8 end]]
    assert.same({ "box.transform.opacidad" }, names(game:edit("box.transform.opacidad = 0.5", "")))
  end)

  it("is not given later for an edit that reached the figures of a scene that is over", function()
    local game = reloading [[
      local SIZE = 5
      local function lamp()
        local look = add("cuadrado", { relleno = "red" }).transform
        g.Interpolar(look, 1, { x = 5 }, { veces = math.huge })
      end
      g.Escena("title", lamp)
      g.Escena("floor", function() lamp() add("cuadrado", { anchura = SIZE }) end)
      g.CambiarEscena("title")
      function play() g.CambiarEscena("floor") end]]
    assert.same({}, game:steps(3):edit('"red"', '"blue"'))
    assert.same({}, game:edit("SIZE = 5", "SIZE = 6"))
  end)

  it("is given once for a key that is renamed under what play has looked up", function()
    local game = reloading [[
      local COLORS = { hit = "green", miss = "gray" }
      local cells = { add("cuadrado", {}), add("cuadrado", { x = 50 }) }
      local function mark(guess, secret)
        local result = {}
        for i = 1, 2 do
          if guess:sub(i, i) == secret:sub(i, i) then result[i] = "hit" else result[i] = "miss" end
        end
        return result
      end
      local typed = ""
      local function submit()
        for i, m in ipairs(mark(typed, "he")) do cells[i].transform.relleno = COLORS[m] end
        typed = ""
      end
      function play() typed = "ha" submit() end]]
    local kept = game:edit("hit = ", "right = ", '"hit"', '"right"')
    assert.equal(1, #kept, table.concat(kept, "\n"))
  end)
end)
