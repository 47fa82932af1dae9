-- The widgets that hold others, and those that only show something.
local Painter = require "enginejs.shared.ui.painter"
local errors = require "enginejs.shared.native.errors"
local fields = require "enginejs.shared.fields"
local layout = require "enginejs.shared.ui.layout"
local lettering = require "enginejs.shared.ui.lettering"
local schema = require "enginejs.shared.ui.schema"
local scrolling = require "enginejs.shared.ui.scrolling"
local themes = require "enginejs.shared.ui.themes"
local widgets = require "enginejs.shared.ui.widget"

local ALIGNMENT = themes.THEME.alineacion
local BOX = { espacio = schema.size, margen = schema.margin, alineacion = ALIGNMENT }
local NAVIGATION = schema.choice("up", "down", "left", "right", "return", "escape", "tab", "pageup", "pagedown")

local kinds = {}

kinds.Fila = widgets.define {
  name = "Fila", rules = BOX, has_children = true, is_row = true,
  measure = layout.measure_box, fit = layout.fit_row, place = layout.place_row,
}

kinds.Columna = widgets.define {
  name = "Columna", rules = BOX, has_children = true, measure = layout.measure_box, fit = layout.fit_column,
  place = function(column) layout.stack(column, (layout.share_column(column)), 0) end,
}

kinds.Menu = widgets.define {
  name = "Menu", has_children = true, scrolls = true, fit = layout.fit_column, place = scrolling.place,
  rules = fields.union(BOX, {
    modal = schema.boolean, velo = schema.boolean,
    teclas = schema.rule("a table", function(keys, owner)
      for input, meaning in next, type(keys) == "table" and keys or {} do
        schema.check_field(owner .. ": teclas", input, meaning, { [input] = NAVIGATION })
      end
      return type(keys) == "table"
    end),
  }),
  measure = function(menu)
    local has_panel = menu.fields.fondo or menu.fields.fondo == nil and menu.theme.panel
    local padding = has_panel and themes.em(menu.theme, 1) or 0
    return layout.measure_box(menu, padding, padding)
  end,
}

kinds.Lista = widgets.define {
  name = "Lista", has_children = true, scrolls = true,
  measure = scrolling.measure_list, fit = scrolling.fit_list, place = scrolling.place_list,
  rules = fields.union(BOX, {
    total = schema.count, elemento = schema.listener, alturaFila = schema.positive, mostrar = schema.count,
  }),
  check = function(list)
    if (list.total == nil) ~= (list.elemento == nil) or list.elemento and list[1] ~= nil then
      errors.fail("ui.Lista takes either children, or both total and elemento")
    end
  end,
}

kinds.Boton = widgets.define {
  name = "Boton", has_children = true, is_control = true,
  rules = fields.union(BOX, { texto = schema.text, clickListener = schema.listener }),
  check = function(button)
    if button.texto and button[1] then errors.fail("ui.Boton takes either texto or children") end
  end,
  measure = function(button)
    local width, text = layout.measure_box(button, themes.padding(button.theme)), button.fields.texto
    return text and width + lettering.measure(button.theme, lettering.one_line(text)) or width
  end,
  fit = function(button)
    return layout.fit_column(button) + (button.flow[1] and 0 or lettering.line_height(button.theme))
  end,
  place = function(button)
    local heights, spare = layout.share_column(button)
    layout.stack(button, heights, spare // 2)
  end,
  draw = function(button, painter, color)
    if not button.fields.texto then return end
    -- The margin gives way, where that lets the whole text be seen.
    local spare = button.width - lettering.measure(button.theme, lettering.one_line(button.fields.texto))
    local margin = spare >= 0 and math.min(button.pad_x, spare // 2) or button.pad_x
    local box = { x = button.x + margin, y = button.y, width = math.max(button.width - 2 * margin, 0),
      height = button.height }
    painter:line(button.theme, color, button.fields.texto, box, button.fields.alineacion or "centro")
  end,
  activate = function(button)
    if button.fields.clickListener then button.fields.clickListener() end
  end,
}

---@param label ui.Widget
---@return string|number
local function text_of(label)
  local text, cut = label.fields.texto or "", label.fields.abreviar
  return cut and lettering.one_line(text, cut == "inicio") or text
end

kinds.Etiqueta = widgets.define {
  name = "Etiqueta",
  rules = {
    texto = schema.text, color = schema.color, tamano = schema.positive, alineacion = ALIGNMENT,
    abreviar = schema.choice("inicio", "final"), marcado = schema.boolean, letras = schema.size,
  },
  check = function(label)
    if label.abreviar and (label.marcado or label.letras) then
      errors.fail("ui.Etiqueta: abreviar goes with neither marcado nor letras")
    end
  end,
  measure = function(label)
    local own = label.fields
    if own.marcado then label.menu:expire() end -- Nothing holds the files that its marks name.
    if own.tamano then label.theme = themes.derive(label.theme, { tamano = own.tamano }) end
    label.text_width, label.text_height = lettering.measure(label.theme, text_of(label), nil, own.marcado)
    return label.text_width
  end,
  fit = function(label)
    label.wraps = label.width < label.text_width and not label.fields.abreviar
    if label.wraps then
      local width = math.max(label.width, 1)
      label.text_height = select(2, lettering.measure(label.theme, text_of(label), width, label.fields.marcado))
    end
    return label.text_height
  end,
  draw = function(label, painter, color)
    local own, theme = label.fields, label.theme
    local alignment = own.alineacion or theme.alineacion or label.parent.kind.is_row and "izquierda" or "centro"
    color = own.color or color
    if own.abreviar then
      return painter:line(theme, color, text_of(label), label, alignment, own.abreviar == "inicio")
    end
    local width = math.max(label.wraps and label.width or label.text_width, 1)
    local x = label.x + math.floor((label.width - width) * Painter.SHARES[alignment])
    local has_lines = label.wraps or tostring(own.texto):find("\n")
    painter:text(theme, color, text_of(label), x, label.y + (label.height - label.text_height) // 2,
      has_lines and width or nil, alignment, own)
  end,
}

widgets.label = kinds.Etiqueta

---@param picture ui.Widget
---@return number width As given; a side that is not keeps the image's proportions.
---@return number height
local function size_of(picture)
  local own = picture.fields
  local cell = own.imagen.sprite or own.imagen
  local width, height = math.max(cell.anchura, 1), math.max(cell.altura, 1)
  return own.anchura or width * (own.altura or height) // height, own.altura or height * (own.anchura or width) // width
end

kinds.Imagen = widgets.define {
  name = "Imagen", rules = { imagen = schema.object "Imagen", tinte = schema.color }, measure = size_of,
  check = function(picture)
    if not picture.imagen then errors.fail("ui.Imagen needs the field 'imagen'") end
  end,
  fit = function(picture) return (select(2, size_of(picture))) end,
  draw = function(picture, painter)
    local width, height = size_of(picture)
    painter:skin(picture.theme, picture.fields, picture.x + (picture.width - width) // 2,
      picture.y + (picture.height - height) // 2, width, height)
  end,
}

return kinds
