-- The module enginejs.ui. Its types are in enginejs/host/template/enginejs.ui.d.lua.
local check = require "enginejs.game.flow.check"
local constructors = require "enginejs.shared.ui.constructors"
local controls = require "enginejs.game.input.controls"
local errors = require "enginejs.shared.native.errors"
local fields = require "enginejs.shared.fields"
local focus = require "enginejs.shared.ui.focus"
local menus = require "enginejs.game.menus"
local names = require "enginejs.game.input.names"
local schema = require "enginejs.shared.ui.schema"
local simulation = require "enginejs.game.native.simulation"
local widgets = require "enginejs.shared.ui.widget"

local ui = fields.union(constructors)

local GUESSES = {
  open = "Abrir", show = "Abrir", button = "Boton", label = "Etiqueta", text = "Etiqueta", texto = "Etiqueta",
  row = "Fila", column = "Columna", panel = "Menu", toggle = "Interruptor", checkbox = "Interruptor",
  slider = "Deslizador", choice = "Selector", select = "Selector", key = "Tecla", field = "Campo",
  textfield = "Campo", input = "Campo", list = "Lista", scroll = "Lista", image = "Imagen", find = "Buscar",
}

function ui.Menu(description)
  local menu = constructors.Menu(description)
  for input in next, menu.teclas or {} do controls.inputs_of(input, "ui.Menu: teclas") end
  return menu
end

function ui.Tecla(...)
  local binding = constructors.Tecla(...)
  if binding.valor then names.check(binding.valor, "ui.Tecla: valor") end
  return binding
end

---@param describe function
---@return Figura
function ui.Abrir(describe)
  if type(describe) ~= "function" then
    check.refuse("ui.Abrir: describir", "a function that returns a ui.Menu", describe)
  end
  return menus.open(describe)
end

---@param widget ui.Widget?
---@return ui.Estado?
local function state_of(widget)
  if not widget then return nil end
  local own, figure = widget.fields, widget.menu.figure
  local x, y = figure:AMundo(widget.x, widget.y)
  local right, bottom = figure:AMundo(widget.x + widget.width, widget.y + widget.height)
  return {
    tipo = widget.kind.name, id = own.id, texto = own.texto, valor = widgets.value(widget), ayuda = own.ayuda,
    activo = widget.enabled, enfocado = widget == widget.menu.focus, desplazamiento = widget.scroll,
    x = x, y = y, anchura = right - x, altura = bottom - y,
  }
end

---@param name any
---@param caller string
---@return string|number
local function check_name(name, caller)
  if type(name) ~= "string" and type(name) ~= "number" then
    check.refuse(caller .. ": nombre", "an id or a text", name)
  end
  return name
end

---@param name string|number
---@return ui.Estado?
function ui.Buscar(name)
  return state_of((menus.find(check_name(name, "ui.Buscar"))))
end

---@return ui.Estado?
function ui.Foco()
  return state_of(menus.focused())
end

---@param name? string|number
function ui.Enfocar(name)
  if simulation.is_dry_run() then return end
  if name == nil then
    local focused = menus.focused()
    if focused then focused.menu:set_focus(nil) end
    return
  end
  local widget = menus.expect(check_name(name, "ui.Enfocar"), "ui.Enfocar: the menu")
  if not focus.can_take(widget) then errors.fail(("ui.Enfocar: '%s' cannot take the focus"):format(name)) end
  widget.menu:set_focus(widget)
end

for name, call in next, ui do ui[name] = errors.keep_caller(call) end -- Scripts end in `return ui.Menu{ ... }`.

return setmetatable(ui, {
  __index = function(_, name) schema.refuse_name("enginejs.ui", "function", name, ui, GUESSES) end,
})
