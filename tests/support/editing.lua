-- Plays a game headless and saves edits to it while it runs.
--
--   local seen = editing(source, { "SPEED = 2", "SPEED = 5" }, ...)
--
-- The game may define the globals `play()`, called in its first step, and `show()`. The result lists what `show`
-- gave after each edit, joined by spaces. An edit is the text to find and its replacement, in main.lua or `file`;
-- `more` lists further pairs for the same save. The game is paused while it waits, so no step runs in between.
-- The result's `kept` lists the names that were reported as kept; an edit that `settles` waits for its own.
-- It can use `box(x, fields)` to add a figure, `xs()` to list the scene, and in `show`, `steps(count)`.
local sandbox = require "tests.support.sandbox"

local DRIVER = [[
g.pausa = true
function g.pauseListener()
  g.pauseListener = nil
  if play then play() end
  g.LeerArchivo("last.txt")
  print("ready")
end
function steps(count)
  g.pausa = false
  g.Avanzar(count)
  g.pausa = true
end
function box(x, fields)
  fields = fields or {}
  fields.tipo, fields.transform = fields.tipo or "cuadrado", g.Transform{ x = x, anchura = 10, altura = 10 }
  return g.AgregarFigura(g.Figura(fields))
end
function xs()
  local list = {}
  for i, figure in ipairs(g.figuras) do list[i] = ("%g"):format(figure.transform.x) end
  return table.concat(list, ",")
end
local last_mark
function g.reloadListener()
  local file <close> = io.open("last.txt")
  local mark = file and file:read("a")
  if mark ~= last_mark then last_mark = mark return end
  local values = table.pack(show())
  for i = 1, values.n do values[i] = tostring(values[i]) end
  g.Animar()
  print("shown " .. table.concat(values, " ") .. " end")
end
]]

local function replace(text, old, new)
  local from, to = text:find(old, 1, true)
  assert(from, "the source has no " .. old)
  return text:sub(1, from - 1) .. new .. text:sub(to + 1)
end

return function(files, ...)
  if type(files) == "string" then files = { ["main.lua"] = files } end
  files["main.lua"] = 'require "driver" ' .. files["main.lua"] .. "\ng.Animar()\n"
  files["driver.lua"] = DRIVER
  local box = sandbox(files)
  local game = box:start { "--headless", "--seed", "1" }
  game:wait_for("ready")
  local seen = {}
  local edits = { ... }
  for index, edit in ipairs(edits) do
    local name = edit.file or "main.lua"
    local text = replace(box:read(name), edit[1], edit[2])
    for _, pair in ipairs(edit.more or {}) do text = replace(text, pair[1], pair[2]) end
    box:write(name, text)
    seen[index] = game:wait_for("shown (.-) end")
    if edit.settles or index == #edits then -- Notices come together, so the one for this file marks their end.
      box:write("last.txt", index)
      game:wait_for_error("kept last.txt")
    end
  end
  local result = game:stop()
  assert(not result.stderr:gsub("enginejs: reloaded [^\n]*\n", ""):gsub("enginejs: kept [^\n]*\n", ""):find("."),
    result.stderr)
  for name in result.stderr:gmatch("enginejs: kept (.-) %([^()]*:%d+%): ") do
    if name ~= "last.txt" then seen.kept = (seen.kept and seen.kept .. " " or "") .. name end
  end
  if os.getenv "SHOW_NOTICES" then print(result.stderr) end
  return seen
end
