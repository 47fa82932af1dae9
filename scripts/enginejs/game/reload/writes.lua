-- What play has written and is still there, each with the statement that wrote it and the calls that led to that. The
-- interpreter records it (bindings/vm/trace.h); this takes it over when a save comes, and carries it through edits.
local access = require "enginejs.game.reload.access"
local changes = require "enginejs.game.reload.changes"
local code = require "enginejs.game.reload.code"
local declarations = require "enginejs.game.reload.declarations"
local trace = require "enginejs.game.native.trace"
local union = require("enginejs.shared.fields").union
local units = require "enginejs.game.reload.units"

---Where a function was when a write was made.
---@class Call
---@field version Version
---@field item Item
---@field open? integer The token that begins the arguments, if it was calling the next function.
---@field constructor? Definition That it was running.
---@field is_edited? boolean Its function differs from that of the call which it was followed from.
---@field closure integer This and the next two give indices in a write.
---@field locals table<string, integer> By their declarations' labels.
---@field upvalues table<string, integer> Only the innermost call has any.

---The writes that one statement has made by way of the same calls.
---@class WriteOrigin
---@field calls Call[] The innermost first.
---@field size integer How many items of a write belong to those.
---@field writes Write[] Those that no later one has replaced.
---@field replaced table<any, true> The targets of the others.
---@field last Write
---@field is_busy boolean See TracedInstruction, also for the next.
---@field has_flooded boolean
---@field is_cut? boolean An edit has deleted a statement that led to the outermost of those calls.
---@field step integer When those were last known.

---It keeps nothing alive.
---@class Write: TracedWrite
---@field origin WriteOrigin
---@field serial integer Later ones have higher.

local writes = {
  ---@type WriteOrigin[]
  origins = {},
  ---The variables that writes can be to, by their ids: those of the units.
  ---@type table<lightuserdata, { cell: function, name: string }>
  variables = {},
}

local WEAK_KEYS, WEAK_VALUES = { __mode = "k" }, { __mode = "v" }

---@type Write[]
local all = {}

---During a save: the last write to each key of each target; and that of each thing's constructor, or to each variable.
---@type table<any, table<any, Write>>, table<any, Write>
local written, constructed = {}, {}

---Likewise: the last write to any key. A change of a list, as by `table.remove`, has the list for its key.
---@type table<any, Write>
local latest = {}

---@param version Version
---@param site integer
---@param instruction integer
---@param origin WriteOrigin Gets the call, if its place in the source is known.
---@return boolean
local function add_call(version, site, instruction, origin)
  local model, is_innermost = version:models_by_site()[site], not origin.calls[1]
  if not model then return false end
  local facts, at = trace.describe(model, instruction), version:token_of(site, instruction)
  local constructor = is_innermost and version:definition_of(facts.constructor) or nil
  local item = constructor and constructor.item or declarations.item_at(version:outline(), at)
  if not item or version:site_of(item.sequence.owner) ~= site then return false end
  local call = {
    version = version, item = item, open = not is_innermost and at or nil, constructor = constructor,
    closure = origin.size + 1, locals = {}, upvalues = {},
  }
  local counts = {}
  for place, name in ipairs(facts) do
    counts[name] = (counts[name] or 0) + 1
    call.locals[counts[name] > 1 and name .. " " .. counts[name] or name] = call.closure + place
  end
  if is_innermost then origin.is_busy, origin.has_flooded = facts.is_busy, facts.has_flooded end
  origin.calls[#origin.calls + 1], origin.size = call, call.closure + #facts
  return true
end

---@param calls string
---@param versions table<integer, Version> By id.
---@return WriteOrigin|false origin False if some of the code is of an earlier version, as a coroutine's may be.
local function make_origin(calls, versions)
  local origin = { calls = {}, size = 0, step = g.contador, replaced = setmetatable({}, WEAK_KEYS) }
  for at = 1, #calls, ("I4I4I4"):packsize() do
    local id, site, instruction = ("I4I4I4"):unpack(calls, at)
    if not (versions[id] and add_call(versions[id], site, instruction, origin)) then return false end
  end
  local call, offset = origin.calls[1], origin.size
  local model = call.version:models_by_site()[call.version:site_of(call.item.sequence.owner)]
  for name, index in next, access.upvalues_of(model) do
    call.upvalues[name], origin.size = offset + index, math.max(origin.size, offset + index)
  end
  return origin
end

local function take_trace()
  ---@type table<integer, Version>, table<string, WriteOrigin|false>
  local versions, by_calls = {}, { [""] = false } -- A change of a list has no calls.
  for _, origin in ipairs(writes.origins) do origin.is_busy = origin.is_busy and origin.step == g.contador end
  for _, version in next, code.running do versions[version.id] = version end
  for _, write in ipairs(trace.take(WEAK_VALUES)) do
    ---@cast write Write
    if by_calls[write.calls] == nil then
      by_calls[write.calls] = make_origin(write.calls, versions)
      writes.origins[#writes.origins + 1] = by_calls[write.calls] or nil
    end
    write.origin = (by_calls[write.calls] or nil) --[[@as WriteOrigin]]
    all[#all + 1] = write
  end
end

---Each version of a file makes origins of its own, which are mostly those of the last.
---@return table<WriteOrigin, WriteOrigin> firsts The first of those that are alike, by each.
local function merge_origins()
  local firsts, by_layout = {}, {}
  for _, origin in ipairs(writes.origins) do
    local pieces = { tostring(origin.size) }
    for _, call in ipairs(origin.calls) do
      pieces[#pieces + 1] = ("%d %d %d %d"):format(call.version.id, call.item.first, call.open or 0,
        call.constructor and call.constructor.first or 0)
      for _, slots in ipairs { call.locals, call.upvalues } do
        for name, slot in next, slots do pieces[#pieces + 1] = name .. slot end
      end
    end
    local layout = table.concat(pieces, " ")
    local first = by_layout[layout] or origin
    first.is_busy, first.step = origin.is_busy, origin.step
    first.has_flooded = origin.has_flooded or first.has_flooded and first.calls[1].constructor ~= nil
    for target in next, origin.replaced do first.replaced[target] = true end
    by_layout[layout], firsts[origin] = first, first
  end
  return firsts
end

---Call it before anything else here, once for each save.
function writes.update()
  take_trace()
  writes.rest()
  for _, scope in ipairs(all[1] and units.scopes() or {}) do
    for name, index in next, access.upvalues_of(scope) do
      writes.variables[debug.upvalueid(scope, index)] = { cell = access.cell_at(scope, index), name = name }
    end
  end
  local origins, newest_first, firsts = {}, {}, merge_origins()
  for _, origin in ipairs(writes.origins) do origin.writes, origin.last = {}, nil end
  for index = #all, 1, -1 do
    local write = all[index]
    write.serial = index
    local origin, target, key = firsts[write.origin or false], write.target, write.key
    local lasts, place = constructed, origin and origin.calls[1].constructor and target or writes.variables[target]
    if key ~= nil and key == key and (type(target) == "table" or access.is_object(target)) then
      lasts, place = written[target] or {}, key
      written[target], latest[target] = lasts, latest[target] or write
    elseif key ~= nil then
      place = nil
    end
    if origin and place ~= nil then
      if not origin.last then origins[#origins + 1], origin.last = origin, write end
      if not lasts[place] then origin.writes[#origin.writes + 1] = write end
      if lasts[place] and key ~= nil then origin.replaced[target] = true end
    end
    if place ~= nil then
      if origin and origin.last == write or not lasts[place] then newest_first[#newest_first + 1] = write end
      write.origin, lasts[place] = origin, lasts[place] or write
    end
  end
  writes.origins, all = origins, {}
  for index = #newest_first, 1, -1 do all[#all + 1] = newest_first[index] end
end

---Lets go of what only a save needs.
function writes.rest()
  writes.variables, written, constructed, latest = {}, {}, {}, {}
end

---@param target any
---@param key any
---@return boolean
function writes.has(target, key)
  return written[target] ~= nil and written[target][key] ~= nil
end

---@param home any What has the field, or a variable's id.
---@param key any
---@return Write? write The last assignment.
function writes.last_to(home, key)
  return written[home] and written[home][key] or constructed[writes.variables[home or false] or false]
end

---@param write Write
---@param reads any[] As the probe gives them.
---@return boolean # Whether play has set any of those places since.
function writes.has_set_since(write, reads)
  local function is_later(other) return other ~= nil and other.serial > write.serial end
  for index = 1, #reads, 2 do
    local target, key = reads[index], reads[index + 1]
    local lasts = written[target]
    if is_later(constructed[writes.variables[target] or false]) then return true end
    if lasts and rawequal(key, target) and is_later(latest[target]) then return true end
    if lasts and (is_later(lasts[key]) or type(key) == "number" and is_later(lasts[target])) then return true end
  end
  return false
end

---@param thing any
---@return Write?
function writes.constructor_of(thing)
  return constructed[thing]
end

---@param outline Outline
---@param item Item
---@param callee? string
---@return integer[] tokens Those that may begin a call's arguments.
local function openings_in(outline, item, callee)
  local found = {}
  for at = item.first + 1, item.last do
    local is_wanted = outline.tokens[at]:find('^[({"]') and (not callee or callee == outline.tokens[at - 1])
    found[#found + 1] = is_wanted and at or nil
  end
  return found
end

---@param call Call
---@param diff Diff
---@param item Item The call's, in the new text.
---@return integer?
local function follow_opening(call, diff, item)
  if call.item.text and call.item.text == item.text then return call.open + item.first - call.item.first end
  for _, callee in ipairs { diff.old.tokens[call.open - 1], false } do
    local olds, news = openings_in(diff.old, call.item, callee or nil), openings_in(diff.new, item, callee or nil)
    for index, at in ipairs(#olds == #news and olds or {}) do
      if at == call.open then return news[index] end
    end
  end
end

---@param call Call
---@param version Version
---@return Call? call Nil if its statement is gone.
local function follow_call(call, version)
  if version == call.version then return call end
  local diff = version.ids == call.version.ids and version:diff_from(call.version)
  local constructor = diff and call.constructor and diff.successors[call.constructor] or nil
  local item = constructor and constructor.item or diff and not call.constructor and diff:counterpart(call.item)
  if not (diff and item) or diff.successors[call.item.sequence.owner] ~= item.sequence.owner then return nil end
  local moved = {
    version = version, item = item, constructor = constructor, open = call.open and follow_opening(call, diff, item),
    closure = call.closure, locals = union(call.locals), upvalues = union(call.upvalues),
  }
  for _, hunk in ipairs(diff.hunks) do
    moved.is_edited = moved.is_edited or hunk.sequence.owner == call.item.sequence.owner
    if changes.is_renaming(diff, hunk) then
      local from, to = diff.old.tokens[hunk.old_first], diff.new.tokens[hunk.new_first]
      moved.locals[to], moved.upvalues[to] = call.locals[from], call.upvalues[from]
    end
  end
  return (moved.open or not call.open) and moved or nil
end

---@param origin WriteOrigin
---@param versions table<string, Version>
---@return Call[] calls In those versions, as far out as they are still there.
---@return boolean is_edited
function writes.calls_in(origin, versions)
  local calls, is_edited = {}, false
  for depth, call in ipairs(origin.calls) do
    calls[depth] = follow_call(call, versions[call.version.path] or call.version)
    if not calls[depth] then return calls, true end
    is_edited = is_edited or calls[depth] ~= call and calls[depth].is_edited == true
  end
  return calls, is_edited
end

---Call it once the game runs an edit.
---@param summary Summary
function writes.follow_edit(summary)
  local origins = {}
  for _, origin in ipairs(writes.origins) do
    local calls = writes.calls_in(origin, code.running)
    origin.calls, origin.is_cut = calls, origin.is_cut or #calls < #origin.calls
    origins[#origins + 1] = origin.calls[1] and origin or nil
  end
  for _, write in ipairs(next(summary.renamed_fields) and all or {}) do
    write.key = summary.renamed_fields[write.key or false] or write.key
  end
  writes.origins = origins
end

return writes
