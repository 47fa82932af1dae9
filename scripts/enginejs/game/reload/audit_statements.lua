-- The part of enginejs.game.reload.audit for whole statements that an edit adds, changes or deletes.
local Dataflow = require "enginejs.game.reload.dataflow"
local Remains = require "enginejs.game.reload.remains"
local access = require "enginejs.game.reload.access"
local code = require "enginejs.game.reload.code"
local decisions = require "enginejs.game.reload.decisions"
local declarations = require "enginejs.game.reload.declarations"
local properties = require "enginejs.game.reload.properties"
local syntax = require "enginejs.game.reload.syntax"
local units = require "enginejs.game.reload.units"
local usage = require "enginejs.game.reload.usage"

local statements = {}

local NONE = {}

---@param outline Outline
---@param item Item That sets a figure which an outer variable leads to.
---@return boolean # Whether that is always the same: no index picks it, and no function assigns the variable.
local function is_of_one_figure(outline, item)
  local path = syntax.text(outline, item.first, item.last):match("^([%w_ .]-) %. transform ")
  for _, other in ipairs(path and usage.items_of(outline) or NONE) do
    local may_move = other.kind == "simple" and other.sequence.owner.owner
    for _, target in ipairs(may_move and declarations.sides_of(outline, other) or NONE) do
      local text = syntax.text(outline, target[1], target[2]) .. " "
      if (path .. " "):sub(1, #text) == text then return false end
    end
  end
  return path ~= nil
end

---@param outline Outline
---@param item Item That sets one of several figures which an outer variable leads to.
---@return boolean # Whether its function has no other use of that variable, and no loop around it. Then a run for the
---things that the function has worked on says nothing of those figures.
local function is_of_other_figures(outline, item)
  local owner, outer = item.sequence.owner, item.sequence.item
  while outer and outer.sequence.owner == owner do
    if outer.kind ~= "if" then return false end
    outer = outer.sequence.item
  end
  for _, at in ipairs(usage.places_of(outline, outline.tokens[item.first])) do
    if at >= owner.first and at <= owner.last and (at < item.first or at > item.last) then return false end
  end
  return outline.tokens[item.first + 1] == "["
end

---@param site integer
---@return fun(): boolean? is_over Whether the present scene is, or that function runs in every step.
local function watch_scene(site)
  local scene, is_stepping = units.named("scene"), Remains.watch_steps(site)
  return function() return is_stepping() or scene and scene.is_over end
end

---A statement that play has gone past, in a block whose work is still there.
---@param audit Audit
---@param seed Seed
---@param version Version
---@param item Item
function statements.check_passed(audit, seed, version, item)
  local outline, block = version:outline(), item.sequence
  while not (block.definition or block.item.kind == "if" or audit.remains:origins_in(block)[1]) do
    block = block.item.sequence -- A loop that has left nothing has run if what is around it has.
  end
  local built, shown = audit.remains:built_in(block), audit.remains:shown_in(block)
  local is_listener = decisions.is_listener(outline, block.owner)
  local root = item.kind == "simple" and declarations.find(outline, item, outline.tokens[item.first])
  local is_own = root and root.owner == block.owner
  local has_run = block == block.owner.body or audit.remains:origins_in(block)[1]
  local sets_outer = item.kind == "simple" and has_run and not is_listener and not (is_own and root and root.item)
    and syntax.text(outline, item.first, item.last):find("^[^(]*transform")
  local is_for_one = sets_outer and not is_own and is_of_one_figure(outline, item)
  ---@type table?, function?
  local things, is_over = audit.remains:subjects_of(version, block, is_for_one and NONE or nil)
  if not (built.writes[1] or things or sets_outer) then return end
  if item.kind == "if" and is_listener and block == block.owner.body then return end -- It waits for its input.
  local effects, is_event = Dataflow.effects_of(audit.versions, version, item), is_listener
  local sets_look = properties.any_look(effects.sets) and not effects.makes
  for _, other in ipairs(block) do
    is_event = is_event or other.kind == "simple" and Dataflow.effects_of({}, version, other).steps == true
  end
  local is_lasting = effects.makes or effects.lasts or next(effects.sets)
  local shows = shown[1] or sets_outer
  local is_due = not is_event or effects.makes and not is_listener and block ~= item.sequence
  if not (sets_look or is_lasting and (built.writes[1] or shows and is_due)) then return end
  if built.writes[1] and (effects.makes or not (things or is_for_one)) then things, is_over = built.things, nil end
  if sets_outer and not (is_for_one or built.writes[1]) and is_of_other_figures(outline, item) then
    things, is_over = nil, watch_scene(version:site_of(block.owner))
  end
  audit:add(seed, { kind = "call", version = version, item = item, taint = {} }, {
    why = is_over and "it ran before the edit, and this line has not run since"
      or "what it made before the edit has not been through this line",
    things = things, statement = item, is_over = is_over,
  })
end

---A whole statement that comes or goes in a function which play has run. That is history if the function moves the
---game on; but not if it generates a table, if a new call would bring values up to date, or if a deleted one has
---removed figures.
---@param audit Audit
---@param seed Seed
---@param step Step
function statements.check_step(audit, seed, step)
  local sink = { kind = "call", version = step.version, item = step.owner.body[1] or step.owner.item, taint = {} }
  local outline = step.source:outline()
  if step.item.kind == "local" then return end
  audit:check_generated(seed, sink)
  local is_call = step.item.kind == "simple" and not declarations.sides_of(outline, step.item)[1]
  local effects = is_call and Dataflow.effects_of(audit.versions, step.source, step.item) or NONE
  local refreshes = is_call and next(effects.sets) and not (effects.steps or effects.makes or effects.lasts)
  local site = step.version:site_of(step.owner)
  local calls = code.calls[site]
  local why = step.is_new and refreshes and "it ran before the edit, and this line has not run since"
    or not step.is_new and effects.removes and "a line that the edit takes out of %s may have removed figures"
  if why then audit:add(seed, sink, { why = why, is_over = function() return code.calls[site] ~= calls end }) end
end

---A new field among the goals of a tween has not reached the figures that the others have.
---@param audit Audit
---@param seed Seed
---@param field Item
function statements.check_new_goal(audit, seed, field)
  local sink, things = { kind = "field", item = field, taint = {} }, {}
  for _, origin in ipairs(audit.remains:origins_at(sink)) do
    for _, write in ipairs(origin.writes) do
      local remain = write.key ~= nil and audit.remains:value_of(write)
      if remain and remain.owner then things[remain.owner] = true end
    end
    sink.version = audit.remains.calls[origin][1].version
  end
  if not next(things) then return end
  audit:add(seed, sink, { why = "a tween that %s ran before the edit lacked it", name = field.key, things = things })
end

---What a line that the edit deletes has set stays set.
---@param audit Audit
function statements.check_deletions(audit)
  for origin, call in next, audit.remains.deleted do
    local shown = {}
    for _, write in ipairs(origin.writes) do
      local lasts = properties.LOOKS[write.key or false] or write.key and not properties.MOTION[write.key]
        and access.is_object(write.target) and access.is_property(write.target, write.key)
      shown[#shown + 1] = lasts and audit.remains:value_of(write, nil, origin.is_busy) or nil
    end
    for _, clause in next, shown[1] and audit.attempt.save.formulas:clauses_at(origin) or {} do
      if clause.is_step and not clause.is_total then shown = {} end
    end
    local sink = { kind = "store", version = call.version, item = call.item, taint = {} }
    local edited = audit.versions[call.version.path]
    local stays = edited and edited:definition_of(call.version:site_of(call.item.sequence.owner))
    local made = {}
    for _, write in ipairs(call.constructor and not stays and origin.writes or NONE) do
      local thing = write.key == nil and (audit.remains:figure_of(write.target) or write.target)
      if type(thing) == "table" or access.is_in_scene(thing) then made[thing] = true end
    end
    if next(made) then
      audit:add({ kind = "code", word = "" }, sink, {
        why = "the edit moves or deletes it, and later edits will not reach what it has made in play", things = made,
      })
    elseif shown[1] then
      local things, is_over = Remains.watch(shown)
      audit:add({ kind = "code", word = "" }, sink, {
        why = stays and "a line that the edit takes out of %s has set it"
          or "the edit moves or deletes it, so what it has set in play stays, and later edits will not reach that",
        things = things, is_over = is_over, name = stays and Remains.name_of(shown[1].key, things), key = shown[1].key,
      })
    end
  end
end

return statements
