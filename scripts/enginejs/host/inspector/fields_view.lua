-- The fields of the selected figure, or of the game, and their editing.
local lettering = require "enginejs.shared.ui.lettering"
local theme = require "enginejs.host.inspector.theme"
local ui = require "enginejs.shared.ui.constructors"

local fields_view = {}

local MARGIN, INDENT = theme.MARGIN, 10
local OPEN, SHUT = { 0, 5, 8, 5, 4, 10 }, { 2, 3, 7, 7, 2, 11 }

---Up and Down move a number by its last digit.
---@param text string
---@param direction integer
---@return string?
local function nudged(text, direction)
  local decimals = text:match("^%-?%d+%.?(%d*)$")
  local places = decimals and math.min(#decimals, 9)
  return places and ("%." .. places .. "f"):format(tonumber(text) + direction * 10 ^ -places)
end

---@param inspector Inspector
---@param row Row
local function use_row(inspector, row)
  local function assign(text) return inspector:act("assign", inspector.selected, row.path, text) end
  if row.type == "branch" then
    inspector.toggled[row.id] = not inspector.toggled[row.id]
  elseif row.type == "boolean" then
    assign(tostring(row.text == "false"))
  elseif row.source then
    local entry = { id = row.id, text = row.source }
    function entry.submit()
      if entry.text == row.source or assign(entry.text) then inspector.entry = nil end
    end
    function entry.step(direction)
      local text = nudged(entry.text, direction)
      if text and assign(text) then entry.text = text end
    end
    inspector.entry = entry
  end
end

---A value starts in the middle, or as far after it as a long name needs and the value can spare.
---@param inspector Inspector
---@param row Row
---@param width number Of the list.
---@return ui.Elemento
local function describe_row(inspector, row, width)
  local name, is_branch = tostring(row.path[#row.path]), row.type == "branch"
  local is_edited = inspector.entry and inspector.entry.id == row.id
  local indent, half = math.min(#row.path * INDENT, width // 4), width // 2 - MARGIN
  local name_width = lettering.measure(theme.widgets, lettering.one_line(name)) + 4
  local value_width = math.max(lettering.measure(theme.widgets, lettering.one_line(row.text)), is_edited and 70 or 0)
  local spared = 2 * half - indent - math.min(value_width, half) - 4
  local name_room = math.max(half - indent, math.min(name_width, spared), 0)
  local is_cut = name_width > name_room or value_width > half
  local cells = ui.Fila {
    ui.Fila { anchura = indent, altura = 14, drawListener = is_branch and function(brush)
      local points = {}
      for index, value in ipairs(row.open and OPEN or SHUT) do points[index] = value + index % 2 * (indent - 11) end
      brush.relleno = theme.dim
      brush:Poligono(points)
    end or nil },
    ui.Etiqueta { texto = name, anchura = name_room, abreviar = "final",
      color = is_branch and theme.text or theme.dim },
    is_edited and inspector:describe_entry() or ui.Etiqueta {
      texto = row.text, abreviar = row.is_position and "inicio" or "final", color = theme.values[row.type] or theme.dim,
    },
  }
  return ui.Boton {
    margen = { MARGIN, 0 }, clickListener = function() use_row(inspector, row) end, cells,
    ayuda = is_cut and name .. "   " .. row.text
      or row.type == "number" and "Click and type; Up and Down nudge it" or nil,
  }
end

---@param inspector Inspector
---@param report ProbeReport
---@param width number
---@return ui.Elemento
function fields_view.describe(inspector, report, width)
  local title = not inspector.selected and "Game" or report.name or "Not in the scene"
  return ui.Columna {
    id = "fields of " .. (inspector.selected or "the game"), crecer = 1,
    ui.Columna {
      margen = { MARGIN, 3 }, espacio = 4,
      ui.Fila {
        ui.Etiqueta { texto = title, color = theme.accent, abreviar = "final", crecer = 1 },
        inspector.selected and ui.Etiqueta { texto = "Esc", color = theme.dim },
      },
      inspector.origin
        and ui.Fila { ui.Etiqueta { texto = inspector.origin.text, color = theme.selection, abreviar = "inicio" } },
    },
    ui.Lista {
      total = #report.rows, alturaFila = theme.ROW, crecer = 1,
      elemento = function(index) return describe_row(inspector, report.rows[index], width) end,
    },
  }
end

return fields_view
