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
