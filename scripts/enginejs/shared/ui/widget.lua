-- Kinds of widget, and the tree of widgets that follows a menu's descriptions from step to step.
local errors = require "enginejs.shared.native.errors"
local fields = require "enginejs.shared.fields"
local reflect = require "enginejs.shared.native.reflect"
local refusal = require "enginejs.shared.refusal"
local schema = require "enginejs.shared.ui.schema"
local themes = require "enginejs.shared.ui.themes"

---A kind is the metatable of its descriptions, which are the script's own tables. Layout calls `measure`, `fit` and
---`place` in that order, each for the whole tree.
---@class ui.Kind
---@field name string
---@field rules ui.Rules
---@field has_children? boolean
---@field is_control? boolean It takes the focus and the pointer.
---@field is_row? boolean
---@field scrolls? boolean
---@field check? fun(description: table) For what concerns several fields.
---@field measure fun(widget: ui.Widget): number The width that it would like.
---@field fit fun(widget: ui.Widget): number The height that it would like, at the width that it has been given.
---@field place? fun(widget: ui.Widget) Arranges what is in its box.
---@field draw? fun(widget: ui.Widget, painter: ui.Painter, color: Color) Over its skin, in that colour of text.
---@field activate? fun(widget: ui.Widget, x: number?) For Return, or with the point of a click.
---@field adjust? fun(widget: ui.Widget, direction: integer) For Left and Right.
---@field drag? fun(widget: ui.Widget, x: number, begins: boolean) For a press on its `control`, and each move.
---@field take? fun(widget: ui.Widget, press: ui.Press): boolean It has the first word on keys while it has the focus.
---@field type? fun(widget: ui.Widget, event: InputEvent) And then gets text.

---@class ui.Widget: ui.Box
---@field kind ui.Kind
---@field fields table Its latest description.
---@field menu ui.View
---@field parent? ui.Widget
---@field children ui.Widget[]
---@field theme table
---@field enabled boolean
---@field built integer The menu's count of builds when it was last described.
---@field natural_width number
---@field natural_height number
---@field control? ui.Box The part that is not its label.
---@field own_value any
---@field [string] any What its kind keeps.

---@type table<ui.Kind, boolean>
local kinds = {}

local widgets = { kinds = kinds }

local metatable_of = debug.getmetatable

local DEPTH_LIMIT = 40
local THROUGH_PAUSE = { enPausa = true }

local COMMON = {
  id = schema.text, anchura = schema.size, altura = schema.size, crecer = schema.size,
  x = schema.number, y = schema.number, anclaX = schema.number, anclaY = schema.number,
  tema = themes.theme, fondo = themes.skin, activo = schema.boolean, foco = schema.boolean, ayuda = schema.string,
  drawListener = schema.listener, keyListener = schema.listener, cancelarListener = schema.listener,
}

---@param kind ui.Kind|table Its rules gain the common ones.
---@return ui.Kind
function widgets.define(kind)
  kind.rules, kind.owner, kind.__name = fields.union(COMMON, kind.rules), "ui." .. kind.name, kind.name
  kinds[kind] = true
  return kind
end

---@param value any
---@return ui.Kind?
function widgets.kind_of(value)
  local kind = metatable_of(value)
  return kinds[kind] and kind or nil
end

---@param owner string
---@param child any
---@param depth integer
local function check_child(owner, child, depth)
  if kinds[metatable_of(child)] or child == false or type(child) == "string" or type(child) == "number" then return end
  if type(child) ~= "table" then
    local hint = reflect.type_of(child) == "Imagen" and "a widget, such as ui.Imagen{ imagen = ... }"
    refusal.refuse(owner .. ": a child", hint or "a widget, a text, a list of them or false", child)
  end
  if depth > DEPTH_LIMIT then errors.fail(owner .. ": a list of children holds itself") end
  for key, item in next, child do
    if math.type(key) ~= "integer" then
      errors.fail(("%s: a child is a plain table with the field '%s'; put a constructor such as ui.Boton before it")
        :format(owner, tostring(key)))
    end
    check_child(owner, item, depth + 1)
  end
end

---Checks a table, and makes it a description.
---@param kind ui.Kind|table
---@param description any
---@return table
function widgets.describe(kind, description)
  local owner, rules = kind.owner, kind.rules
  if type(description) ~= "table" or (metatable_of(description) or kind) ~= kind then
    refusal.refuse(owner .. ": its argument", "a plain table of fields", description)
  end
  for name, value in next, description do
    local rule = rules[name]
    if rule then
      if not rule.accepts(value, owner, name) then schema.check_field(owner, name, value, rules) end
    elseif themes.THEME[name] then
      errors.fail(("%s has no field '%s'; give it in a theme, as tema = { %s = ... }"):format(owner, name, name))
    elseif math.type(name) ~= "integer" then
      schema.refuse_name(owner, "field", name, rules)
    elseif kind.has_children then
      check_child(owner, value, 1)
    else
      errors.fail(("%s has no children; name each field, as in %s{ %s = ... }"):format(
        owner, owner, rules.texto and "texto" or "imagen"))
    end
  end
  if kind.check then kind.check(description) end
  return setmetatable(description, kind)
end

---What a bare text stands for. Set where the kind is defined.
---@type ui.Kind
widgets.label = nil

---The descriptions in a list, in order, past its holes and through the lists in it.
---@param list table
---@param found table[]
---@return table[] found
local function flatten(list, found)
  local indices, count = nil, 0 -- The indices are listed only once one is out of its place.
  for key in next, list do
    if key == count + 1 and not indices then
      count = key
    elseif math.type(key) == "integer" then
      indices = indices or {}
      indices[#indices + 1] = key
    end
  end
  if indices then
    for index = 1, count do indices[#indices + 1] = index end
    table.sort(indices)
  end
  for place = 1, indices and #indices or count do
    local item = list[indices and indices[place] or place]
    if kinds[metatable_of(item)] then
      found[#found + 1] = item
    elseif type(item) == "table" then
      flatten(item, found)
    elseif item then
      found[#found + 1] = setmetatable({ texto = item }, widgets.label)
    end
  end
  return found
end

---Each gives what a widget is known by, if anything. Those that one leaves unmatched go on to the next.
---@type (fun(description: table): any)[]
local IDENTITIES = {
  function(description) return description.id end,
  function(description) return not description.id and description.texto end,
  function(description) return not description.id end,
}

---Finds the earlier widget that each description goes on with: of its kind, and by id, else by text, else in order.
---@param earlier ui.Widget[]
---@param descriptions table[]
---@return table<integer, ui.Widget>
local function match(earlier, descriptions)
  local is_unchanged = #earlier == #descriptions
  for index = 1, is_unchanged and #earlier or 0 do
    local old, new = earlier[index].fields, descriptions[index]
    is_unchanged = is_unchanged and old.id == new.id and old.texto == new.texto
      and earlier[index].kind == metatable_of(new)
  end
  if is_unchanged then return earlier end
  local matches, taken = {}, {}
  for _, identity_of in ipairs(IDENTITIES) do
    local waiting = {}
    for index = #earlier, 1, -1 do
      local widget = earlier[index]
      local identity = not taken[widget] and identity_of(widget.fields)
      if identity then
        identity = widget.kind.name .. tostring(identity)
        waiting[identity] = waiting[identity] or {}
        table.insert(waiting[identity], widget)
      end
    end
    for index, description in ipairs(descriptions) do
      local identity = not matches[index] and identity_of(description)
      local queue = identity and waiting[metatable_of(description).name .. tostring(identity)]
      local widget = queue and table.remove(queue)
      if widget then matches[index], taken[widget] = widget, true end
    end
  end
  return matches
end

---Brings a widget, and all in it, up to date with a description.
---@param widget ui.Widget?
---@param description table
---@param parent ui.Widget|table A menu's root has a stand-in, with its `menu`, `theme`, `enabled` and `depth`.
---@return ui.Widget
function widgets.update(widget, description, parent)
  local kind, menu = metatable_of(description) --[[@as ui.Kind]], parent.menu
  if parent.depth == DEPTH_LIMIT then errors.fail(("widgets nest more than %d deep"):format(DEPTH_LIMIT)) end
  if not widget or widget.kind ~= kind or widget.fields.id ~= description.id then
    widget = { kind = kind, menu = menu, children = {}, x = 0, y = 0, width = 0, height = 0, natural_width = 0,
      natural_height = 0, fields = description, theme = parent.theme, enabled = true, built = 0 }
  end
  if description.foco and not widget.asked_for_focus then menu.wanted = widget end
  widget.fields, widget.parent, widget.depth = description, parent.kind and parent or nil, parent.depth + 1
  widget.built, widget.asked_for_focus = menu.builds, description.foco
  if description.valor ~= nil then widget.own_value = nil end
  widget.theme = themes.derive(parent.theme, description.tema)
  widget.enabled = parent.enabled and description.activo ~= false
  if kind.has_children and not description.elemento then
    local descriptions, children = flatten(description, {}), {}
    local matches = match(widget.children, descriptions)
    for index, child in ipairs(descriptions) do children[index] = widgets.update(matches[index], child, widget) end
    widget.children = children
  end
  return widget
end

---Lets go of the game's tables, while its page is not shown. A reload would name them as being out of date.
---@param widget ui.Widget
function widgets.release(widget)
  local plain = {}
  for key, value in next, widget.fields do
    if type(value) ~= "table" then plain[key] = value end
  end
  widget.fields = setmetatable(plain, widget.kind)
end

---@param owner string
---@param item any What a script's function gave for one widget.
---@return table description
function widgets.single(owner, item)
  check_child(owner, item or false, 1)
  local found = flatten({ item }, {})
  if #found > 1 then errors.fail(owner .. " must give one widget; put several in a ui.Fila") end
  return found[1] or setmetatable({}, widgets.label)
end

---Calls `visit` for the widget and all in it, in the order of their descriptions, until it returns something.
---@generic T
---@param widget ui.Widget
---@param visit fun(widget: ui.Widget): T?
---@return T?
function widgets.find(widget, visit)
  local found = visit(widget)
  for _, child in ipairs(widget.children) do
    if found then break end
    found = widgets.find(child, visit)
  end
  return found or nil
end

---@param widget ui.Widget?
---@param test fun(widget: ui.Widget): any
---@return ui.Widget? # The widget, or the nearest around it, that passes.
function widgets.closest(widget, test)
  while widget and not test(widget) do widget = widget.parent end
  return widget
end

---@param box ui.Box
---@param x number
---@param y number
---@return boolean
function widgets.holds(box, x, y)
  return x >= box.x and y >= box.y and x < box.x + box.width and y < box.y + box.height
end

---@param widget ui.Widget
---@return any value The script's, if it gives one. Otherwise the widget keeps its own.
function widgets.value(widget)
  if widget.fields.valor == nil then return widget.own_value end
  return widget.fields.valor
end

---@param widget ui.Widget
---@param value any
function widgets.change(widget, value)
  if value == widgets.value(widget) then return end
  if widget.fields.valor == nil then
    widget.own_value = value
    widget.menu:expire()
  end
  if widget.fields.cambioListener then widget.fields.cambioListener(value) end
end

---@param widget ui.Widget
---@param name "sonidoFoco"|"sonidoClick"
function widgets.play(widget, name)
  if widget.theme[name] then widget.theme[name]:Reproducir(THROUGH_PAUSE) end
end

return widgets
