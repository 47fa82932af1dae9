-- The panel at the side: its switches, its tabs and the list of figures.
local fields_view = require "enginejs.host.inspector.fields_view"
local profile_view = require "enginejs.host.inspector.profile_view"
local theme = require "enginejs.host.inspector.theme"
local ui = require "enginejs.shared.ui.constructors"

---Where there is room for both, "figures" and "fields" are one page.
---@alias Tab "figures"|"fields"|"profile"

local sidebar = {}

local MARGIN, LIST_SHARE = theme.MARGIN, 0.27

---@param inspector Inspector
---@param area Area
---@return ui.Elemento
local function describe_switches(inspector, area)
  local function switch(label, field, hint)
    return ui.Boton {
      texto = label, anchura = math.max(area.width // 2 - MARGIN - 2, 0), ayuda = hint,
      tema = inspector[field] and theme.button_on or theme.button_off,
      clickListener = function() inspector[field] = not inspector[field] end,
    }
  end
  return ui.Fila {
    x = MARGIN, y = 7, altura = 22, espacio = 4,
    switch("Select", "picking", "Whether a click selects a figure, or goes to the game"),
    switch("Physics", "shows_physics", "Colliders, velocities and contacts (F8)"),
  }
end

---@param color string
---@param thickness number
---@return fun(brush: Pincel, width: number, height: number)
local function underline(color, thickness)
  return function(brush, width, height)
    brush.relleno = color
    brush:Rectangulo(0, height - thickness, width, thickness)
  end
end

---@param inspector Inspector
---@param report ProbeReport
---@param layout Layout
---@return ui.Elemento
local function describe_tabs(inspector, report, layout)
  local area, tabs, buttons = layout.tabs, { { "figures", "Figures " .. report.total }, { "profile", "Profile" } }, {}
  if layout.compact then table.insert(tabs, 2, { "fields", "Fields" }) end
  local shown = not layout.compact and inspector.tab == "fields" and "figures" or inspector.tab
  for index, tab in ipairs(tabs) do
    buttons[index] = ui.Boton {
      id = tab[1], texto = tab[2], anchura = math.max(area.width - 2 * MARGIN, 0) // #tabs,
      tema = tab[1] == shown and theme.current_link or theme.link,
      drawListener = tab[1] == shown and underline(theme.accent, 2) or nil,
      clickListener = function() inspector:show(tab[1]) end,
    }
  end
  return ui.Fila { x = 0, y = area.y, anchura = area.width, altura = area.height, margen = { MARGIN, 0 },
    drawListener = underline(theme.rule, 1), buttons }
end

---@param inspector Inspector
---@param figure ListedFigure
---@return ui.Elemento
local function describe_figure(inspector, figure)
  local is_selected = figure.serial == inspector.selected
  return ui.Boton {
    margen = { MARGIN, 0 }, tema = is_selected and theme.chosen_row,
    clickListener = function() inspector:select(not is_selected and figure.serial or nil) end,
    ui.Fila {
      espacio = 6,
      ui.Fila { anchura = 10, altura = 10, fondo = { relleno = figure.color, borde = theme.dim, redondeo = 5 } },
      ui.Etiqueta { texto = figure.name, abreviar = "final", crecer = 1 },
      ui.Etiqueta { texto = figure.kind, color = theme.dim },
    },
  }
end

---@param inspector Inspector
---@param report ProbeReport
---@param height number
---@return ui.Elemento
local function describe_list(inspector, report, height)
  return ui.Lista {
    id = "figures", altura = height, total = report.total, alturaFila = theme.ROW, mostrar = inspector.picked_index,
    elemento = function(index)
      local figure = inspector:listed_figure(index)
      return figure and describe_figure(inspector, figure)
    end,
  }
end

---@param inspector Inspector
---@param report ProbeReport
---@param layout Layout
---@return ui.Elemento|ui.Elemento[]
local function describe_page(inspector, report, layout)
  local height = math.max(layout.page.height, 0)
  if inspector.tab == "profile" then return profile_view.describe(inspector.profile) end
  if layout.compact and inspector.tab == "figures" then return describe_list(inspector, report, height) end
  return {
    not layout.compact and describe_list(inspector, report, height * LIST_SHARE // theme.ROW * theme.ROW),
    not layout.compact and ui.Fila { altura = 4, drawListener = underline(theme.rule, 1) },
    fields_view.describe(inspector, report, layout.page.width),
  }
end

---@param inspector Inspector
---@param report ProbeReport
---@param layout Layout
---@return ui.Elemento
function sidebar.describe(inspector, report, layout)
  local area, page = layout.sidebar, layout.page
  return ui.Columna {
    x = area.x, y = area.y, anchura = area.width, altura = area.height, fondo = { relleno = theme.panel },
    describe_switches(inspector, area),
    describe_tabs(inspector, report, layout),
    ui.Columna { x = 0, y = page.y, anchura = page.width, altura = math.max(page.height, 0),
      describe_page(inspector, report, layout) },
  }
end

return sidebar
