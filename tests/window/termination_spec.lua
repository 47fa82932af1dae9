local sandbox = require "tests.support.sandbox"

for _, renderer in ipairs { "cpu", "gpu" } do
  describe("SIGTERM in a window on the " .. renderer, function()
    it("ends the game with its screenshot and its recording whole", function()
      local box = sandbox [[g.fondo = "#0000ff" g.Animar()]]
      local window = box:open({ "--renderer", renderer, "--screenshot", "a.png", "--record", "a.replay" },
        { env = { LSAN_OPTIONS = renderer == "gpu" and "detect_leaks=0" or nil } }) -- Mesa leaks as it is unloaded.
      window:wait_for_pixel(5, 5, "#0000ff")
      local result = window:stop("TERM")
      assert.same({ 143, "" }, { result.status, result.stderr })
      assert.matches("^\137PNG.*IEND", box:read("a.png"))
      assert.equal(0, box:run { "--headless", "--replay", "a.replay" }.status)
    end)
  end)
end

describe("closing the window", function()
  local SAVER = [[
    local run = g.Cargar("run") or { closed = 0 }
    print("loaded " .. run.closed)
    function g.closeListener()
      run.closed = run.closed + 1
      g.Guardar("run", run)
      print("saved")
    end
    g.fondo = "#0000ff"
  ]]

  local function close(box, arguments)
    local window = box:open(arguments)
    window:wait_for_pixel(5, 5, "#0000ff")
    window:ask_to_close()
    return window:wait()
  end

  it("lets the game save, and a replay repeats that without saving", function()
    local box = sandbox(SAVER)
    local result = close(box, { "--record", "a.replay" })
    assert.same({ 0, "loaded 0\nsaved\n" }, { result.status, result.stdout })
    assert.equal("loaded 1\nsaved\n", close(box, { "--no-reload" }).stdout)
    result = box:run { "--headless", "--replay", "a.replay" }
    assert.same({ 0, "loaded 0\nsaved\n" }, { result.status, result.stdout })
    assert.equal("loaded 2\n", box:run { "--headless" }.stdout)
  end)

  it("ends the game even if its listener fails, and says so", function()
    local result = close(sandbox [[g.fondo = "#0000ff" function g.closeListener() error("no room") end]], {})
    assert.equal(1, result.status)
    assert.matches("main.lua:1: no room", result.stderr)
  end)
end)
