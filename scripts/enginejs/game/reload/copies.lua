-- Follows an edited string from a variable or a table of definitions to the copies that play has made of it, by
-- whatever way they went. One that stands just once in the game's source can have come from nowhere else: figures take
-- the new one, and plain tables are named. Any other value may have come from elsewhere, so its figures are only named.
local access = require "enginejs.game.reload.access"
local census = require "enginejs.game.native.census"
local kept = require "enginejs.game.reload.kept"
local products = require "enginejs.game.reload.products"
local reflect = require "enginejs.shared.native.reflect"
local scalar = require("enginejs.game.reload.snapshot").scalar
local syntax = require "enginejs.game.reload.syntax"
local units = require "enginejs.game.reload.units"
local usage = require "enginejs.game.reload.usage"

local copies = {}

local TEXT_PROPERTIES = { "relleno", "borde", "tinte", "texto" }

---How many old values of one name are looked for. Each costs a pass over the scene.
local VALUE_LIMIT = 16

---@alias Replacement { new: string, name: string, position: string }

---@param versions table<string, Version>
---@param token string
---@param own Version That has it.
---@return boolean
local function is_unique(versions, token, own)
  local text = syntax.value_of(token)
  for _, version in next, versions do
    local may_have = version.path ~= own.path and version.source:find(text, 1, true)
    if may_have and syntax.words(version:outline())[token] then return false end
  end
  return syntax.words(own:outline())[token] == 1
end

---Call it before the edits are made.
---@param attempt Attempt
---@param running table<string, Version>
---@return table<string, Replacement> replacements By old string.
function copies.plan(attempt, running)
  local replacements = {}
  for _, run in ipairs(attempt.reruns) do
    local written = {}
    for _, change in ipairs(run.included) do
      for _, part in ipairs(change.parts) do
        local token = not (part.hunk.is_whole or part.hunk.tie) and part.diff.old.tokens[part.hunk.old_first]
        if token and token:byte() == 34 and is_unique(running, token, part.version) then
          written[syntax.value_of(token)] = ("%s:%d"):format(part.path, part.diff.new.lines[part.hunk.new_first])
        end
      end
    end
    for _, edit in ipairs(next(written) and run.differ.edits or {}) do
      local is_new = type(edit.old) == "string" and written[edit.old] and not replacements[edit.old]
      if is_new and type(edit.new) == "string" and not access.is_property(edit.thing, edit.key) then
        local name = run.differ.places:name_of(edit.thing, edit.key)
        replacements[edit.old] = { new = edit.new, name = name, position = written[edit.old] }
      end
    end
  end
  return replacements
end

---Call it once they have been.
---@param replacements table<string, Replacement>
---@return Edit[] patches To be made.
function copies.follow(replacements)
  local patches, holders = {}, {}
  if not next(replacements) then return patches end
  local function follow(figure, target, key, value)
    if replacements[value] then
      patches[#patches + 1] = { thing = figure, target = target, key = key, old = value, new = replacements[value].new }
    end
  end
  for _, figure in ipairs(reflect.scene_figures()) do
    local transform = figure.transform
    for _, key in ipairs(TEXT_PROPERTIES) do follow(figure, transform, key, transform[key]) end
    for key, value in next, reflect.fields_of(figure) or {} do follow(figure, figure, key, value) end
  end
  for holder, text in next, census.holders(replacements) do
    holders[text] = holders[text] or {}
    holders[text][holder] = not products.is_of_a_unit(holder) or nil
  end
  for text, things in next, holders do
    kept.add("copies " .. text, {
      name = replacements[text].name, position = replacements[text].position, key = "F10",
      why = "tables that play has made hold copies of its old text", things = things, is_tentative = true,
    })
  end
  return patches
end

---@param transform Transform
---@param field string
---@return boolean
local function is_as_a_unit_left_it(transform, field)
  for _, unit in ipairs(units.list) do
    local content = unit.after.heap:content(transform)
    if content and content[field] == transform[field] then return true end
  end
  return false
end

---@param field string
---@param value any
---@return table<Figura, Transform> # The figures in which play has given the field that value. It keeps none alive.
local function find_assigned(field, value)
  local transforms = setmetatable({}, { __mode = "k" })
  for _, figure in ipairs(reflect.scene_figures()) do
    local transform = figure.transform
    if not access.is_property(transform, field) then break end
    if transform[field] == value and not is_as_a_unit_left_it(transform, field) then transforms[figure] = transform end
  end
  return transforms
end

---@param field string
---@param old any
---@param notice Kept
local function name_assigned(field, old, notice)
  local transforms = find_assigned(field, old)
  function notice.is_over()
    for figure, transform in next, transforms do
      if figure.enEscena and transform[field] == old then return false end
    end
    return true
  end
  if not notice.is_over() then kept.add(notice.name .. " " .. field, notice) end
end

---Names the figures that still have an old value which a statement may have assigned to them in play.
---@param attempt Attempt
---@param running table<string, Version>
function copies.name_assigned(attempt, running)
  local by_key = {}
  for _, run in ipairs(attempt.reruns) do
    for _, edit in ipairs(run.differ.edits) do
      if attempt.names[edit.key] and edit.old and scalar[type(edit.old)] and type(edit.thing) ~= "userdata" then
        by_key[edit.key] = by_key[edit.key] or {}
        by_key[edit.key][edit.old == edit.old and edit.old] = { edit = edit, places = run.differ.places }
      end
    end
  end
  for _, version in next, running do
    for _, copy in ipairs(version:mentions_any(by_key) and usage.copies_of(version:outline(), by_key) or {}) do
      local count = 0
      for _, source in next, products.has_run(version, copy.item.sequence.owner) and by_key[copy.name] or {} do
        count = count + 1
        if count > VALUE_LIMIT then break end
        name_assigned(copy.field, source.edit.old, {
          name = source.places:name_of(source.edit.thing, copy.name), key = "F10", is_tentative = true,
          position = version:position_of(copy.item),
          why = ("figures whose %s play has set from it have the old value"):format(copy.field),
        })
      end
    end
  end
end

---Follows the edited string of a statement such as `look.relleno = "red"` to the figures that it has set in play.
---@param included Change[]
---@param running table<string, Version> The old ones.
---@return Edit[] patches To be made.
function copies.follow_assignments(included, running)
  local patches = {}
  for _, change in ipairs(included) do
    for _, part in ipairs(change.parts) do
      local hunk, tokens = part.hunk, part.diff.old.tokens
      local at, replacement = hunk.old_first, part.diff.new.tokens[hunk.new_first]
      local is_assigned = not (hunk.is_whole or hunk.tie) and tokens[at - 1] == "=" and tokens[at - 3] == "."
        and tokens[at]:byte() == 34 and replacement:byte() == 34 and products.has_run(part.version, hunk.sequence.owner)
      local field, old = tokens[at - 2], is_assigned and syntax.value_of(tokens[at])
      if old and is_unique(running, tokens[at], part.version) then
        for figure, transform in next, find_assigned(field, old) do
          table.insert(patches,
            { thing = figure, target = transform, key = field, old = old, new = syntax.value_of(replacement) })
        end
      elseif old then
        name_assigned(field, old, {
          name = field, key = "F10", is_tentative = true, why = "figures in which play has set it have the old value",
          position = ("%s:%d"):format(part.path, part.diff.new.lines[hunk.new_first]),
        })
      end
    end
  end
  return patches
end

return copies
