-- Merges an edit of which figures are in the scene, and in what order.
local lists = require "enginejs.game.reload.lists"

---A new figure stays out if the call that made it has been superseded: all else that it made is gone, and play
---has made other figures, as when `reset()` or `load_level(2)` has run since.
---@param new Figura[]
---@param origins table<integer, integer> The call of the top level that added each, by position.
---@param in_old table<Figura, integer>
---@param present Figura[]
---@return table<integer, boolean> calls
local function superseded_calls(new, origins, in_old, present)
  local superseded, has_spawns = {}, false
  for _, figure in ipairs(present) do has_spawns = has_spawns or not in_old[figure] end
  for index, call in next, has_spawns and origins or {} do
    if in_old[new[index]] then superseded[call] = superseded[call] ~= false and not new[index].enEscena end
  end
  return superseded
end

---@param old Figura[]
---@param new Figura[]
---@param origins table<integer, integer>
---@return table<Figura, boolean> withheld The new figures that stay out.
return function(old, new, origins)
  local in_old, in_new = assert(lists.positions(old)), assert(lists.positions(new))
  local present, withheld, admitted = {}, {}, {}
  for index, figure in ipairs(g.figuras) do present[index] = figure end
  local superseded = superseded_calls(new, origins, in_old, present)
  local function stays_out(figure)
    if in_old[figure] or not in_new[figure] then return not figure.enEscena end
    return superseded[origins[in_new[figure]] or false] or figure.padre ~= nil and stays_out(figure.padre)
  end
  for _, figure in ipairs(new) do
    withheld[figure] = not in_old[figure] and stays_out(figure) or nil
    if not withheld[figure] then admitted[#admitted + 1] = figure end
  end
  local merged = lists.merge(old, admitted, present)
  for _, figure in ipairs(old) do
    if not in_new[figure] and figure.padre then g.QuitarFigura(figure) end -- So that its parent forgets it.
  end
  g.figuras = merged
  return withheld
end
