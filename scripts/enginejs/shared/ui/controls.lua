-- The toggle, the slider, the choice and the key binding.
local errors = require "enginejs.shared.native.errors"
local labelled = require "enginejs.shared.ui.labelled"
local lettering = require "enginejs.shared.ui.lettering"
local schema = require "enginejs.shared.ui.schema"
local themes = require "enginejs.shared.ui.themes"
local widgets = require "enginejs.shared.ui.widget"

local kinds = {}

kinds.Interruptor = labelled.define {
  name = "Interruptor", rules = { valor = schema.boolean },
  control_width = function(toggle) return 2 * themes.em(toggle.theme, 1) end,
  activate = function(toggle) widgets.change(toggle, not widgets.value(toggle)) end,
  draw = function(toggle, painter)
    local theme, box, is_on = toggle.theme, toggle.control, widgets.value(toggle)
    local side, rim = themes.em(theme, 1), themes.em(theme, 0.12)
    local x, y = box.x + box.width - 2 * side, box.y + (box.height - side) // 2
    painter:skin(theme, is_on and theme.lleno or theme.hueco, x, y, 2 * side, side, side)
    painter:skin(theme, theme.tirador, x + rim + (is_on and side or 0), y + rim, side - 2 * rim, side - 2 * rim, side)
  end,
}

---The presses of a key that take a slider from end to end, unless it has a `paso`.
local SLIDER_STEPS = 20

---@param slider ui.Widget
---@return number value
---@return number least
---@return number most
local function range_of(slider)
  local least, most = slider.fields.minimo or 0, slider.fields.maximo or 1
  return math.max(least, math.min(widgets.value(slider) or least, most)), least, most
end

---Keeps to the steps, and to the digits that a person would write: 0.85, and not 0.8500000000000001.
---@param slider ui.Widget
---@param value number
local function slide_to(slider, value)
  local _, least, most = range_of(slider)
  local step = slider.fields.paso
  if step then
    local nearest = least + math.floor((value - least) / step + 0.5) * step
    value = most - value < math.abs(value - nearest) and most or nearest
  end
  if math.type(value) == "float" then
    value = math.abs(value) < (most - least) * 1e-12 and 0 or tonumber(("%.12g"):format(value)) --[[@as number]]
  end
  widgets.change(slider, math.max(least, math.min(value, most)))
end

kinds.Deslizador = labelled.define {
  name = "Deslizador",
  rules = { valor = schema.number, minimo = schema.number, maximo = schema.number, paso = schema.positive },
  check = function(slider)
    local least, most = slider.minimo or 0, slider.maximo or 1
    if least > most then errors.fail(("ui.Deslizador: minimo, %s, is above maximo, %s"):format(least, most)) end
  end,
  adjust = function(slider, direction)
    local value, least, most = range_of(slider)
    local step = slider.fields.paso
    if not step then return slide_to(slider, value + direction * (most - least) / SLIDER_STEPS) end
    local passed = math.floor(direction * (value - least) / step + 1e-9) -- The value may lie between two steps.
    slide_to(slider, least + direction * (passed + 1) * step)
  end,
  drag = function(slider, x)
    local _, least, most = range_of(slider)
    local box, side = slider.control, themes.em(slider.theme, 0.9)
    local share = (x - box.x - side / 2) / math.max(box.width - side, 1)
    slide_to(slider, least + (most - least) * math.max(0, math.min(share, 1)))
  end,
  draw = function(slider, painter)
    local value, least, most = range_of(slider)
    local theme, box = slider.theme, slider.control
    local side, rim = themes.em(theme, 0.9), themes.em(theme, 0.3)
    local along = most > least and math.floor((box.width - side) * (value - least) / (most - least) + 0.5) or 0
    local y, thickness = box.y + (box.height - side) // 2, math.max(side - 2 * rim, 1)
    painter:skin(theme, theme.hueco, box.x, y + rim, box.width, thickness, side)
    painter:skin(theme, theme.lleno, box.x, y + rim, along + side // 2, thickness, side)
    painter:skin(theme, theme.tirador, box.x + along, y, side, side, side)
  end,
}

local ANYTHING = schema.rule("a value", function() return true end)
local OPTION = { valor = ANYTHING, texto = schema.text }

---@param option any
---@return any value
---@return string|number text
local function parts_of(option)
  if type(option) ~= "table" then return option, option end
  return option.valor, option.texto
end

---@param choice ui.Widget
---@return integer index The first, if the value is none of the options.
local function chosen_index(choice)
  for index, option in ipairs(choice.fields.opciones) do
    if parts_of(option) == widgets.value(choice) then return index end
  end
  return 1
end

---@param choice ui.Widget
---@param direction integer
local function cycle(choice, direction)
  local options = choice.fields.opciones
  widgets.change(choice, (parts_of(options[(chosen_index(choice) + direction - 1) % #options + 1])))
end

kinds.Selector = labelled.define {
  name = "Selector", adjust = cycle,
  rules = {
    valor = ANYTHING,
    opciones = schema.rule("a list of texts, or of { valor, texto }", function(options, owner)
      if type(options) == "table" and next(options) == nil then
        errors.fail(owner .. ": opciones is empty; give at least one, or leave the widget out")
      end
      if type(options) ~= "table" or options[1] == nil then return false end
      for _, option in ipairs(options) do
        for name, part in next, type(option) == "table" and option or {} do
          schema.check_field(owner .. ": an option", name, part, OPTION)
        end
        local value, text = parts_of(option)
        if value == nil or not schema.text.accepts(text, owner, "texto") then return false end
      end
      return true
    end),
  },
  check = function(choice)
    if not choice.opciones then errors.fail("ui.Selector needs the field 'opciones'") end
  end,
  control_width = function(choice)
    local width, arrows = labelled.usual_width(choice), 2 * themes.em(choice.theme, 1)
    for _, option in ipairs(choice.fields.opciones) do
      width = math.max(width, lettering.measure(choice.theme, select(2, parts_of(option))) + arrows)
    end
    return width
  end,
  activate = function(choice, x)
    local box = choice.control
    cycle(choice, x and x >= box.x - choice.theme.tamano and x < box.x + box.width / 3 and -1 or 1)
  end,
  draw = function(choice, painter, color)
    local theme, box = choice.theme, choice.control
    local side, length, middle = themes.em(theme, 1), themes.em(theme, 0.35), box.y + box.height // 2
    local arrows = choice.menu:is_lit(choice) and theme.acento or theme.tenue
    painter:arrow(arrows, box.x, middle, -length)
    painter:arrow(arrows, box.x + box.width, middle, length)
    local _, text = parts_of(choice.fields.opciones[chosen_index(choice)])
    painter:line(theme, color, text, { x = box.x + side, y = box.y, width = box.width - 2 * side, height = box.height },
      "centro")
  end,
}

---@param binding ui.Widget
---@return string
local function caption_of(binding)
  if binding.menu.binding == binding then return binding.fields.pista or "…" end
  local name, second = widgets.value(binding), binding.menu.clock // 1
  binding.menu:expire(second + 1)
  if name ~= binding.labelled or second ~= binding.labelled_at then -- The player's layout may change.
    binding.label, binding.labelled, binding.labelled_at = name and binding.menu.desktop.label(name), name, second
  end
  return binding.label or "—"
end

kinds.Tecla = labelled.define {
  name = "Tecla",
  rules = {
    valor = schema.rule("one key's or button's name, or false", function(input)
      return input == false or type(input) == "string"
    end),
    pista = schema.string, dispositivo = schema.choice("teclado", "mando"),
  },
  control_width = function(binding)
    local width = lettering.measure(binding.theme, caption_of(binding)) + themes.em(binding.theme, 0.5)
    return math.max(labelled.usual_width(binding), width)
  end,
  activate = function(binding) binding.menu.binding = binding end,
  draw = function(binding, painter, around)
    local color = labelled.draw_hollow(binding, painter, around)
    painter:line(binding.theme, binding.menu.binding == binding and binding.theme.acento or color, caption_of(binding),
      binding.control, "centro")
  end,
}

return kinds
