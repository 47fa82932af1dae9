local game = require "enginejs.test"
local sandbox = require "tests.support.sandbox"
local classes = assert(load((require "tests.fuzz.declarations")))()

local function sprite()
  return g.Sprite { cols = 6, anchura = 8, altura = 8 }
end

local function cells()
  g.CargarMapa("assets/level.tmx")
  for _, figure in ipairs(g.figuras) do
    if figure.transform and figure.transform.celdas then return figure.transform.celdas end
  end
end

-- A type that gains an integer needs an entry here, unless `g.Type {}` makes one.
local MAKERS = {
  Environment = function() return g end,
  Sprite = sprite,
  SpriteFrame = function() return sprite().frame end,
  Celdas = cells,
  Campo = function() return cells():Campo(0, 0) end,
  Azar = function() return g.Azar(1) end,
}

local function make(class)
  return (MAKERS[class] or function() return g[class] {} end)()
end

local ARGUMENTS = {
  integer = function() return 1 end,
  number = function() return 1 end,
  boolean = function() return false end,
  string = function() return "a" end,
  Transform = function() return g.Transform { texto = "abc" } end,
  Figura = function() return g.AgregarFigura(g.Figura { tipo = "circulo", transform = g.Transform {} }) end,
}

local function is_integer(slot)
  return slot.type:find("^integer%??$") ~= nil
end

local function assert_refuses(name, act)
  local expected = "integers_spec.lua:%d+: [^\n]*" .. name .. " must be a whole number, got 2.9"
  assert.matches(expected, tostring(select(2, pcall(act))))
end

local walked = 0

local function describe_property(class, property, required)
  it(class .. "." .. property.name, function()
    local object, name = make(class), property.name
    assert_refuses(name, function() object[name] = 2.9 end)
    object[name] = 2.0
    assert.equal("2", tostring(object[name]))
    if not classes[class].made_from_table then return end
    local fields = { [name] = 2.9 }
    for _, other in ipairs(required) do fields[other] = fields[other] or 6 end
    assert_refuses(name, function() g[class](fields) end)
  end)
end

local function describe_parameter(class, signature, position)
  it(("%s.%s's %s"):format(class, signature.name, signature[position].name), function()
    local object, arguments = make(class), {}
    for index, slot in ipairs(signature) do
      arguments[index] = slot.type:match('^"(%a+)"') or ARGUMENTS[slot.type:match("%a+")]()
    end
    arguments[position] = 2.9
    if object ~= g then table.insert(arguments, 1, object) end
    assert_refuses(signature[position].name, function() object[signature.name](table.unpack(arguments)) end)
  end)
end

describe("a fraction is refused by", function()
  for _, signature in ipairs(classes.Environment.functions) do
    if signature[1] and signature[1].type == signature.name .. "Init" then
      classes[signature.name].made_from_table = true
    end
  end
  for class, members in pairs(classes) do
    local required = {}
    for _, property in ipairs(members.properties) do
      if property.required then required[#required + 1] = property.name end
      if is_integer(property) and not property.read_only then
        walked = walked + 1
        describe_property(class, property, required)
      end
    end
    for _, signature in ipairs(members.functions) do
      for position, slot in ipairs(signature) do
        if is_integer(slot) and signature.name ~= "Sprite" then describe_parameter(class, signature, position) end
      end
    end
  end

  it("a game's own g.Salir, which specs replace", function()
    assert.matches("code must be a whole number", sandbox("g.Salir(2.9)"):run { "--headless" }.stderr)
    assert.matches("code must be a whole number", sandbox("os.exit(2.9)"):run { "--headless" }.stderr)
    assert.equal(2, sandbox("os.exit(2.0)"):run { "--headless" }.status)
  end)

  it("the helpers of specs", function()
    local figure = ARGUMENTS.Figura()
    assert_refuses("count", function() game.step(2.9) end)
    assert_refuses("limit", function() game.step_until(os.time, 2.9) end)
    assert_refuses("steps", function() game.press("a", 2.9) end)
    assert_refuses("number", function() game.connect(2.9) end)
    assert_refuses("button", function() game.click(1, 1, 2.9) end)
    assert_refuses("button", function() game.click(figure, 2.9) end)
    assert_refuses("width", function() game.resize(2.9, 2) end)
    assert_refuses("height", function() game.resize(2, 2.9) end)
    assert_refuses("seed", function() game.load { seed = 2.9 } end)
    assert_refuses("tolerance", function() game.assert_canvas("none.png", { tolerance = 2.9 }) end)
    assert_refuses("pixels", function() game.assert_canvas("none.png", { pixels = 2.9 }) end)
  end)
end)

describe("integer properties", function()
  it("are found in the declarations", function()
    assert.is_true(walked >= 12 and classes.Sprite.made_from_table)
  end)

  it("lose their fraction in Engine.js's own form of g.Sprite", function()
    local sheet = g.Sprite(1.9, 250 / 48, 48, 48, 1)
    assert.same({ 1, 5, 0.2 }, { sheet.row, sheet.cols, sheet.velocidad })
  end)

  it("are rounded by a tween, and kept in range by one that overshoots", function()
    local sheet, seen = sprite(), {}
    sheet.row = 20
    g.Interpolar(sheet, 1, { row = 0, cols = 1 }, "outBack")
    for step = 1, 60 do
      g.Avanzar()
      seen[step] = sheet.row
    end
    assert.same({ 18, 0, 0, 1 }, { seen[1], seen[40], sheet.row, sheet.cols })
  end)
end)
