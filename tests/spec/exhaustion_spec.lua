local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local PICTURE = [[g.AgregarFigura(g.Figura{ tipo = "texto", transform = g.Transform{ texto = "Hola", tamano = 200 } })
g.Animar()]]

local function assert_refused(pattern, box, arguments, prefix)
  local result = box:run({ "--headless", "--frames", "500", table.unpack(arguments) }, { prefix = prefix })
  assert.matches(pattern, result.stderr)
  assert.equal(1, result.status)
end

-- AddressSanitizer reserves terabytes of addresses, so it cannot start under such a cap.
if not shell.read("/proc/self/exe"):find("__asan_init", 1, true) then
  describe("running out of memory is an error that says so", function()
    local CAP = { "prlimit", "--as=" .. 200 * 1024 * 1024 }

    for name, source in pairs {
      tables = "local t while true do t = { t } end",
      strings = "local s = 'x' while true do s = s .. s end",
      figures = "while true do g.AgregarFigura(g.Figura{ tipo = 'grupo', transform = g.Transform{} }) end",
      ["a listener"] = "function g.updateListener() local t while true do t = { t } end end g.Animar()",
    } do
      it("for " .. name, function() assert_refused("memory", sandbox(source), {}, CAP) end)
    end

    it("for a picture of the largest canvas", function()
      assert_refused("no memory for a picture of 8192×8192", sandbox "g.InitCanvasStatic(nil, 8192, 8192)",
        { "--screenshot", "a.png" }, CAP)
    end)
  end)
end

describe("nesting without end is refused", function()
  it("for parents", function()
    local box = sandbox "local p while true do p = g.Figura{ tipo = 'grupo', transform = g.Transform{}, padre = p } end"
    assert_refused("^main.lua:1: .* more than 64 deep", box, {})
  end)

  it("for parents that are put on top", function()
    local box = sandbox [[local function group() return g.Figura{ tipo = "grupo", transform = g.Transform{} } end
      local top = group() for _ = 1, 64 do top.padre = group() top = top.padre end]]
    assert_refused("^main.lua:2: .* more than 64 deep", box, {})
  end)

  it("for callbacks", function()
    local box = sandbox [[for _ = 1, 2 do g.AgregarFigura(g.Figura{ tipo = "grupo", transform = g.Transform{} }) end
      local function order() table.sort(g.figuras, order) end order()]]
    assert_refused("^main.lua:2: C stack overflow", box, {})
  end)
end)

describe("in a read-only folder", function()
  local as_user = shell.run({ "id", "-u" }) == "0\n" and { "setpriv", "--bounding-set=-dac_override" } or {}

  local function locked(source)
    local box = sandbox(source)
    shell.run { "chmod", "-R", "a-w", box.folder }
    return box
  end

  it("a game runs, and saves elsewhere", function()
    local result = locked("g.Guardar('a', { 7 }) print(g.Cargar('a')[1])"):run({ "--headless" }, { prefix = as_user })
    assert.same({ 0, "7\n", "" }, { result.status, result.stdout, result.stderr })
  end)

  it("a screenshot and a recording are refused by name", function()
    assert_refused("a.png: Permission denied", locked(PICTURE), { "--screenshot", "a.png" }, as_user)
    assert_refused("a.replay: Permission denied", locked(PICTURE), { "--record", "a.replay" }, as_user)
  end)
end)

describe("on a full disk", function()
  it("a screenshot is refused by name", function()
    assert_refused("/dev/full: No space left", sandbox(PICTURE), { "--screenshot", "/dev/full" })
  end)

  it("an earlier screenshot stays whole", function()
    local box = sandbox { ["main.lua"] = PICTURE, ["a.png"] = "the earlier one" }
    local result = box:run({ "--headless", "--frames", 1, "--screenshot", "a.png" },
      { prefix = { "prlimit", "--fsize=200" } })
    assert.same({ 1, "the earlier one" }, { result.status, box:read "a.png" })
    assert.matches("a.png: File too large", result.stderr)
  end)
end)
