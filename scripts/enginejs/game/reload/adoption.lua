-- Readies what a new run made to join the live game: its closures take the live variables, and whatever has no
-- counterpart there is made to refer to live things. None of this changes the live game.
local access = require "enginejs.game.reload.access"
local functions = require "enginejs.game.native.functions"
local joints = require "enginejs.game.reload.joints"
local reflect = require "enginejs.shared.native.reflect"

local adoption = {}

---@class Adoption
---@field redirections Edit[] They point new engine objects at live things, and go before the other edits.
---@field donors table<function, function> For a live closure whose new code has more variables: one that has them.
---@field figures Figura[] Those among the newcomers.

---@param pairing Pairing
---@param newcomers function[]
---@return table<function, function> donors
local function join_variables(pairing, newcomers)
  local counterparts, claimants, donors = {}, {}, {}
  local function pair_variables(old, new)
    local indices = access.upvalues_of(old)
    for name, index in next, access.upvalues_of(new) do
      local place, id = indices[name] or indices[pairing.summary.old_names[name] or false], debug.upvalueid(new, index)
      local old_id = place and debug.upvalueid(old, place)
      local is_same = place and (claimants[old_id] or id) == id -- Or else it only has the name of a scope's variable.
      if is_same and not counterparts[id] then
        counterparts[id], claimants[old_id] = access.cell_at(old, place), functions.is_scope(new) and id or nil
      end
      if not is_same then donors[old] = new end
    end
  end
  for _, scope in ipairs(pairing.fresh.scopes) do
    local old = pairing.matching:old_of(scope)
    if old then
      pair_variables(old, scope)
      donors[old] = scope
    end
  end
  for _, new in ipairs(pairing.matching:select("closures")) do
    local old = pairing.matching:old_of(new)
    if not rawequal(old, new) then pair_variables(old, new) end
  end
  for _, donor in next, donors do newcomers[#newcomers + 1] = donor end
  for _, closure in ipairs(newcomers) do
    for _, index in next, access.upvalues_of(closure) do
      local id = debug.upvalueid(closure, index)
      if counterparts[id] then
        debug.upvaluejoin(closure, index, counterparts[id], 1)
      else
        debug.setupvalue(closure, index, pairing:live((select(2, debug.getupvalue(closure, index)))))
      end
    end
  end
  return donors
end

---@param pairing Pairing
---@param thing any
---@param redirections Edit[]
local function redirect(pairing, thing, redirections)
  local content, metatable = pairing.fresh.heap:content(thing)
  for key, value in next, content or {} do
    local live_key, live_value = pairing:live(key), pairing:live(value)
    if access.is_property(thing, key) then
      if not access.identical(live_value, value) then
        table.insert(redirections, {
          thing = thing, target = thing, key = key, new = live_value, overwrites = true, is_redirection = true,
        })
      end
    elseif not (rawequal(live_key, key) and access.identical(live_value, value)) then
      if not rawequal(live_key, key) then access.write(thing, key, nil) end
      access.write(thing, live_key, live_value)
    end
  end
  if type(thing) == "table" then debug.setmetatable(thing, pairing:live(metatable)) end
end

---After this the new run's snapshot is of live things, and the pairing is of no more use.
---@param pairing Pairing
---@param modules Unit[] That the run has required.
---@return Adoption
function adoption.adopt(pairing, modules)
  local matching, fresh, closures, redirections = pairing.matching, pairing.fresh, {}, {}
  for _, figure in ipairs(matching:select("figures")) do -- Or a new parent would bring the duplicate along.
    if not rawequal(matching:old_of(figure), figure) and figure.padre then figure.padre = nil end
  end
  for _, thing in ipairs(matching:select("referring")) do
    if type(thing) ~= "function" then
      redirect(pairing, thing, redirections)
    elseif fresh.heap:content(thing) and next(fresh.heap:names_of(thing)) then
      closures[#closures + 1] = thing
    end
  end
  local result = { redirections = redirections, donors = join_variables(pairing, closures), figures = {} }
  for _, thing in ipairs(matching:select("newcomers")) do
    if reflect.type_of(thing) == "Figura" then table.insert(result.figures, thing) end
  end
  local function translate(recorded)
    local cells = {}
    for object, copy in next, recorded.cells or {} do cells[pairing:live(object)] = copy end
    for _, owners in next, recorded.labels or {} do
      for name, figure in next, owners do owners[name] = figure and pairing:live(figure) end
    end
    recorded.cells, recorded.figures = recorded.cells and cells, pairing:live(recorded.figures)
    joints.translate(pairing, recorded)
    matching:translate(recorded.heap, pairing.live_ids)
  end
  for _, module in ipairs(modules) do
    translate(module.before)
    translate(module.after)
  end
  translate(fresh)
  return result
end

return adoption
