-- New code serves a function's next call. This names what its earlier calls have left in the game: figures and tables,
-- closures that cannot take the new code, and the effects of a function that may never run again.
local Save = require "enginejs.game.reload.save"
local census = require "enginejs.game.native.census"
local changes = require "enginejs.game.reload.changes"
local code = require "enginejs.game.reload.code"
local coroutines = require "enginejs.game.reload.coroutines"
local edits = require "enginejs.game.reload.edits"
local functions = require "enginejs.game.native.functions"
local kept = require "enginejs.game.reload.kept"
local products = require "enginejs.game.reload.products"
local syntax = require "enginejs.game.reload.syntax"

---@class Survey
---@field upgrade Upgrade
---@field parts table<integer, Part[]> By the site of the function that they are in.
---@field version_of table<integer, Version> The new one, by site.
---@field old_strings table<string, Edit> Text that the edits have replaced.
---@field suspended table<integer, boolean> The sites that coroutines are in.

---The constructors that a statement runs: its own, and those of the functions that it names.
---@param version Version
---@param first integer
---@param last integer
---@param sites table<integer, boolean>
---@param depth integer
local function add_makers(version, first, last, sites, depth)
  local outline, at = version:outline(), first
  local named = syntax.functions_by_name(outline)
  while at <= last do
    local definition, callee = outline.definition_at[at], named[outline.tokens[at]]
    if definition and not definition.is_function then sites[version:site_of(definition)] = true end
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
---beside it that share a local with it. A new statement that makes something belongs with all beside it.
---@param part Part
---@param new Version
---@return table<integer, boolean> sites
local function makers_affected_by(part, new)
  local hunk, old, sites = part.hunk, part.version, {}
  local item, outline = hunk.old_item or hunk.new_item, hunk.old_item and part.diff.old or part.diff.new
  if item.kind == "field" or item.kind == "if" or item.kind == "while" then return sites end
  add_makers(hunk.old_item and old or new, item.first, item.last, sites, 2)
  local joins_all = not hunk.old_item and next(sites)
  for _, other in ipairs(hunk.sequence) do
    local is_related = mentions(outline, item, other.names)
      or other.kind ~= "if" and mentions(part.diff.old, other, item.names)
    if joins_all or is_related then add_makers(old, other.first, other.last, sites, 2) end
  end
  return sites
end

---@param survey Survey
---@param site integer
---@param parts Part[]
---@param is_followed table<Hunk, boolean>
local function note_past_calls(survey, site, parts, is_followed)
  local old, new, diff, definition = parts[1].version, survey.version_of[site], parts[1].diff,
    parts[1].hunk.sequence.owner
  if not (new and diff.successors[definition] and products.has_run(old, definition))
    or Save.is_unchanged(diff, definition) then
    return
  end
  local sites, things, calls, has_effect = {}, {}, code.calls[site], false
  for _, part in ipairs(parts) do
    for maker in next, not is_followed[part.hunk] and makers_affected_by(part, new) or {} do sites[maker] = true end
    has_effect = has_effect or not (is_followed[part.hunk] or is_followed[part.hunk.sequence])
  end
  for _, found in next, products.of(sites) do
    for _, owner in next, found do things[owner] = true end
  end
  local notice = { name = new:describe(diff.successors[definition]), key = "F10", is_tentative = true,
    position = ("%s:%d"):format(new.path, changes.line_of(parts[1])),
    was = syntax.own_text(diff.old, definition), now = syntax.own_text(diff.new, diff.successors[definition]) }
  local function has_run_since() return code.calls[site] ~= calls end
  if next(things) then
    notice.things, notice.why = things, "what it made before the edit stays as it is"
    notice.is_over = function() return notice.is_tentative and (code.calls[site] or 0) > (calls or 0) + 1 end
  elseif has_effect and (calls == 1 or calls and not definition.owner) and not survey.suspended[site] then
    notice.why, notice.is_over = "it ran before the edit, and has not run since", has_run_since
  else
    return
  end
  kept.add(site, notice)
end

---@param survey Survey
local function note_stranded_closures(survey)
  local stranded = {}
  kept.remove(function(_, notice) return survey.version_of[notice.stranded_site or false] end)
  for closure, variable in next, survey.upgrade.left_behind do
    local site = functions.site(closure)
    local version = survey.version_of[site]
    if version and not stranded[site] then
      local name, position = version:describe(version:definition_of(site))
      stranded[site] = { name = name, position = position, key = "F10", is_tentative = true, things = {},
        stranded_site = site,
        why = ("closures made in play keep their old code, since it now needs '%s'"):format(variable) }
    end
    if version then stranded[site].things[closure] = true end
  end
  for site, notice in next, stranded do kept.add("closures " .. site, notice) end
end

---@param upgrade Upgrade
---@param old_versions table<string, Version>
---@param versions table<string, Version>
---@param reruns Rerun[]
---@param is_followed table<any, boolean> The hunks, and the constructors' bodies, whose products have been seen to.
return function(upgrade, old_versions, versions, reruns, is_followed)
  local survey = { upgrade = upgrade, parts = {}, version_of = {}, old_strings = {}, suspended = {} }
  for path, new in next, versions do
    local old = old_versions[path]
    if old and old ~= new and old.ids == new.ids then
      for site in next, new:models_by_site() do survey.version_of[site] = new end
      local diff = new:diff_from(old)
      for _, hunk in ipairs(diff.hunks) do
        local site = old:site_of(hunk.sequence.owner)
        survey.parts[site] = survey.parts[site] or {}
        table.insert(survey.parts[site], { path = path, version = old, diff = diff, hunk = hunk })
      end
    end
  end
  for _, run in ipairs(reruns) do
    for _, edit in ipairs(run.differ.edits) do
      local is_field = edits.is_field(edit) and type(edit.old) == "string"
      if is_field then survey.old_strings[edit.old] = edit end
    end
  end
  local threads = upgrade.threads or next(survey.old_strings) and select(2, census.closures({})) or {}
  for _, thread in ipairs(threads) do
    if coroutine.status(thread) == "suspended" then coroutines.move(survey, thread) end
  end
  for site, parts in next, survey.parts do note_past_calls(survey, site, parts, is_followed) end
  note_stranded_closures(survey)
end
