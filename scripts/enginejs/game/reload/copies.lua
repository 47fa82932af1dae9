-- Follows an edit to copies of which the trace knows nothing. A string that stands just once in the game's source can
-- have come from nowhere else, by whatever way it went: figures take the new one, and plain tables are named. And what
-- `g.Copy` has made of a unit's figure goes with that figure.
local access = require "enginejs.game.reload.access"
local census = require "enginejs.game.native.census"
local code = require "enginejs.game.reload.code"
local functions = require "enginejs.game.native.functions"
local kept = require "enginejs.game.reload.kept"
local products = require "enginejs.game.reload.products"
local reflect = require "enginejs.shared.native.reflect"
local scalar = require("enginejs.game.reload.snapshot").scalar
local syntax = require "enginejs.game.reload.syntax"
local unseen = require "enginejs.game.reload.unseen"

local copies = {}

local TEXT_PROPERTIES = { "relleno", "borde", "tinte", "texto" }

---How many old values are looked for among clones. Each costs a pass over those.
local VALUE_LIMIT = 32

---@class Replacement
---@field new string
---@field name string
---@field position string
---@field patches Edit[] For the figures that have the old string.

---@param versions table<string, Version>
---@param token string
---@param own Version That has it.
---@return boolean
local function is_unique(versions, token, own)
  local text = syntax.value_of(token)
  if tostring(tonumber(text)) == text then return false end -- Any number may have been shown as that.
  for _, version in next, versions do
    local may_have = version.path ~= own.path and version.source:find(text, 1, true)
    if may_have and syntax.words(version:outline())[token] then return false end
  end
  return syntax.words(own:outline())[token] == 1
end

---Call it before the edits are made: one of them may give a figure the very string that another replaces.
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
        replacements[edit.old] = { new = edit.new, name = name, position = written[edit.old], patches = {} }
      end
    end
  end
  local function note(figure, target, key, text)
    local replacement = replacements[text]
    if not replacement then return end
    table.insert(replacement.patches, { thing = figure, target = target, key = key, old = text, new = replacement.new })
  end
  for _, figure in ipairs(next(replacements) and reflect.scene_figures() or {}) do
    local transform = figure.transform
    for _, key in ipairs(TEXT_PROPERTIES) do note(figure, transform, key, transform[key]) end
    for key, value in next, reflect.fields_of(figure) or {} do note(figure, figure, key, value) end
  end
  return replacements
end

---Call it once they have been. Figures stay as they are if play's tables have the old text, which they may be showing.
---@param attempt Attempt
---@param replacements table<string, Replacement>
---@return Edit[] patches To be made.
function copies.follow(attempt, replacements)
  local patches, holders = {}, {}
  if not next(replacements) then return patches end
  for text in next, replacements do holders[text] = {} end
  for holder, text in next, census.holders(replacements) do
    holders[text][holder] = not products.is_of_a_unit(holder) or nil
  end
  for text, things in next, holders do
    local replacement, is_state = replacements[text], nil
    for _, patch in ipairs(replacement.patches) do
      local is_left = access.read(patch.target, patch.key) == text
      for holder in next, is_left and is_state == nil and things or {} do
        is_state = is_state or attempt:is_live(holder)
      end
      patches[#patches + 1] = is_left and not is_state and patch or nil
    end
    kept.add("copies " .. replacement.name, {
      name = replacement.name, position = replacement.position, key = "F10", was = text, now = replacement.new,
      why = "tables that play has made hold copies of its old text", things = things, is_tentative = true,
    })
  end
  return patches
end

---@param attempt Attempt
---@param plan FieldChange[] Receives the changes.
function copies.add_clones(attempt, plan)
  local has_clones, seen, count = false, {}, 0
  for _, version in next, code.running do has_clones = has_clones or version:mentions("Copy") end
  for _, run in ipairs(has_clones and attempt.reruns or {}) do
    for _, edit in ipairs(run.differ.edits) do
      local site = type(edit.thing) == "userdata" and scalar[type(edit.new)] and functions.site(edit.thing)
      local id = site and type(edit.key) == "string" and scalar[type(edit.old)]
        and ("%d %s %s"):format(site, edit.key, edit.old)
      if site and id and not seen[id] and count < VALUE_LIMIT then
        seen[id], count = true, count + 1
        plan[#plan + 1] = {
          site = site, key = edit.key, old = { edit.old }, new = function() return edit.new end, followed = edit,
          is_selective = true, maker = "g.Copy", maker_site = 0, position = unseen.position_of(run.included, edit.new),
        }
      end
    end
  end
end

return copies
