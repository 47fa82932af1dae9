-- The interpreter serves most accesses to a handle, and most calls of C, by itself.
local function figure(fields)
  fields = fields or {}
  fields.tipo, fields.transform = "cuadrado", {}
  return g.Figura(fields)
end

describe("a colour that is assigned", function()
  local lienzo = g.Lienzo(1, 1)

  local function painted(before, colour)
    local read
    lienzo:Pintar(function(pincel)
      pincel:Limpiar()
      pincel.relleno = before
      pincel.relleno = colour
      read = pincel.relleno
      pincel:Rectangulo(0, 0, 1, 1)
    end)
    local r, green, b = lienzo:Pixel(0, 0)
    return ("%02x%02x%02x"):format((r * 255 + 0.5) // 1, (green * 255 + 0.5) // 1, (b * 255 + 0.5) // 1), read
  end

  it("takes every hex digit in each place, and no other byte", function()
    local transform = g.Transform{}
    for place = 1, 6 do
      for byte = 0, 255 do
        local digits = ("09af5c"):sub(1, place - 1) .. string.char(byte) .. ("09af5c"):sub(place + 1)
        if digits:find "^%x+$" then
          assert.same({ digits:lower(), "#" .. digits }, { painted("#000000", "#" .. digits) })
        else
          assert(not pcall(function() transform.relleno = "#" .. digits end), byte)
        end
      end
    end
    assert.equal("#000000", transform.relleno)
  end)

  it("keeps its spelling among more than are remembered", function()
    local transforms = {}
    for _ = 1, 2 do
      for i = 0, 599 do
        local text = ("rgb(%d, %d, 7)"):format(i % 256, i // 256)
        assert.same({ ("%02x%02x07"):format(i % 256, i // 256), text }, { painted("red", text) })
        transforms[text] = g.Transform{}
        transforms[text].borde = text
      end
    end
    collectgarbage()
    for text, transform in pairs(transforms) do assert.equal(text, transform.borde) end
  end)

  it("drops an earlier spelling", function()
    assert.same({ "123456", "#123456" }, { painted("red", "#123456") })
    assert.same({ "ff8000", "#ff8000" }, { painted("red", { 1, 0.5, 0 }) })
    assert.same({ "0000ff", "#0000ff80" }, { painted("red", { 0, 0, 1.001, 0.5 }) })
    assert.same({ "000000", "#00000000" }, { painted("red", { 0, 0, 0, 0 }) })
  end)

  it("is refused as a list that is short, long or not of numbers", function()
    local transform = g.Transform{}
    assert.error_matches(function() transform.relleno = { 1, 1, 1.5 } end, "its b is 1.5")
    assert.error_matches(function() transform.relleno = { 1, 1 } end, "it has no b")
    assert.error_matches(function() transform.relleno = { 1, 1, 1, 1, 1 } end, "it has the key 5")
    assert.error_matches(function() transform.relleno = { 1, "1", 1 } end, "its g is the string")
    assert.error_matches(function() transform.relleno = { 1, 0 / 0, 1 } end, "its g is NaN")
  end)
end)

describe("a field of a handle", function()
  it("is checked and kept apart, also where few figures set it", function()
    local a, b = g.Transform{}, g.Transform{}
    a.escalaX, a.plano = 3, -32768
    assert.same({ 3, 1, -32768 }, { a.escalaX, b.escalaX, a.plano })
    assert.error_matches(function() a.escalaX = 0 / 0 end, "escalaX must be a finite number")
    assert.error_matches(function() a.plano = 32768 end, "plano must be between")
    assert.error_matches(function() a.plano = 0.5 end, "plano must be a whole number")
  end)

  it("may be the script's own, and keeps a new value alive in an old figure", function()
    assert.is_nil(figure().vida)
    local old = figure{ vida = 1, bag = false }
    collectgarbage()
    for i = 1, 2000 do
      old.bag = { i }
      collectgarbage("step", 1)
      assert(old.bag[1] == i)
    end
    old.vida = nil
    assert.is_nil(old.vida)
    old.vida = false
    assert.is_false(old.vida)
  end)

  it("is found through a table's __index, and not on another userdata", function()
    local heir = setmetatable({}, { __index = figure{ vida = 3 } })
    assert.same({ 3, "cuadrado" }, { heir.vida, heir.tipo })
    assert.error_matches(function() g.Lienzo(1, 1).Pixel(io.stdout, 0, 0) end, "its self must be an Imagen")
  end)
end)

describe("a call of C", function()
  local lienzo = g.Lienzo(1, 1)

  it("names the method and the line in an error", function()
    local line = debug.getinfo(1, "l").currentline + 1
    local _, traceback = xpcall(function() lienzo:PonerPixel(0, 0, 1, 1) end, debug.traceback)
    assert.matches(line .. ": Imagen:PonerPixel: b must be a number, got nil", traceback, 1, true)
    assert.matches("in method 'PonerPixel'", traceback, 1, true)
  end)

  it("is seen by a hook, from the return of the call that sets it", function()
    local events, sethook = {}, debug.sethook
    local function hook(event) events[#events + 1] = event .. " " .. tostring(debug.getinfo(2, "n").name) end
    coroutine.wrap(function()
      tostring(1)
      sethook(hook, "cr")
      lienzo:PonerPixel(0, 0, 1, 1, 1)
      sethook()
    end)()
    assert.same({ "return sethook", "call PonerPixel", "return PonerPixel", "call sethook" }, events)
  end)

  it("may yield, and may move the stack", function()
    local function descend(depth) return depth == 0 and 0 or 1 + descend(depth - 1) end
    local resume = coroutine.wrap(function()
      local kept = 7
      coroutine.yield(1)
      pcall(descend, 5000)
      local a, b = coroutine.yield(kept)
      return a + b + kept
    end)
    assert.same({ 1, 7, 12 }, { resume(), resume(), (resume(2, 3)) })
  end)
end)
