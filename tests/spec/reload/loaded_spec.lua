local reloading = require "tests.support.reloading"

local CITY = [[local RATE = 3
  city = { buildings = {} }
  local function build(name) table.insert(city.buildings, { name = name, hp = 10, rate = RATE }) end
  local function price() return { name = "none", gold = 4 } end
  function play()
    build "farm"
    city.note = { name = "a", hp = 1, rate = 2, b = 1, c = 2, d = 3, e = 4 }
    g.Guardar("city", city)
    city = g.Cargar "city"
    g.BorrarGuardado "city"
  end]]

describe("what play has saved and loaded", function()
  it("gains a field with the constructor that it looks like, and with no other", function()
    local game = reloading(CITY)
    assert.same({}, game:edit("hp = 10", "hp = 10, level = 1", "gold = 4", "gold = 4, wood = 2"))
    assert.equal("1 nil nil", game:ask "city.buildings[1].level, city.buildings[1].wood, city.note.level")
  end)

  for name, edit in pairs { hp = { "10", "20" }, rate = { "RATE = 3", "RATE = 4" } } do
    it("is named if it has the old " .. name, function()
      local notice = name .. " (main.lua:3): what build made before the edit has the old value; F10"
      assert.same({ notice }, reloading(CITY):edit(edit[1], edit[2]))
    end)
  end
end)

describe("an edit is kept back if it takes away a key that play holds", function()
  for place, code in pairs {
    ["in a loaded list"] = 'g.Guardar("grid", { ("MILL"):lower() }) grid = g.Cargar "grid" g.BorrarGuardado "grid"',
    ["in a list that is too long to have a site"] = 'grid = {} for _ = 1, 400 do table.insert(grid, "mill") end',
  } do
    it(place, function()
      local game = reloading(([[KINDS = { mill = 1, farm = 2 }
        function play() %s end
        function first() local kind = grid[1] return KINDS[kind] end]]):format(code))
      assert.matches("play holds that key", game:edit("mill = 1, ", "")[1])
      assert.equal("1", game:ask "first()")
    end)
  end
end)
