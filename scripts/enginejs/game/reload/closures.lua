-- Gives the game's closures the code of the function that now has their site, on the variables that they had. One that
-- needs another number of upvalues cannot be changed in place, and is replaced wherever it is held.
local access = require "enginejs.game.reload.access"
local census = require "enginejs.game.native.census"
local code = require "enginejs.game.reload.code"
local functions = require "enginejs.game.native.functions"
local union = require("enginejs.shared.fields").union

---One reload's replacements, which can be undone.
---@class Upgrade
---@field versions table<string, Version> That the closures are of now.
---@field scopes table<integer, function> The live locals of files and of the builder, by their function's site.
---@field new_variables table<lightuserdata, boolean> Those of them that the edit brings in.
---@field donors table<function, function>
---@field old_names table<string, string> Of renamed variables.
---@field is_of_scene fun(closure: function): boolean Whether the present scene's builder has made it.
---@field left_behind table<function, string> With the variable that their new code needs.
---@field hoisted table<function, function> A new top-level local's cell, and that of the builder's that it was.
---@field threads? thread[] Those that are in a call.
---@field private shadowed table<function, table<integer, function>> By model.
---@field private top_levels table<any, table<string, integer>> By scope.
---@field private steps { partners: table<function, function>, successors: table<function, function> }[]
local Upgrade = {}
Upgrade.__index = Upgrade

---@param old_names table<string, string>
---@param is_of_scene fun(closure: function): boolean
---@return Upgrade
function Upgrade.new(old_names, is_of_scene)
  return setmetatable({
    versions = union(code.running), old_names = old_names, is_of_scene = is_of_scene, scopes = {}, new_variables = {},
    donors = {}, left_behind = {}, hoisted = {}, shadowed = {}, top_levels = {}, steps = {},
  }, Upgrade)
end

---A file that has run twice has two sets of locals, and a closure's own cannot be told from its site.
---@param scopes function[]
function Upgrade:use_scopes(scopes)
  local seen = {}
  for _, scope in ipairs(scopes) do
    local site = functions.site(scope) --[[@as integer]]
    self.scopes[site], seen[site] = not seen[site] and scope or nil, true
  end
end

---Where an upvalue's variable is declared, if that is at the top of a file or of the builder.
---@private
---@param version Version
---@param site integer
---@param index integer
---@return function? cell
---@return boolean? is_top_level
function Upgrade:outer_variable(version, site, index)
  local models, definition = version:models_by_site(), assert(version:definition_of(site))
  local name, is_local = debug.getupvalue(models[site], index), false
  while definition.owner and not is_local do
    is_local, index = functions.capture_of(models[version:site_of(definition)], index)
    definition = definition.owner --[[@as Definition]]
  end
  if not is_local then
    local environment = version.environment
    return not version.has_many_environments and function() return environment end or nil, true
  end
  local site_of_owner = version:site_of(definition)
  local scope = self.scopes[site_of_owner]
  local held = scope and not code.calls[site_of_owner] and debug.getupvalue(scope, index)
  if held and held:match("^%S*") == name then return access.cell_at(scope, index), not definition.owner end
  return nil, not definition.owner
end

---The top-level locals that the edit brings in, among a function's upvalues. A closure may have had another variable
---of the same name, from a function around it.
---@private
---@param version Version
---@param site integer
---@return table<integer, function> cells
function Upgrade:new_top_level_variables(version, site)
  local cells = {}
  for _, index in next, next(self.new_variables) and access.upvalues_of(version:models_by_site()[site]) or {} do
    local cell, is_top_level = self:outer_variable(version, site, index)
    if cell and is_top_level and self.new_variables[debug.upvalueid(cell, 1)] then cells[index] = cell end
  end
  return cells
end

---The other way round: those of a function's upvalues that are not top-level locals, though they have the name of one.
---@private
---@param version Version
---@param site integer
---@return table<integer, function> cells The top-level ones.
function Upgrade:shadowing_variables(version, site)
  local cells, scope = {}, self.scopes[version:site_of(version:outline().main)]
  self.top_levels[scope or self] = self.top_levels[scope or self] or scope and access.upvalues_of(scope) or {}
  for name, index in next, access.upvalues_of(version:models_by_site()[site]) do
    local place = self.top_levels[scope or self][name]
    if place and not select(2, self:outer_variable(version, site, index)) then
      cells[index] = access.cell_at(scope, place)
    end
  end
  return cells
end

---@private
---@param old function
---@param version Version
---@param new function
---@param missing integer[] The upvalues of the new closure that the old one lacks.
---@return function? new Unless one of those cannot be found.
function Upgrade:complete(old, version, new, missing)
  for _, index in ipairs(missing) do
    local name, donor = debug.getupvalue(new, index), self.donors[old]
    local renamed = access.upvalues_of(old)[self.old_names[name] or false]
    local given = donor and access.upvalues_of(donor)[name]
    local cell, is_top_level = self:outer_variable(version, functions.site(old) --[[@as integer]], index)
    if renamed then
      debug.upvaluejoin(new, index, old, renamed)
    elseif cell and (is_top_level or self.is_of_scene(old)) then
      debug.upvaluejoin(new, index, cell, 1)
    elseif given then
      debug.upvaluejoin(new, index, donor, given)
    else
      self.left_behind[old] = name
      return nil
    end
  end
  return new
end

---@param old function
---@param version Version
---@return function? new Nil if the function is gone, or needs a variable that this closure never had.
function Upgrade:rebuild(old, version)
  local site = functions.site(old)
  local model = site and version:models_by_site()[site]
  if not (site and model) then return nil end
  ---@type any[]
  local missing = { functions.rebind(old, model) }
  local new = table.remove(missing, 1)
  self.shadowed[model] = self.shadowed[model] or self:shadowing_variables(version, site)
  for index, cell in next, self.shadowed[model] do
    if debug.upvalueid(new, index) == debug.upvalueid(cell, 1) then missing[#missing + 1] = index end
  end
  if missing[1] then return self:complete(old, version, new, missing) end
  return new
end

---@private
---@param old function
---@param new function
---@param cells table<integer, function>
function Upgrade:hoist(old, new, cells)
  for index, cell in next, cells do
    if debug.upvalueid(new, index) ~= debug.upvalueid(cell, 1) then
      if self.is_of_scene(old) then self.hoisted[cell] = access.cell_at(new, index) end
      debug.upvaluejoin(new, index, cell, 1)
    end
  end
end

---@param successors table<function, function>
local function replace(successors)
  for _, new in next, successors do code.inert[new] = nil end
  if next(successors) then census.replace(successors) end
  for old in next, successors do code.inert[old] = true end
end

---@param versions table<string, Version>
function Upgrade:go_to(versions)
  local stale, version_of, partners, successors, hoists = {}, {}, {}, {}, {}
  for path, version in next, versions do
    if self.versions[path] ~= version or next(self.left_behind) then -- A later unit may have brought what they need.
      for id in next, version.ids do stale[id] = id ~= version.id or nil end
      for site in next, version:models_by_site() do version_of[site] = version end
      self.versions[path] = version
    end
  end
  if not next(stale) then return end
  local closures
  closures, self.threads = census.closures(stale)
  for _, old in ipairs(closures) do
    local site = functions.site(old) --[[@as integer]]
    local new = not code.inert[old] and version_of[site] and self:rebuild(old, version_of[site])
    if new then
      hoists[site] = hoists[site] or self:new_top_level_variables(version_of[site], site)
      self:hoist(old, new, hoists[site])
      local fits = functions.count_upvalues(old) == functions.count_upvalues(new)
      self.left_behind[old], code.inert[new] = nil, true
      if fits then partners[old] = new else successors[old] = new end
    end
  end
  census.exchange(partners, self.threads)
  replace(successors)
  table.insert(self.steps, { partners = partners, successors = successors })
end

---@param map table<function, function>
---@return table<function, function>
local function inverse(map)
  local inverted = {}
  for key, value in next, map do inverted[value] = key end
  return inverted
end

function Upgrade:undo()
  self.versions, self.left_behind, self.hoisted = union(code.running), {}, {}
  while self.steps[1] do
    local step = table.remove(self.steps)
    replace(inverse(step.successors))
    census.exchange(inverse(step.partners), select(2, census.closures({})))
  end
end

return Upgrade
