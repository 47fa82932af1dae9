-- `pairs` gives keys in the order in which they were added, also after the engine has put a table's contents back.
local editing = require "tests.support.editing"

local function order_of(target)
  local keys = {}
  for key in pairs(target) do keys[#keys + 1] = tostring(key) end
  return table.concat(keys, ",")
end

describe("a table's order of keys", function()
  it("is restored by DetenerAnimacion, whatever play did to the table", function()
    local figure = g.AgregarFigura(g.Figura { tipo = "grupo", transform = g.Transform(), tables = {} })
    local function scramble(target)
      for _ = 1, math.random(60) do
        local number = math.random(20)
        target[math.random(2) == 1 and number or "k" .. number] = math.random(3) > 1 or nil
      end
      return target
    end
    local orders = {}
    for index = 1, 300 do
      figure.tables[index] = scramble {}
      orders[index] = order_of(figure.tables[index])
    end
    for _ = 1, 3 do
      g.Animar()
      for _, target in ipairs(figure.tables) do scramble(target) end
      g.DetenerAnimacion()
      for index, target in ipairs(figure.tables) do assert.equal(orders[index], order_of(target)) end
    end
  end)

  it("is kept by a reload, also where the keys are functions that it replaces", function()
    assert.same({ "2 true 1,2,3" }, editing([[
      local SPEED = 1
      local early = {}
      local handlers = { [function() return SPEED end] = 1, middle = 2, [function() end] = 3 }
      for number = 1, 2000 do early["old" .. number] = number end
      local function orders()
        local keys = {}
        for _, target in ipairs { early, _G } do
          for key in pairs(target) do keys[#keys + 1] = key end
        end
        return table.concat(keys, ",")
      end
      local before
      function play()
        for number = 1, 2000 do early["old" .. number] = nil end
        for number = 1, 5000 do early[-number] = 1 early[-number] = nil end -- So that it forgets the old keys.
        for number = 60, 1, -1 do early["new" .. number], early[number], _G["new" .. number] = 1, 1, 1 end
        early.old1, box, xs = 1, nil, nil
        for number = 1, 200 do _G["more" .. number] = 1 end
        box = 1
        before = orders()
      end
      function show()
        local values = {}
        for _, value in pairs(handlers) do values[#values + 1] = value end
        return SPEED, orders() == before, table.concat(values, ",")
      end
      g.Escena("only", function() for number = 1, 100 do early["scene" .. number] = number end end)
      g.CambiarEscena("only")]], { "SPEED = 1", "SPEED = 2" }))
  end)
end)
