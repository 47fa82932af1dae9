-- Plays a game through start, frame and finish, as main.c does but without ever waiting, and for at most `limit`
-- frames. Returns the steps that each frame ran, how many frames returned before the time that they asked to be
-- called at, whether the run was to go on, and its exit status. With `display`, the game can open a window.
local sandbox = require "tests.support.sandbox"

local DRIVER = [[it("drives", function()
  local cli, process = require "enginejs.host.cli", require "enginejs.host.native.process"
  local early, goes_on, time = 0, true, nil
  cli.start { %s }
  for _ = 1, %d do
    goes_on, time = cli.frame()
    if time and process.now() < time then early = early + 1 end
    print(";")
    if not goes_on then break end
  end
  print("result", early, goes_on, cli.finish())
end)]]

return function(words, limit, display)
  local box = sandbox {
    ["main.lua"] = 'function g.updateListener() io.write("+") end g.Animar()',
    ["spec/frames_spec.lua"] = DRIVER:format(words:gsub("%S+", '"%0",'), limit),
  }
  local result = box:run({ "test" }, { env = { DISPLAY = display } })
  local early, goes_on, status = result.stdout:match("result\t(%d+)\t(%a+)\t(%d+)")
  assert(early, result.stdout .. result.stderr)
  local steps = {}
  for run in result.stdout:gmatch("(%+*);") do steps[#steps + 1] = #run end
  return { steps = steps, early = tonumber(early), goes_on = goes_on == "true", status = tonumber(status) }
end
