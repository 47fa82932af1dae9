local editing = require "tests.support.editing"

describe("a reload replaces a function", function()
  it("that is a listener or a local helper", function()
    assert.same({ "25" }, editing([[
      local x = 0
      local function speed() return 1 end
      function g.updateListener() x = x + speed() end
      function play() x = 5 end
      function show() steps(2); return x end
    ]], { "return 1", "return 10" }))
  end)

  it("that wraps one of g's, and wraps it only once", function()
    assert.same({ "b 1" }, editing([[
      local find, calls = g.Buscar, 0
      function g.Buscar(name) calls = calls + 1; return find(name) or "a" end
      function show() return g.Buscar("nobody"), calls end
    ]], { 'or "a"', 'or "b"' }))
  end)

  it("in the class of objects made in play, and adds new methods", function()
    assert.same({ "woof 3 new dog" }, editing([[
      local Dog = {}
      Dog.__index = Dog
      function Dog:speak() return "yap" end
      function Dog.__tostring() return "old" end
      local dog
      function play() dog = setmetatable({ age = 3 }, Dog) end
      function show() return dog:speak(), dog.age, dog, dog.kind and dog:kind() end
    ]], { 'return "yap" end', 'return "woof" end function Dog:kind() return "dog" end', more = { { "old", "new" } } }))
  end)

  it("wherever play has put it: a field, a key, a figure or an upvalue", function()
    assert.same({ "new new new new true" }, editing([[
      local function act() return "old" end
      local held, set, figure, wrapped = {}, {}, nil, nil
      local function wrap(f) return function() return f() end end
      function play() held.act, set[act], figure, wrapped = act, true, box(1, { act = act }), wrap(act) end
      function show() return held.act(), next(set)(), figure.act(), wrapped(), set[act] end
    ]], { "old", "new" }))
  end)

  it("that play chose as the listener, and keeps that choice", function()
    assert.same({ "over!" }, editing([[
      local seen
      local function playing() seen = "playing" end
      local function over() seen = "over" end
      g.updateListener = playing
      function play() g.updateListener = over end
      function show() steps(1); return seen end
    ]], { '"over"', '"over!"' }))
  end)

  it("that was made in play, keeping what it captured", function()
    assert.same({ "107 207", "1107 1207", "1108 1208" }, editing([[
      local BONUS = 1000
      local function spawn(base)
        local figure = box(0)
        function figure.name() return "unrelated" end
        function figure.value() return base + 1 end
        return figure
      end
      local a, b
      function play() a, b = spawn(100), spawn(200) end
      function show() return a.value(), b.value() end
    ]], { "base + 1", "base + 7", more = { { "local figure", "local function added() end\n\nlocal figure" } } },
      { "base + 7", "base + 7 + BONUS" }, { "BONUS = 1000", "BONUS = 1001" }))
  end)

  it("but leaves one whose new code wants a local that it never captured, until an edit suits it", function()
    assert.same({ "1", "3", kept = "make" }, editing([[
      local function make(hidden) return function() return 1 end end
      local made
      function play() made = make(2) end
      function show() return made() end
    ]], { "return 1", "return hidden", settles = true }, { "return hidden", "return 3" }))
  end)

  it("that uses a compile-time constant", function()
    assert.same({ "6" }, editing([[
      local SPEED <const> = 2
      local made
      function play() made = function() return SPEED end end
      function show() return made() end
    ]], { "= 2", "= 6" }))
  end)

  it("that a suspended coroutine calls, and lets the coroutine go on", function()
    assert.same({ "new2" }, editing([[
      local function word() return "old" end
      local talk = coroutine.wrap(function()
        for i = 1, 9 do coroutine.yield(word() .. i) end
      end)
      function play() talk() end
      function show() return talk() end
    ]], { "old", "new" }))
  end)

  it("from a file that dofile ran in play", function()
    assert.same({ "new" }, editing({
      ["level.lua"] = 'return { name = function() return "old" end }',
      ["main.lua"] = [[
        local level
        function play() level = dofile("level.lua") end
        function show() return level.name() end
      ]],
    }, { file = "level.lua", "old", "new" }))
  end)
end)

it("replaces a closure that is too large for the allocator's pools", function()
  local names = {}
  for index = 1, 80 do names[index] = "v" .. index end
  local game = require "tests.support.reloading"(("local %s\nfunction large() return 'old', %s end")
    :format(table.concat(names, ","), table.concat(names, " or ")))
  game:edit("'old'", "'new'")
  assert.equal("new nil", game:ask "large()")
end)
