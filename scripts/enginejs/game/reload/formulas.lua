-- What play has worked out from a number that an edit changes, as a figure's place from a tile's size.
local access = require "enginejs.game.reload.access"
local code = require "enginejs.game.reload.code"
local kept = require "enginejs.game.reload.kept"
local products = require "enginejs.game.reload.products"
local reflect = require "enginejs.shared.native.reflect"
local units = require "enginejs.game.reload.units"
local usage = require "enginejs.game.reload.usage"

local formulas = {}

---One that runs in every step will put its figures right in the next.
---@param site integer
---@return boolean
local function runs_on_occasion(site)
  local scene = units.named("scene")
  local steps = g.contador - (scene and scene.before.counter or 0)
  return code.calls[site] ~= nil and code.calls[site] <= steps // 2
end

---Whether the edits reach a field in some figures, and not in others, where play has set it.
---@param attempt Attempt
---@param field string
---@return boolean
local function splits_built_figures(attempt, field)
  local count, missed = 0, 0
  for _, run in ipairs(attempt.reruns) do
    for _, edit in ipairs(run.differ.edits) do
      if edit.key == field and reflect.type_of(edit.thing) == "Transform" then count = count + 1 end
    end
    for _, clash in ipairs(run.judge.clashes) do
      local is_missed = clash.key == field and reflect.type_of(clash.thing) == "Transform" and not clash.overwrites
      if is_missed then missed = missed + 1 end
    end
  end
  return missed > 0 and missed < count
end

---Whether play has made figures whose field depends on the edit in a way that cannot be worked out.
---@param plan FieldChange[]
---@param field string
---@return boolean
local function strands_spawned_figures(plan, field)
  for _, change in ipairs(plan) do
    local found = change.key == field and not change.old and products.of({ [change.site] = false })[change.site]
    for _, owner in next, found or {} do
      if reflect.type_of(owner) == "Figura" and owner.enEscena then return true end
    end
  end
  return false
end

---The statements that have set a transform's property in play, now and then, from one of the names.
---@param names table<string, boolean>
---@param or_field? boolean
---@return { version: Version, item: Item, site: integer, field: string }[]
local function find_formulas(names, or_field)
  local found, figure = {}, g.figuras[1]
  for _, version in next, figure and code.running or {} do
    local outline = version:mentions_any(names) and version:outline()
    for _, item in ipairs(outline and usage.items_using(outline, names, or_field) or {}) do
      local site = version:site_of(item.sequence.owner)
      local field = runs_on_occasion(site) and usage.field_computed_by(version:outline(), item)
      if field and access.is_property(figure.transform, field) then
        found[#found + 1] = { version = version, item = item, site = site, field = field }
      end
    end
  end
  return found
end

---A constant is kept back if it would move some figures and not others.
---@param attempt Attempt
---@param plan FieldChange[]
---@return Conflict?
function formulas.check(attempt, plan)
  local numbers = {}
  for name, edit in next, attempt.variables do
    numbers[name] = edit == true or type(edit.old) == "number" or nil
  end
  for _, formula in ipairs(find_formulas(numbers)) do
    if splits_built_figures(attempt, formula.field) or strands_spawned_figures(plan, formula.field) then
      local setter = formula.version:describe(formula.item.sequence.owner)
      local why = ("%s has set it in play, from a value that the edit changes"):format(setter)
      return { name = formula.field, key = "F10", why = why }
    end
  end
end

---Names what was worked out from the old value of a number, until its function runs again.
---@param attempt Attempt
function formulas.name_stale(attempt)
  for _, formula in ipairs(find_formulas(attempt.numbers, true)) do
    local version, calls = formula.version, code.calls[formula.site]
    local setter = version:describe(formula.item.sequence.owner)
    kept.add("formula " .. formula.site, {
      name = formula.field, key = "F10", is_tentative = true,
      position = version:position_of(formula.item),
      why = ("%s has set it from the old value, and has not run since"):format(setter),
      is_over = function() return code.calls[formula.site] ~= calls end,
    })
  end
end

return formulas
