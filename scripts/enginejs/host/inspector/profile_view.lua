-- The profile, as a table of functions.
local theme = require "enginejs.host.inspector.theme"
local ui = require "enginejs.shared.ui.constructors"

local profile_view = {}

local MARGIN, COLUMN, ROW = theme.MARGIN, 54, 30

local COLUMNS = {
  { key = "self", hint = "Sort by time in the function and its calls of the engine" },
  { key = "total", hint = "Sort by time in the function and all that it calls" },
}

---@param profile Profile
---@param row ProfileRow
---@return ui.Elemento
local function describe_row(profile, row)
  local function share(key) return profile.sum > 0 and row[key] / profile.sum or 0 end
  local cells = {}
  for index, column in ipairs(COLUMNS) do
    local time = row[column.key]
    cells[index] = ui.Columna {
      anchura = COLUMN, alineacion = "derecha",
      ui.Etiqueta { texto = (time < 10 and "%.3f" or "%.1f"):format(time), color = theme.values.number },
      ui.Etiqueta { texto = ("%.0f%%"):format(100 * share(column.key)), color = theme.dim },
    }
  end
  return ui.Fila {
    margen = { 0, 1 }, ayuda = row.name .. "   " .. row.position,
    drawListener = function(brush, width)
      brush.relleno = theme.hover
      brush:Rectangulo(-MARGIN, 1, (width + 2 * MARGIN) * share(profile.order), ROW - 1)
    end,
    ui.Columna {
      crecer = 1, alineacion = "izquierda",
      ui.Etiqueta { texto = row.name, abreviar = "final" },
      ui.Etiqueta { texto = row.position, color = theme.dim, abreviar = "inicio" },
    },
    cells,
  }
end

---@param profile Profile
---@return ui.Elemento
function profile_view.describe(profile)
  local headings, rows = {}, profile.rows
  for index, column in ipairs(COLUMNS) do
    headings[index] = ui.Boton {
      texto = column.key, anchura = COLUMN, alineacion = "derecha", ayuda = column.hint,
      tema = profile.order == column.key and theme.current_link or theme.link,
      clickListener = function() profile:sort(column.key) end,
    }
  end
  local reason = profile.steps == 0 and "Play or step to measure." or "No function of the game's has run."
  return ui.Columna {
    id = "profile", crecer = 1,
    ui.Fila { margen = { MARGIN, 2 }, ui.Etiqueta { texto = ("%.3f ms a step"):format(profile.sum), crecer = 1 },
      headings },
    #rows == 0 and ui.Fila { margen = { MARGIN, 2 }, ui.Etiqueta { texto = reason, color = theme.dim } },
    ui.Lista {
      total = #rows, alturaFila = ROW, crecer = 1, margen = { MARGIN, 0 },
      elemento = function(index) return describe_row(profile, rows[index]) end,
    },
  }
end

return profile_view
