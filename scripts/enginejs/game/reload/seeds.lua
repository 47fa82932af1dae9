-- Gathers what an edit changes that play may have read or run, and follows each forwards through the source.
-- enginejs.game.reload.audit checks the places that they reach.
local Dataflow = require "enginejs.game.reload.dataflow"
local access = require "enginejs.game.reload.access"
local changes = require "enginejs.game.reload.changes"
local code = require "enginejs.game.reload.code"
local declarations = require "enginejs.game.reload.declarations"
local expressions = require "enginejs.game.reload.expressions"
local functions = require "enginejs.game.native.functions"
local products = require "enginejs.game.reload.products"
local syntax = require "enginejs.game.reload.syntax"
local union = require("enginejs.shared.fields").union
local usage = require "enginejs.game.reload.usage"

---Something that an edit changes, and that play may have read or run.
---@class Seed
---@field word string The variable, field or list; or the function, for an edit of code.
---@field kind "variable"|"field"|"shape"|"items"|"record"|"code" A record may be read as `name[key]`.
---@field depth? integer For a list: how many levels below the name the list is.
---@field is_structural? boolean It is of which items or fields a table has, or of anything but a number in one.
---@field derived? table<any, true> The things in which it has also been worked out again.
---@field paths? table<string, true>|false Of the edited tables, if the source reaches them by no other way.
---@field count? integer Of the edited tables.
---@field tables? table<any, boolean> Those that are edited; and with false, those that hold them.
---@field base? HeapSnapshot That knows their holders.
---@field position? string Of an edit of code, with the next.
---@field item? Item
---@field version? Version That has it, if the whole statement is new or sets something else.
---@field total? Total That the statement starts or adds to, or did.
---@field is_new_field? boolean The item is.
---@field step? Step

---A statement that the edit adds or deletes.
---@class Step
---@field item Item
---@field source Version That has it.
---@field is_new boolean
---@field version Version The edited one, which has the next.
---@field owner Definition

---A field or an outer variable that a function starts afresh and then adds to.
---@class Total
---@field version Version
---@field owner Definition
---@field key string

---@alias SeedVisitor fun(seed: Seed, sinks: Sink[])

---How many edited tables of one name are told from their neighbours.
local TABLE_LIMIT = 64

local NONE = {}

---@param outline Outline
---@param definition Definition A constructor.
---@return string[]? path The variable that is given it, and then the fields of any constructors around it.
local function path_of(outline, definition)
  local item = assert(definition.item)
  if item.kind == "field" then
    local is_whole = item.key and item.value == definition.first and item.last == definition.last
    local path = is_whole and path_of(outline, assert(item.sequence.definition))
    return path and table.move({ item.key }, 1, 1, #path + 1, path) or nil
  end
  for place, value in ipairs(item.kind == "local" and select(2, declarations.sides_of(outline, item)) or NONE) do
    if value[1] == definition.first and value[2] == definition.last and item.names[place] then
      return { item.names[place] }
    end
  end
end

---@param outline Outline
---@param path string[]
---@param start integer The token after which to look.
---@return boolean # Whether the code does anything but index the tables on it.
local function is_handed_on(outline, path, start)
  local tokens = outline.tokens
  for _, first in ipairs(usage.places_of(outline, path[1])) do
    local at, depth = first, 1
    while tokens[at + 1] == "." and tokens[at + 2] == path[depth + 1] do at, depth = at + 2, depth + 1 end
    if first > start and tokens[first - 1] ~= "." and tokens[at + 1] ~= "." then return true end
  end
  return false
end

---@param versions table<string, Version>
---@param thing table
---@return string? path As "LOOK . hero", if it is made in a local's declaration and no code hands it on.
local function only_path_to(versions, thing)
  local site = functions.site(thing)
  for _, version in next, site and versions or NONE do
    local definition = version:definition_of(site --[[@as integer]])
    if definition then
      local path = path_of(version:outline(), definition)
      return path and not is_handed_on(version:outline(), path, definition.last) and table.concat(path, " . ") or nil
    end
  end
end

---@param seed Seed
---@param run Rerun
---@param thing table One that is edited.
---@param is_structural boolean
local function add_table(seed, run, thing, is_structural)
  local tables, count = assert(seed.tables), seed.count or 0
  seed.is_structural = seed.is_structural or is_structural
  if tables[thing] or count == TABLE_LIMIT then return end
  for _, link in ipairs(run.differ.places:chain(thing)) do tables[link] = tables[link] or rawequal(link, thing) end
  local path = seed.kind == "field" and seed.paths ~= false and only_path_to(run.versions, thing)
  seed.paths = path and union(seed.paths or NONE, { [path] = true }) or false
  seed.count, seed.base = count + 1, count + 1 < TABLE_LIMIT and run.unit.after.heap or nil
end

---@param attempt Attempt
---@param results table<Formula, any>
---@return table<string, Seed>
local function value_seeds(attempt, results)
  local seeds = {}
  local function add(word, kind, depth)
    local id = ("%s %s %s"):format(word, kind, depth)
    seeds[id] = seeds[id] or { word = word, kind = kind, depth = depth, tables = {}, count = 0 }
    return seeds[id]
  end
  for name in next, attempt.summary.constants do add(name, "variable") end
  for formula in next, results do
    if type(formula.key) == "string" and not formula.is_property then
      local is_variable = type(formula.target) == "function" or rawequal(formula.thing, _G)
      local seed = add(formula.key, is_variable and "variable" or "field")
      seed.derived, seed.paths = seed.derived or {}, false
      seed.derived[formula.thing] = true
    end
  end
  for _, run in ipairs(attempt.reruns) do
    local places, names = run.differ.places, {}
    for _, edit in ipairs(run.differ.edits) do
      local thing, key = edit.thing, edit.key
      local is_value = type(thing) ~= "userdata" and type(edit.new) ~= "function" and type(edit.old) ~= "function"
        and not edit.act
      if is_value and (functions.is_scope(thing) or rawequal(thing, _G)) then
        if type(key) == "string" and edit.old ~= nil then add(key, "variable") end
      elseif is_value and type(thing) == "table" and not access.is_object(thing)
        and not rawequal(edit.target, g.figuras) and not rawequal(thing, package.loaded) then
        if names[thing] == nil then names[thing] = not places:is_engine_state(thing) and places:words_for(thing) end
        local comes_or_goes = edit.old_items ~= nil or edit.old == nil or edit.new == nil
        local is_named = type(key) == "string"
        if is_named and names[thing] then
          add_table(add(key, "field"), run, thing, comes_or_goes or type(edit.new) == "boolean")
        end
        for word, depth in next, names[thing] or NONE do
          if comes_or_goes or not is_named then
            add_table(add(word, comes_or_goes and "shape" or "items", depth), run, thing, true)
          elseif depth == 0 and type(edit.new) ~= "table" then
            add(word, "record")
          end
        end
      end
    end
  end
  return seeds
end

---Whether a field is read from another table than those that are edited.
---@param attempt Attempt
---@param seed Seed
---@param version Version
---@param item Item
---@param at integer
---@return boolean
local function is_namesake(attempt, seed, version, item, at)
  local outline, first = version:outline(), at
  while outline.tokens[first - 1] == "." do first = first - 2 end
  if seed.base and seed.paths then return not seed.paths[syntax.text(outline, first, at - 2)] end
  local root = outline.tokens[first]
  local read = (seed.base or seed.count == 0) and syntax.is_name(root) and not usage.assigned(outline)[root]
    and expressions.reader_of(version, item, { first, at - 2 }, attempt.upgrade.scopes)
  local holder = read and read()
  return type(holder) == "table" and seed.tables[holder] == nil and not (seed.derived or NONE)[holder]
    and rawget(holder, seed.word) ~= nil
end

---@param attempt Attempt
---@param seed Seed
---@param version Version
---@param at integer A token that is its word.
---@return boolean # Whether play may have read it there.
local function is_read_at(attempt, seed, version, at)
  local outline = version:outline()
  local item = declarations.item_at(outline, at)
  if not (item and products.has_run(version, item.sequence.owner)) then return false end
  if outline.tokens[at - 1] == "." then
    local is_of_table = seed.kind ~= "variable" and outline.tokens[at - 2] ~= "transform"
    return is_of_table and not (seed.kind == "field" and is_namesake(attempt, seed, version, item, at))
  end
  local found = declarations.find(outline, item, seed.word)
  return seed.kind ~= "field" and not (found and found.owner == item.sequence.owner)
end

---@param attempt Attempt
---@param results table<Formula, any>
---@param visit SeedVisitor
local function follow_values(attempt, results, visit)
  local versions, by_word, flows = attempt.remains.versions, {}, {}
  for _, seed in next, value_seeds(attempt, results) do
    by_word[seed.word] = by_word[seed.word] or {}
    table.insert(by_word[seed.word], seed)
  end
  for _, version in next, versions do
    local tokens = version:mentions_any(by_word) and version:outline().tokens or {}
    for at, token in ipairs(tokens) do
      for _, seed in ipairs(tokens[at + 1] ~= "=" and by_word[token] or NONE) do
        if is_read_at(attempt, seed, version, at) then
          flows[seed] = flows[seed] or Dataflow.new(versions)
          flows[seed]:from_token(version, at, {
            shape = seed.depth, is_in_items = seed.kind == "items", field = seed.kind == "record" and "[]" or nil,
          })
        end
      end
    end
  end
  for seed, flow in next, flows do visit(seed, flow.sinks) end
end

---@param outline Outline
---@param edited? Item
---@return string? key Of the total.
local function total_in(outline, edited)
  if not edited then return nil end
  local sets, totals = {}, {}
  for _, item in ipairs(usage.items_of(outline)) do
    local is_wanted = item.kind == "simple" and item.sequence.owner == edited.sequence.owner
    for _, range in ipairs(is_wanted and declarations.sides_of(outline, item) or NONE) do
      local target, key = syntax.text(outline, range[1], range[2]), outline.tokens[range[2]]
      local steps = (syntax.text(outline, range[2] + 1, item.last) .. " "):find((" %s "):format(target), 1, true)
      if steps and declarations.is_reset_before(outline, item, target) then totals[target] = key end
      sets[target] = sets[target] or item.first >= edited.first and item.last <= edited.last
    end
  end
  for target, key in next, totals do
    if sets[target] and syntax.is_name(key) then return key end
  end
end

---What a deleted statement gave to its function's locals, or returned, now comes out otherwise.
---@param flow Dataflow
---@param version Version The new one.
---@param diff Diff
---@param deleted Item
local function follow_deletion(flow, version, diff, deleted)
  local owner, assigned, returns = diff.successors[deleted.sequence.owner], {}, false
  for _, item in ipairs(usage.items_of(diff.old)) do
    local is_inside = item.first >= deleted.first and item.last <= deleted.last
    returns = returns or is_inside and item.kind == "return" and item.last > item.first
    for _, target in ipairs(is_inside and item.kind == "simple" and usage.targets_of(diff.old, item) or NONE) do
      local found = declarations.find(diff.old, item, target.root)
      local is_own = found and found.item and found.owner == deleted.sequence.owner
      assigned[target.root] = assigned[target.root] or is_own and (target.root == target.name or target.name == "]")
    end
  end
  for _, item in ipairs(owner and usage.items_of(diff.new) or NONE) do
    local is_changed = returns and item.kind == "return"
    for _, name in ipairs(item.kind == "local" and item.names or NONE) do is_changed = is_changed or assigned[name] end
    if is_changed and item.sequence.owner == owner then flow:from_statement(version, item) end
  end
end

---@param versions table<string, Version>
---@param version Version
---@param old Version
---@param visit SeedVisitor
local function follow_hunks(versions, version, old, visit)
  for _, hunk in ipairs(version ~= old and version.ids == old.ids and version:diff_from(old).hunks or {}) do
    local diff, item = version:diff_from(old), hunk.new_item
    local owner = hunk.sequence.owner
    if products.has_run(old, owner) and owner.owner and not changes.is_renaming(diff, hunk) then
      local seed = { kind = "code", word = usage.word_for(diff.old, owner), item = item }
      local flow = Dataflow.new(versions)
      local at = item and math.max(math.min(hunk.new_last, item.last), item.first)
      local values = item and select(2, declarations.sides_of(diff.new, item))
      local head = item and item.kind == "simple" and (values[1] and values[1][1] or item.first + 1)
      seed.position = item and ("%s:%d"):format(version.path, diff.new.lines[hunk.is_whole and item.first or at])
      local total, successor = total_in(diff.new, item) or total_in(diff.old, hunk.old_item), diff.successors[owner]
      seed.total = total and successor and { version = version, owner = successor, key = total } or nil
      seed.is_new_field = item and item.kind == "field" and not hunk.old_item
      local whole = hunk.is_whole and (item or hunk.old_item)
      seed.step = whole and successor and whole.kind ~= "field" and {
        item = whole, source = item and version or old, is_new = item ~= nil, version = version, owner = successor,
      } or nil
      if not (item and at) then
        follow_deletion(flow, version, diff, hunk.old_item)
      elseif item.kind ~= "field" and (hunk.is_whole or head and at < head) then
        seed.version = version
        flow:from_statement(version, item)
      elseif not hunk.is_whole then
        flow:from_token(version, at)
      end
      visit(seed, flow.sinks)
    end
  end
end

---@param attempt Attempt
---@param results table<Formula, any> The values that have been worked out again.
---@param edited table<string, Version> Those of the edited scripts.
---@param visit SeedVisitor
return function(attempt, results, edited, visit)
  follow_values(attempt, results, visit)
  for path, version in next, edited do
    follow_hunks(attempt.remains.versions, version, code.running[path] or version, visit)
  end
end
