-- What the inspector calls in the game's state. Figures go by serial, which a rewind keeps.
local devices = require "enginejs.game.native.devices"
local inspecting = require "enginejs.game.native.inspecting"
local program = require "enginejs.game.program"
local reflect = require "enginejs.shared.native.reflect"
local scope = require "enginejs.game.inspector.scope"
local tree = require "enginejs.game.inspector.tree"

---@class ProbeQuery
---@field selected? integer
---@field toggled table<string, boolean>
---@field physics boolean

---@alias Canvas { width: integer, height: integer, adaptable: boolean, pixel_art: boolean }

---@class ProbeReport
---@field canvas Canvas
---@field rate number Steps a second.
---@field total integer Of figures.
---@field name? string The selected figure's, while it is in the scene.
---@field corners? number[]
---@field rows Row[]
---@field gizmos Gizmo[]

local probe = { time_physics = inspecting.time_physics, source_of = program.source_of }

local SHOWN_ITEMS = 12

---@alias ListedFigure { serial: integer, name: string, kind: string, color: string }

---@param first integer
---@param count integer
---@return ListedFigure[]
function probe.list(first, count)
  local figures = {}
  for index, figure in ipairs((inspecting.figures_from(first, count))) do
    figures[index] = {
      serial = reflect.serial_of(figure), name = figure.nombre, kind = figure.tipo, color = figure.transform.relleno,
    }
  end
  return figures
end

---The part of a report that is drawn over the game.
---@param serial integer? The selected figure's.
---@param with_physics boolean
---@return { corners: number[]?, gizmos: table[] }
function probe.shapes(serial, with_physics)
  local selected = serial and inspecting.find_figure(serial)
  return {
    corners = selected and inspecting.figure_corners(selected),
    gizmos = with_physics and inspecting.physics_gizmos() or {},
  }
end

---@param query ProbeQuery
---@return ProbeReport
function probe.look(query)
  local selected = query.selected and inspecting.find_figure(query.selected)
  local shapes = probe.shapes(query.selected, query.physics)
  return {
    canvas = { width = g.anchura, height = g.altura, adaptable = g.adaptable, pixel_art = g.pixelado },
    rate = g.FPS, total = select(2, inspecting.figures_from(1, 0)),
    name = selected and selected.nombre, corners = shapes.corners, gizmos = shapes.gizmos,
    rows = (selected or not query.selected) and tree.rows(selected, query.toggled) or {},
  }
end

---Clicking again on the selected figure takes the one beneath it.
---@param x number
---@param y number
---@param selected integer?
---@return integer? serial
---@return integer? index
function probe.pick(x, y, selected)
  local hits, place = devices.pick(x, y), 1
  for index, figure in ipairs(hits) do
    if reflect.serial_of(figure) == selected then place = index % #hits + 1 end
  end
  local serial = hits[place] and reflect.serial_of(hits[place])
  return serial, serial and select(2, inspecting.find_figure(serial))
end

---@param serial integer?
---@param path any[]
---@param text string
function probe.assign(serial, path, text)
  local figure = serial and inspecting.find_figure(serial)
  if figure or not serial then tree.assign(figure, path, text) end
end

---@param value any
---@return string
local function show(value)
  if type(value) == "number" then return tostring(value) end
  if type(value) ~= "table" then return tree.brief(value) end
  local items = {}
  for index, key in ipairs(tree.keys_of(value)) do
    local label = key == index and "" or key .. " = "
    items[index] = index > SHOWN_ITEMS and "…" or label .. tree.brief(rawget(value, key))
    if index > SHOWN_ITEMS then break end
  end
  return "{ " .. table.concat(items, ", ") .. " }"
end

---@param describe fun(value: any): string
---@return string
local function join(describe, ...)
  local words = { ... }
  for index = 1, select("#", ...) do words[index] = describe(words[index]) end
  return table.concat(words, "   ")
end

---Runs a line from the prompt.
---@param line string
---@param serial integer?
---@return string[] output
function probe.evaluate(line, serial)
  local output = {}
  local own = scope.new(serial and inspecting.find_figure(serial))
  rawset(own, "print", function(...) output[#output + 1] = join(tostring, ...) end)
  local chunk, problem = load("return " .. line, "=prompt", "t", own)
  if not chunk then chunk, problem = load(line, "=prompt", "t", own) end
  local results = join(show, (chunk or error(problem, 0))())
  if results ~= "" then output[#output + 1] = results end
  rawset(own, "print", nil)
  return output
end

---@return string? name The present scene's.
---@return integer? counter `g.contador` when it began.
function probe.scene()
  local unit = require("enginejs.game.reload.units").named("scene")
  return g.escena, unit and unit.before.counter
end

return probe
