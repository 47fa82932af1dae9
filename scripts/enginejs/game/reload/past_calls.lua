-- New code serves a function's next call. This names what its earlier calls have left in the game: figures and tables,
-- closures that cannot take the new code, and the effects of a function that may never run again.
local Dataflow = require "enginejs.game.reload.dataflow"
local Save = require "enginejs.game.reload.save"
local census = require "enginejs.game.native.census"
local changes = require "enginejs.game.reload.changes"
local code = require "enginejs.game.reload.code"
local coroutines = require "enginejs.game.reload.coroutines"
local decisions = require "enginejs.game.reload.decisions"
local declarations = require "enginejs.game.reload.declarations"
local edits = require "enginejs.game.reload.edits"
local functions = require "enginejs.game.native.functions"
local kept = require "enginejs.game.reload.kept"
local products = require "enginejs.game.reload.products"
local syntax = require "enginejs.game.reload.syntax"
local units = require "enginejs.game.reload.units"
local usage = require "enginejs.game.reload.usage"
local writes = require "enginejs.game.reload.writes"

---@class Survey
---@field upgrade Upgrade
---@field versions table<string, Version> Those from before the edit.
---@field parts table<integer, Part[]> By the site of the function that they are in.
---@field version_of table<integer, Version> The new one, by site.
---@field old_strings table<string, Edit> Text that the edits have replaced.
---@field has_constants boolean Whether a `<const>` has changed, which is part of the code that uses it.
---@field suspended table<integer, boolean> The sites that coroutines are in.

---The constructors that a statement runs: its own, and those of the functions that it names.
---@param version Version
---@param first integer
---@param last integer
---@param sites table<integer, boolean> Receives them, as `products.of` takes them.
---@param depth integer
local function add_makers(version, first, last, sites, depth)
  local outline, at = version:outline(), first
  local named = syntax.functions_by_name(outline)
  while at <= last do
    local definition, callee = outline.definition_at[at], named[outline.tokens[at]]
    if definition and not definition.is_function then sites[version:site_of(definition)] = false end
    if callee and depth > 0 and outline.tokens[at + 1] ~= "=" then
      add_makers(version, callee.first + 1, callee.last, sites, depth - 1)
    end
    at = definition and definition.is_function and definition.last + 1 or at + 1
  end
end

---@param outline Outline
---@param item Item
---@param names string[]?
---@return boolean
local function mentions(outline, item, names)
  for _, name in ipairs(names or {}) do
    for at = item.first, item.last do
      if outline.tokens[at] == name and outline.tokens[at - 1] ~= "." then return true end
    end
  end
  return false
end

---The constructors whose products would have come out otherwise: those of the hunk's statement, and of the statements
---beside it that share a local with it, or of an outer one whose table it fills. A new statement that makes something
---belongs with all beside it.
---@param version Version The old one.
---@param block Sequence
---@param item Item
---@param holder Version That has the item: the new one, if it is new.
---@param sites table<integer, boolean> Receives them.
local function add_affected(version, block, item, holder, sites)
  if item.kind == "field" or item.kind == "if" or item.kind == "while" then return end
  local own = {}
  add_makers(holder, item.first, item.last, own, 2)
  local joins_all = holder ~= version and next(own)
  for _, other in ipairs(block) do
    local is_related = mentions(holder:outline(), item, other.names)
      or other.kind ~= "if" and mentions(version:outline(), other, item.names)
    if joins_all or is_related then add_makers(version, other.first, other.last, own, 2) end
  end
  for _, target in ipairs(item.kind == "simple" and usage.targets_of(holder:outline(), item) or {}) do
    local found = target.root ~= target.name and declarations.find(holder:outline(), item, target.root)
    local maker = found and found.owner == item.sequence.owner and found.block ~= item.sequence and found.item
    if maker and holder:outline().tokens[maker.last] == "}" then add_makers(holder, maker.first, maker.last, own, 0) end
  end
  for site in next, own do sites[site] = false end
end

---@param site integer A function's.
---@param sites table<integer, boolean> The constructors that it runs, and that an edit bears on.
---@param notice Kept
---@param skips_traced? boolean
---@return boolean any Whether any of their products is left.
local function note_products(site, sites, notice, skips_traced)
  local things, calls = {}, code.calls[site] or 0
  for _, found in next, products.of(sites) do
    for product, owner in next, found do
      things[owner] = not (skips_traced and writes.constructor_of(product)) or things[owner]
    end
  end
  if not next(things) then return false end
  notice.things = things
  -- It is over if the function runs all the time.
  notice.is_over = function() return notice.is_tentative and (code.calls[site] or 0) > calls + 1 end
  kept.add(site, notice)
  return true
end

---@param survey Survey
---@param version Version
---@param item Item
---@return boolean # Whether all that it does is give a result, which the audit follows.
local function only_returns(survey, version, item)
  if item.kind ~= "return" then return false end
  local effects = Dataflow.effects_of(survey.versions, version, item)
  return not (effects.makes or effects.lasts or effects.steps or next(effects.sets))
end

---@param survey Survey
---@param site integer
---@param parts Part[]
---@param is_followed table<any, boolean>
local function note_past_calls(survey, site, parts, is_followed)
  local old, new, diff = parts[1].version, survey.version_of[site], parts[1].diff
  local definition = parts[1].hunk.sequence.owner
  local successor = diff.successors[definition]
  if not (successor and products.has_run(old, definition)) or Save.is_unchanged(diff, definition) then return end
  local sites, calls, has_effect = {}, code.calls[site], false
  for _, part in ipairs(parts) do
    local hunk = part.hunk
    if not (is_followed[hunk] or is_followed[hunk.sequence] or is_followed[hunk.new_item or false]) then
      add_affected(old, hunk.sequence, changes.item_of(hunk), hunk.old_item and old or new, sites)
      has_effect = has_effect or not only_returns(survey, hunk.old_item and old or new, changes.item_of(hunk))
    end
  end
  local notice = {
    name = new:describe(successor), position = ("%s:%d"):format(new.path, changes.line_of(parts[1])),
    why = "what it made before the edit stays as it is", key = "F10", is_tentative = true,
    was = syntax.own_text(diff.old, definition), now = syntax.own_text(diff.new, successor),
  }
  local has_run_once = calls == 1 and not decisions.is_listener(diff.old, definition) or calls and not definition.owner
  local has_products = note_products(site, sites, notice, not calls)
  if not has_products and has_effect and has_run_once and not survey.suspended[site] then
    notice.why = "it ran before the edit, and has not run since"
    local scene = units.named("scene")
    local its_scene = scene and definition.owner and scene.ran[old:site_of(definition.owner)] and scene
    notice.is_over = function() return code.calls[site] ~= calls or its_scene and its_scene.is_over end
    kept.add(site, notice)
  end
end

---An earlier scene's builder may have made things from a variable that has now changed. The trace does not have those.
---@param variables table<string, any>
local function note_past_uses(variables)
  for _, version in next, code.running do
    for _, item in ipairs(version:mentions_any(variables) and usage.items_using(version:outline(), variables) or {}) do
      local owner, sites = item.sequence.owner, {}
      if code.past_calls[version:site_of(owner)] then add_affected(version, item.sequence, item, version, sites) end
      note_products(version:site_of(owner), sites, {
        name = version:describe(owner), key = "F10", is_tentative = true,
        position = version:position_of(item),
        why = "what it made before the edit stays as it is, though a variable that it uses has changed",
      }, true)
    end
  end
end

---@param survey Survey
local function note_stranded_closures(survey)
  local stranded = {}
  kept.remove(function(_, notice) return survey.version_of[notice.stranded_site or false] end)
  for closure, variable in next, survey.upgrade.left_behind do
    local site = functions.site(closure) --[[@as integer]]
    local version = survey.version_of[site]
    if version and not stranded[site] then
      local name, position = version:describe(assert(version:definition_of(site)))
      stranded[site] = {
        name = name, position = position, key = "F10", is_tentative = true, things = {}, stranded_site = site,
        why = ("closures made in play keep their old code, since it now needs '%s'"):format(variable),
      }
    end
    if version then stranded[site].things[closure] = true end
  end
  for site, notice in next, stranded do kept.add("closures " .. site, notice) end
end

---@param survey Survey
---@param old Version
---@param new Version
local function add_file(survey, old, new)
  local diff = new:diff_from(old)
  for site in next, new:models_by_site() do survey.version_of[site] = new end
  for _, hunk in ipairs(diff.hunks) do
    local site, part = old:site_of(hunk.sequence.owner), { path = new.path, version = old, diff = diff, hunk = hunk }
    if not (changes.is_renaming(diff, hunk) or changes.item_of(hunk).kind == ";") then
      survey.parts[site] = survey.parts[site] or {}
      table.insert(survey.parts[site], part)
    end
  end
end

---Call it once the attempt's edits have been made.
---@param attempt Attempt
---@param old_versions table<string, Version>
---@param is_followed table<any, boolean> The hunks, statements, and constructors that have been seen to.
return function(attempt, old_versions, is_followed)
  local survey = {
    upgrade = attempt.upgrade, has_constants = next(attempt.summary.constants) ~= nil,
    versions = old_versions, parts = {}, version_of = {}, old_strings = {}, suspended = {},
  }
  for path, new in next, code.running do
    local old = old_versions[path]
    if old and old ~= new and old.ids == new.ids then add_file(survey, old, new) end
  end
  for _, run in ipairs(attempt.reruns) do
    for _, edit in ipairs(run.differ.edits) do
      if edits.is_field(edit) and type(edit.old) == "string" then survey.old_strings[edit.old] = edit end
    end
  end
  local threads = attempt.upgrade.threads or next(survey.old_strings) and select(2, census.closures({}))
  for _, thread in ipairs(threads or {}) do
    if coroutine.status(thread) == "suspended" then coroutines.move(survey, thread) end
  end
  note_past_uses(attempt.variables)
  for site, parts in next, survey.parts do note_past_calls(survey, site, parts, is_followed) end
  note_stranded_closures(survey)
end
