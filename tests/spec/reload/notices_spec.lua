-- Drives the plugin's hooks. The spec's own scene stands in for the host's.
local games = require "enginejs.host.native.games"
local notices = require "enginejs.host.plugins.notices"
local overlay = require "enginejs.host.plugins.overlay"
local process = require "enginejs.host.native.process"
local shell = require "tests.support.shell"

local WHY = "play has changed it, and the edit changes its length"

local function edit(name, fields)
  fields = fields or {}
  return { name = name, position = fields.position or "main.lua:12", why = fields.why or WHY, key = fields.key or "F9",
    repeats = fields.repeats }
end

local function many(count)
  local edits = {}
  for index = 1, count do edits[index] = edit("thing" .. index) end
  return edits
end

local function replace(owner, key, value)
  local original = owner[key]
  owner[key] = value
  shell.defer(function() owner[key] = original end)
end

-- The game's canvas has the default size, whatever the size of the window.
local function attach(width, height, options)
  g.InitCanvasStatic("host", width, height)
  local session = { developing = true, options = options or {}, game = games.new() }
  shell.defer(function()
    session.game:close()
    while g.figuras[1] do g.QuitarFigura(g.figuras[1]) end
  end)
  local hooks = notices.attach(session)
  local write, written = io.stderr.write, ""
  replace(getmetatable(io.stderr).__index, "write", function(file, ...)
    if file ~= io.stderr then return write(file, ...) end
    written = written .. table.concat { ... }
  end)
  -- Returns what went to stderr.
  local function keep(edits)
    written = ""
    assert.falsy((hooks.kept(edits)))
    if hooks.poll then hooks.poll() end
    return written
  end
  return hooks, keep, session
end

-- Each text on the scene, with its place and size.
local function labels()
  local list = {}
  for _, figure in ipairs(g.figuras) do
    local transform = figure.transform
    if figure.tipo == "texto" and figure.padre then
      local width, height = g.MedirTexto(transform.texto, transform)
      local x = figure.padre.transform.x + transform.x - (transform.alineacion == "derecha" and width or 0)
      list[#list + 1] = { text = transform.texto, x = x, y = figure.padre.transform.y + transform.y, width = width,
        height = height }
    end
  end
  return list
end

local function shown(text)
  for _, label in ipairs(labels()) do
    if label.text:find(text, 1, true) then return label end
  end
end

local function assert_readable()
  local list = labels()
  assert.is_true(#list > 0)
  for index, a in ipairs(list) do
    assert(a.x >= 0 and a.y >= 0 and a.x + a.width <= g.anchura and a.y + a.height <= g.altura, a.text)
    for _, b in ipairs { table.unpack(list, index + 1) } do
      assert(a.x + a.width <= b.x or b.x + b.width <= a.x or a.y + a.height <= b.y or b.y + b.height <= a.y, b.text)
    end
  end
end

local function key(hooks, type, on)
  local kept = hooks.event { type = type, name = "f12", on = on }
  hooks.poll()
  return kept
end

describe("a kept edit goes to stderr", function()
  it("with the key that applies it, also without a window", function()
    local _, keep = attach(640, 360, { headless = true })
    assert.equal("enginejs: kept deck, hand (main.lua:12): " .. WHY .. "; F9 rebuilds this scene\n"
      .. "enginejs: kept gold (main.lua:12): so; F10 replays your input under the edit\n"
      .. "enginejs: kept 100%s \255 (a%d.lua:1): two lines; F5 restarts\n",
      keep { edit "deck, hand", edit("gold", { why = "so", key = "F10" }),
        edit("100%s \255", { position = "a%d.lua:1", why = "two\nlines", key = "F5" }) })
    assert.equal(0, #g.figuras)
  end)

  it("once, unless it repeats or comes back", function()
    local _, keep = attach(640, 360)
    local function names(edits) return (keep(edits):gsub("enginejs: kept (%a+)[^\n]*\n", "%1 ")) end
    assert.equal("deck ", names { edit "deck", edit "deck" })
    assert.equal("gold ", names { edit "deck", edit "gold" })
    assert.equal("deck ", names { edit("deck", { repeats = true }), edit "gold" })
    assert.equal("", names { edit "gold" })
    assert.equal("deck ", names { edit "deck", edit "gold" })
  end)
end)

describe("the panel of kept edits", function()
  it("shows each until it leaves the list", function()
    local _, keep, session = attach(640, 360)
    keep { edit "deck", edit("gold", { key = "F5" }) }
    assert.truthy(shown("deck (main.lua:12): " .. WHY) and shown "F9 rebuilds" and shown "gold" and shown "F5 restarts")
    keep { edit "deck" }
    assert.truthy(shown "deck" and not shown "gold")
    session.stale = false
    keep {}
    assert.same({ 0, true }, { #g.figuras, session.stale })
  end)

  it("asks for no frames while nothing changes, and follows the window's size", function()
    local hooks, keep, session = attach(640, 360)
    keep { edit "deck" }
    session.stale = false
    hooks.poll()
    assert.is_false(session.stale)
    g.InitCanvasStatic("host", 640, 900)
    hooks.poll()
    assert.is_true(session.stale and shown("deck").y > 800)
  end)

  for _, size in ipairs { { 200, 200, top = 60 }, { 640, 360, top = 240 }, { 800, 800, top = 533 } } do
    it(("is readable along the bottom of %d x %d, whatever it holds"):format(size[1], size[2]), function()
      local _, keep = attach(size[1], size[2])
      local long = {}
      for index = 1, 9 do
        long[index] = edit(index .. ("ñ%\255\0"):rep(900), { why = ("why "):rep(900), key = "F10" })
      end
      for _, edits in ipairs { many(30), long } do
        keep(edits)
        assert_readable()
        local count = 0
        for _, label in ipairs(labels()) do
          assert.is_true(label.y >= size.top)
          count = count + (label.text:find("(main.lua:12)", 1, true) and 1 or 0)
        end
        assert.is_true(count >= 1 and count <= 4)
        assert.truthy(shown(("and %d more"):format(#edits - count)))
      end
    end)
  end

  it("leaves the inspector's edges free", function()
    local hooks, keep, session = attach(640, 360)
    keep(many(9))
    session.inspecting = true
    hooks.poll()
    assert_readable()
    for _, label in ipairs(labels()) do assert.is_true(label.x + label.width <= 320 and label.y < 180) end
  end)

  it("covers no error, and waits for one that leaves no room", function()
    local hooks, keep, session = attach(640, 360)
    local errors = overlay.attach(session)
    local function fail(message)
      session.failure = message and { message = message }
      errors.poll()
      hooks.poll()
    end
    keep(many(9))
    session.inspecting = true
    fail("oops")
    assert_readable()
    assert.truthy(shown "oops" and shown "thing1")
    fail(("oops\n"):rep(30))
    assert.falsy(shown "thing1" or key(hooks, "key", true))
    fail(nil)
    assert.truthy(shown "thing1")
  end)

  it("is dismissed by F12, which is otherwise the game's", function()
    local hooks, keep = attach(640, 360)
    local function press() return { key(hooks, "key", true), key(hooks, "repeat", true), key(hooks, "key", false) } end
    assert.same({ false, false, false }, press())
    keep { edit "deck" }
    assert.same({ true, true, true }, press())
    assert.equal(0, #g.figuras)
    assert.same({ false, false, false }, press())
  end)

  it("keeps a dismissed edit hidden until it repeats or comes back", function()
    local hooks, keep = attach(640, 360)
    keep { edit "deck", edit "gold", edit "map" }
    key(hooks, "key", true)
    keep { edit "deck", edit("gold", { repeats = true }), edit "bag" }
    assert.truthy(shown "gold" and shown "bag" and not shown "deck")
    keep { edit "deck", edit "map" }
    assert.truthy(shown "map" and not shown "deck")
  end)

  it("takes a click on its close mark and no other, on a scaled canvas", function()
    local hooks, keep, session = attach(1280, 720)
    local _, width, height = session.game:call("enginejs.game.canvas", "fixed_size")
    local function click(label, number)
      local kept = {}
      for index, on in ipairs { true, false } do
        kept[index] = hooks.event { type = "button", number = number, on = on,
          x = (label.x + label.width - 4) * width / 1280, y = (label.y + 6) * height / 720 }
        hooks.poll()
      end
      return kept
    end
    keep { edit "deck" }
    local close_mark = shown "✕"
    assert.same({ false, false }, click(shown "deck", 1))
    assert.same({ false, false }, click(close_mark, 3))
    assert.same({ true, true }, click(close_mark, 1))
    assert.equal(0, #g.figuras)
    assert.same({ false, false }, click(close_mark, 1))
  end)
end)

describe("the mark of a save", function()
  it("stays in the top right corner for a second from when it is first drawn", function()
    local hooks, _, session = attach(200, 200)
    local now = 0
    replace(process, "now", function() return now end)
    local function poll_at(time)
      now, session.stale = time, false
      hooks.poll()
    end
    assert.falsy((hooks.acknowledged("reloaded main.lua")))
    poll_at(5)
    local mark = shown "reloaded main.lua"
    assert.is_true(session.stale and mark.x + mark.width > 180 and mark.y < 10)
    poll_at(5.9)
    hooks.acknowledged("reloaded " .. ("%s\255/"):rep(500))
    poll_at(5.9)
    poll_at(6.8)
    assert.equal(1, #labels())
    assert_readable()
    poll_at(7)
    assert.same({ 0, true }, { #g.figuras, session.stale })
  end)
end)
