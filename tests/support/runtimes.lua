-- A copy of the engine in a sandbox, with stand-ins for the runtimes that scripts/port builds.
local shell = require "tests.support.shell"

local runtimes = {}

runtimes.PAGE = [[<title>{{title}}</title><link rel="icon" href="{{icon}}"><h1>{{title}}</h1>
<script src="enginejs.js?{{version}}" data-bytes="{{bytes}}">{{other}}</script>]]

-- What marks a runtime as built from the same sources as the engine.
runtimes.STAMP = require("enginejs.host.native.executable").stamp()

-- Puts the engine in engine/ and the named runtimes beside it. Returns a function that runs it.
function runtimes.install(box, ...)
  shell.run { "install", "-D", box.binary, box:path("engine/enginejs") }
  for _, target in ipairs { ... } do
    local folder = "engine/runtimes/" .. target
    box:write(folder .. "/licences/SDL2.txt", "The licence of SDL for " .. target)
    box:write(folder .. "/licences/Lua.txt", "The licence of Lua")
    if target == "linux" then
      shell.run { "ln", box:path("engine/enginejs"), box:path(folder .. "/enginejs") }
    elseif target == "web" then
      box:write(folder .. "/index.html", runtimes.PAGE)
      box:write(folder .. "/enginejs.js", "// {{title}}")
      box:write(folder .. "/enginejs.wasm", "\0asm" .. runtimes.STAMP)
    end
  end
  return function(arguments, options)
    options = options or {}
    options.binary = box:path("engine/enginejs")
    return box:run(arguments, options)
  end
end

return runtimes
