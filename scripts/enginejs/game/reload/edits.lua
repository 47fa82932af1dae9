-- Edits: what differs between the old code's result and the new code's, in terms of live things. Each is a three-way
-- merge, so that it can be made in the live game, in the state that a scene began with, and in what Animar saved.
local access = require "enginejs.game.reload.access"
local lists = require "enginejs.game.reload.lists"
local reflect = require "enginejs.shared.native.reflect"

---It changes a field; or the items of a list, if it has `old_items`; or else does what `act` does.
---@class Edit
---@field thing any What the old run made, or found. For a variable, a closure that has it.
---@field target any What it writes to: that thing, its substitute, or the variable's cell.
---@field key? any
---@field old? any
---@field new? any
---@field is_superseded? boolean What stands in its place now, as play has left it, has an edit of its own.
---@field is_redirection? boolean It points a new engine object at a live thing.
---@field overwrites? boolean It is made also where play has changed the field.
---@field old_items? any[]
---@field new_items? any[]
---@field act? fun()

local edits = {}

---A new child of a figure that play has removed stays out with it.
---@param edit Edit
local function edit_scene(edit)
  local olds, news, live, first = assert(edit.old_items), assert(edit.new_items), reflect.scene_figures(), 1
  -- Of the figures that all three begin with, the merge needs only the last.
  while live[first + 1] and olds[first] == live[first] and news[first] == live[first]
    and olds[first + 1] == live[first + 1] and news[first + 1] == live[first + 1] do
    first = first + 1
  end
  local function rest_of(list) return table.move(list, first, #list, 1, {}) end
  olds, news = rest_of(olds), rest_of(news)
  local in_old, in_new = assert(lists.positions(olds)), assert(lists.positions(news))
  local function stays_out(figure)
    if in_old[figure] or not in_new[figure] then return not figure.enEscena end
    return figure.padre ~= nil and stays_out(figure.padre)
  end
  local admitted = lists.filter(news, function(figure) return in_old[figure] or not stays_out(figure) end)
  local merged = lists.merge(olds, admitted, rest_of(live))
  for _, figure in ipairs(olds) do
    if not in_new[figure] and figure.padre then g.QuitarFigura(figure) end -- So that its parent forgets it.
  end
  g.figuras = table.move(assert(merged), 1, #merged, first, table.move(live, 1, first - 1, 1, {}))
end

---@param edit Edit
local function make(edit)
  local target = edit.target
  if edit.act then return edit.act() end
  if not edit.old_items then return access.write(target, edit.key, edit.new) end
  if rawequal(target, g.figuras) then return edit_scene(edit) end
  local live = lists.items_of(target)
  local items = lists.merge(edit.old_items, edit.new_items, live)
  if not items then return end
  for index = 1, math.max(#live, #items) do rawset(target, index, items[index]) end
end

---@param edit Edit
---@return boolean
function edits.is_field(edit)
  return not (edit.act or edit.old_items)
end

---@param edit Edit|Unseen
---@return any # What has the field; or the variable itself, whatever closure leads to it.
function edits.home_of(edit)
  return type(edit.target) == "function" and debug.upvalueid(edit.target, 1) or edit.target
end

---Whether the field is still as the old code left it.
---@param edit Edit
---@return boolean
function edits.is_untouched(edit)
  return access.same(edit.target, edit.key, access.read(edit.target, edit.key), edit.old)
end

---A property may change another, as `radio` does, so all are looked at before any is set. And it may refuse a value
---until another has changed, as `rigido` does while there is a `padre`.
---@param list Edit[]
---@param wanted? fun(edit: Edit): any
---@return table<Edit, string> refused With the reason.
function edits.apply(list, wanted)
  local due, refused = {}, {}
  for _, edit in ipairs(list) do
    if (not wanted or wanted(edit)) and (edit.overwrites or not edits.is_field(edit) or edits.is_untouched(edit)) then
      due[#due + 1] = edit
    end
  end
  for _, edit in ipairs(due) do
    if not pcall(make, edit) then refused[edit] = "" end
  end
  for edit in next, refused do refused[edit] = select(2, pcall(make, edit)) end
  return refused
end

---@param list Edit[]
---@return table<any, table<any, Edit>> lasts Of those that are of fields, by target and key.
function edits.index(list)
  local lasts = {}
  for _, edit in ipairs(list) do
    if edits.is_field(edit) then
      lasts[edit.target] = lasts[edit.target] or {}
      lasts[edit.target][edit.key] = edit
    end
  end
  return lasts
end

return edits
