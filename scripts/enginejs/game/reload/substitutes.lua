-- Play often replaces what a variable held: `pos = pos + velocity`, `enemies = survivors`, `player = new_player()`.
-- What it holds now is the original's substitute, and an edit of the original is applied to that too.
local reflect = require "enginejs.shared.native.reflect"
local snapshot = require "enginejs.game.reload.snapshot"

local substitutes = {}

---@param holder any A table, a figure or a component.
---@param name string
---@return any
function substitutes.read(holder, name)
  if type(holder) == "table" then return rawget(holder, name) end
  return holder[name]
end

---@param a table
---@param b table
---@return boolean
local function has_names_of(a, b)
  for name in next, b do
    if type(name) == "string" and rawget(a, name) == nil then return false end
  end
  return true
end

---A variable may also have gone on to another sort of thing, as from a menu's state to a level's.
---@param original any
---@param held any
---@return boolean
local function could_replace(original, held)
  if type(held) ~= type(original) or reflect.type_of(held) ~= reflect.type_of(original) then return false end
  if type(held) == "table" then
    return rawequal(debug.getmetatable(held), debug.getmetatable(original)) and has_names_of(held, original)
  end
  return reflect.type_of(original) ~= "Figura" or not original.enEscena and held.tipo == original.tipo
end

---Follows names, from the variables down, through the new run and the live game side by side. A thing that is
---still found in place under any of its names has no substitute.
---@param pairing Pairing
---@return table<any, any> found By new thing.
function substitutes.find(pairing)
  local fresh, found, in_place, pending = pairing.fresh, {}, {}, {}
  local originals = {}
  for _, live in next, fresh.alias do originals[live] = true end
  local function follow(new, held)
    local original = fresh.alias[new]
    if not original or in_place[new] or reflect.type_of(new) == "Celdas" then return end -- Cells have no names.
    if rawequal(original, held) then
      in_place[new], found[new] = true, nil
    elseif found[new] or originals[held] or pairing.existing[held] or not could_replace(original, held) then
      return
    else
      found[new] = held
    end
    pending[#pending + 1] = { new, held }
  end
  for _, root in ipairs(snapshot.roots) do pending[#pending + 1] = { root, root } end
  for new, old in next, pairing.base_cell_of do
    if new.value ~= nil then follow(new.value, (select(2, debug.getupvalue(old.holder, old.index)))) end
  end
  for _, pair in ipairs(pending) do
    for name, value in next, fresh.objects[pair[1]] or fresh.tables[pair[1]] or {} do
      if type(name) == "string" and fresh.alias[value] then follow(value, substitutes.read(pair[2], name)) end
    end
  end
  return found
end

return substitutes
