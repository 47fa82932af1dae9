-- For specs of enginejs.ui.
local game = require "enginejs.test"
local ui = require "enginejs.ui"

local menus = {}

-- On a canvas of 800×600, where the font's size is 20.
function menus.open(describe)
  g.InitCanvasStatic("Menus", 800, 600)
  local figure = ui.Abrir(describe)
  g.Animar()
  game.step()
  return figure
end

-- Presses each in turn. "left ctrl+a" holds the one while it presses the other.
function menus.press(...)
  for _, chord in ipairs { ... } do
    local keys = {}
    for key in chord:gmatch("[^+]+") do keys[#keys + 1] = key end
    for _, key in ipairs(keys) do game.hold(key) end
    game.step()
    for _, key in ipairs(keys) do game.release(key) end
    game.step()
  end
end

function menus.focus()
  local focused = ui.Foco()
  return focused and (focused.id or focused.texto)
end

-- Where the focus is after each press.
function menus.walk(...)
  local visited = {}
  for index, key in ipairs { ... } do
    menus.press(key)
    visited[index] = menus.focus()
  end
  return table.concat(visited, " ")
end

function menus.box(name)
  local widget = assert(ui.Buscar(name), name)
  return { widget.x, widget.y, widget.anchura, widget.altura }
end

function menus.middle(name)
  local x, y, width, height = table.unpack(menus.box(name))
  return x + width / 2, y + height / 2
end

return menus
