-- The text field. It has an `editor` for as long as it has the focus.
local Editor = require "enginejs.shared.ui.editor"
local labelled = require "enginejs.shared.ui.labelled"
local lettering = require "enginejs.shared.ui.lettering"
local schema = require "enginejs.shared.ui.schema"
local themes = require "enginejs.shared.ui.themes"
local widgets = require "enginejs.shared.ui.widget"

local printable = lettering.printable

local LETTER_LIMIT, BLINK_SECONDS, DOUBLE_CLICK_SECONDS, SELECTION_OPACITY = 1000, 0.5, 0.4, 0.45

---The keys that a field leaves to its menu, as it does function keys.
local PASSED = { up = true, down = true, tab = true, escape = true, pageup = true, pagedown = true }

---@param field ui.Widget
---@return string
local function text_of(field)
  return tostring(widgets.value(field) or "")
end

---@param field ui.Widget
---@return ui.Editor
local function editor_of(field)
  field.editor = field.editor or Editor.new(text_of(field), field.menu.clock)
  field.editor:follow(text_of(field))
  return field.editor
end

---@param field ui.Widget
---@return ui.Box
local function text_box(field)
  local box, inset = field.control --[[@as ui.Box]], themes.em(field.theme, 0.3)
  return { x = box.x + inset, y = box.y, width = math.max(box.width - 2 * inset, 0), height = box.height }
end

---@param field ui.Widget
---@param editor ui.Editor
local function report(field, editor)
  editor.touched = field.menu.clock
  if editor.text ~= text_of(field) then widgets.change(field, editor.text) end
end

---@param field ui.Widget
---@param editor ui.Editor
---@return integer direction Of the Right key: back, in a line that runs from the right.
local function rightwards(field, editor)
  local text, style = printable(editor.text), lettering.style(field.theme)
  return g.CursorTexto(text, style, 0) > g.CursorTexto(text, style, #text) and -1 or 1
end

---@param field ui.Widget
---@param editor ui.Editor
local function copy(field, editor)
  local text = printable(editor:selection())
  if text ~= "" and utf8.len(text) then field.menu.desktop.clipboard(text) end
end

---@param field ui.Widget
---@param editor ui.Editor
local function cut(field, editor)
  copy(field, editor)
  editor:insert("", 0)
end

---@param field ui.Widget
---@param editor ui.Editor
local function paste(field, editor)
  local text = field.menu.desktop.clipboard()
  if text ~= "" then editor:insert(text, field.fields.maximo or LETTER_LIMIT) end
end

---@param press ui.Press
---@return "letra"|"palabra"
local function unit_of(press)
  return (press.control or press.alt) and "palabra" or "letra"
end

---@type table<string, fun(field: ui.Widget, editor: ui.Editor, press: ui.Press)>
local EDITS = {
  left = function(field, editor, press) editor:move(-rightwards(field, editor), unit_of(press), press.shift) end,
  right = function(field, editor, press) editor:move(rightwards(field, editor), unit_of(press), press.shift) end,
  home = function(_, editor, press) editor:go_to(0, press.shift) end,
  ["end"] = function(_, editor, press) editor:go_to(#editor.text, press.shift) end,
  backspace = function(_, editor, press) editor:erase(-1, unit_of(press)) end,
  delete = function(_, editor, press) editor:erase(1, unit_of(press)) end,
  ["ctrl a"] = function(_, editor) editor.anchor, editor.caret = 0, #editor.text end,
  ["ctrl c"] = copy, ["ctrl insert"] = copy, ["ctrl x"] = cut, ["shift delete"] = cut,
  ["ctrl v"] = paste, ["shift insert"] = paste,
}

---@param field ui.Widget
local function accept(field)
  if not (field.menu.is_modal or field.fields.foco) then field.menu:set_focus(nil) end -- The listener may give it back.
  if field.fields.aceptarListener then field.fields.aceptarListener(text_of(field)) end
end

---@param field ui.Widget
---@param press ui.Press
---@return boolean taken
local function take(field, press)
  local editor, name = editor_of(field), press.name
  if editor.composition ~= "" then return true end -- The input method has the keys.
  if PASSED[name] or name:match("^f%d+$") then return false end
  if name == "return" or name == "keypad enter" then
    if not press.repeats then accept(field) end
    return true
  end
  local modifier = press.control and not press.alt and "ctrl " or press.shift and "shift " or "" -- AltGr is both.
  local edit = EDITS[modifier .. name] or EDITS[name]
  if edit then edit(field, editor, press) end
  report(field, editor)
  return true
end

---@param field ui.Widget
---@param event InputEvent Text that is typed, or being composed.
local function type_in(field, event)
  local editor = editor_of(field)
  editor.composition = event.type == "compose" and event.name or ""
  field.menu:expire() -- A composition hides the placeholder.
  if event.type == "compose" then
    local is_valid = utf8.len(event.name) and event.number >= 0
    editor.composition_caret = (is_valid and utf8.offset(event.name, event.number + 1) or #event.name + 1) - 1
  else
    editor:insert(event.name, field.fields.maximo or LETTER_LIMIT)
  end
  report(field, editor)
end

---A second click selects a word, and a third all.
---@param field ui.Widget
---@param x number
---@param begins boolean
local function drag(field, x, begins)
  local editor, now, last = editor_of(field), field.menu.clock, field.last_click
  local position = g.PosicionTexto(printable(editor.text), lettering.style(field.theme),
    x - text_box(field).x + editor.shift, 0)
  if begins then
    local again = last and last.position == position and now - last.time < DOUBLE_CLICK_SECONDS
    last = { position = position, time = now, count = again and last.count + 1 or 1 }
    field.last_click = last
    editor:go_to(position)
    if last.count == 2 then editor:select_word() end
    if last.count > 2 then editor.anchor, editor.caret = 0, #editor.text end
  elseif last.count == 1 then
    editor:go_to(position, true)
  end
  editor.touched = now
end

---@param field ui.Widget
---@param painter ui.Painter
---@param color Color
local function draw_editor(field, painter, color)
  local theme, editor, box, view = field.theme, editor_of(field), text_box(field), field.menu
  local text, from, to, caret = editor:shown()
  text = printable(text)
  local line, width = themes.em(theme, 1 / 12), lettering.measure(theme, text)
  local caret_x = math.floor(g.CursorTexto(text, lettering.style(theme), caret))
  editor.shift = math.max(math.min(editor.shift, caret_x, width + line - box.width), caret_x + line - box.width, 0)
  local x, spans = box.x - editor.shift, g.SeleccionTexto(text, lettering.style(theme), from, to)
  painter:within(box, true, function(inner)
    local is_composing = editor.composition ~= ""
    inner.brush.opacidad = is_composing and 1 or SELECTION_OPACITY
    for index = 1, #spans, 4 do
      local height = is_composing and line or box.height
      inner:fill(theme.acento, x + spans[index], box.y + box.height - height, spans[index + 2], height)
    end
    inner.brush.opacidad = 1
    inner:text(theme, color, text, x, box.y)
    if (view.clock - editor.touched) // BLINK_SECONDS % 2 == 0 then
      inner:fill(color, x + caret_x, box.y, line, box.height)
    end
  end)
  view.desktop.take_text(x + caret_x, box.y, line, box.height)
end

return labelled.define {
  name = "Campo", take = take, type = type_in, drag = drag, activate = accept,
  rules = { valor = schema.text, pista = schema.string, maximo = schema.count, aceptarListener = schema.listener },
  draw = function(field, painter, around)
    local color, text, view = labelled.draw_hollow(field, painter, around), text_of(field), field.menu
    local is_edited = view.focus == field and not view.is_covered
    if text == "" and field.fields.pista and not (field.editor and field.editor.composition ~= "") then
      painter:line(field.theme, field.theme.tenue, field.fields.pista, text_box(field), "izquierda")
    end
    if is_edited then return painter:live(function() draw_editor(field, painter, color) end) end
    painter:line(field.theme, color, text, text_box(field), "izquierda")
  end,
}
