-- A copy of the engine in a sandbox, with stand-ins for the runtimes that scripts/port builds.
local shell = require "tests.support.shell"

local runtimes = {}

runtimes.PAGE = [[<title>{{title}}</title><link rel="icon" href="{{icon}}"><h1>{{title}}</h1>
<script src="enginejs.js?{{version}}" data-bytes="{{bytes}}">{{other}}</script>]]

-- What marks a runtime as built from the same sources as the engine.
runtimes.STAMP = require("enginejs.host.native.executable").stamp()

runtimes.MANIFEST = "<assembly/>"

-- A console program with no code, whose one section holds a manifest, a resource with a name, and the stamp.
local function windows_program()
  local function table_of(...) return string.pack("<I4I4I4I2I2", 0, 0, 0, ...) end
  local function entry(key, target) return string.pack("<I4I4", key, target) end
  local TABLE, ADDRESS = 1 << 31, 0x1000
  local section = table_of(0, 2) .. entry(10, TABLE | 32) .. entry(24, TABLE | 56)
    .. table_of(1, 0) .. entry(TABLE | 160, TABLE | 80) .. table_of(0, 1) .. entry(1, TABLE | 104)
    .. table_of(0, 1) .. entry(1033, 128) .. table_of(0, 1) .. entry(1033, 144)
    .. string.pack("<I4I4I8I4I4I8", ADDRESS + 168, 4, 0, ADDRESS + 172, #runtimes.MANIFEST, 0)
    .. "\3\0O\0W\0N\0" .. "data" .. runtimes.MANIFEST .. runtimes.STAMP
  local optional = string.pack("<I2c22I8I4I4c16I4I4I4I2c38I4c16I4I4c104", 0x20b, "", 0x140000000, 0x1000, 0x200, "",
    0x2000, 0x200, 0, 3, "", 16, "", ADDRESS, #section, "")
  local headers = string.pack("<c60I4c4I2I2c12I2I2", "MZ", 64, "PE", 0x8664, 1, "", #optional, 0x22) .. optional
    .. string.pack("<c8I4I4I4I4c12I4", ".rsrc", #section, ADDRESS, 0x200, 0x200, "", 0x40000040)
  return string.pack("c512c512", headers, section)
end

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
    else
      box:write(folder .. "/enginejs.exe", windows_program())
    end
  end
  return function(arguments, options)
    options = options or {}
    options.binary = box:path("engine/enginejs")
    return box:run(arguments, options)
  end
end

return runtimes
