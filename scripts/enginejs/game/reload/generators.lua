-- The functions that have generated a table in play: one that has made it and had it filled with plain values in a
-- loop, as a floor's cells are, and those that have done the filling or whose results it has used. A branch or a
-- loop in any of them may have a part in what the table holds.
local Dataflow = require "enginejs.game.reload.dataflow"
local declarations = require "enginejs.game.reload.declarations"
local functions = require "enginejs.game.native.functions"
local scalar = require("enginejs.game.reload.snapshot").scalar
local writes = require "enginejs.game.reload.writes"

---What a function has had a part in.
---@class Generated
---@field writes Write[] One to each table.
---@field sites table<integer, false> Of the tables' constructors. The trace may have missed the latest of those.

local NONE = {}

---A long list no longer has its site, and is known by the local that holds it.
---@param call Call
---@param write Write
---@return boolean # Whether that call's function has made the table.
local function has_made(call, write)
  local site, owner = functions.site(write.target), call.item.sequence.owner
  if site then return (call.version:definition_of(site) or NONE).owner == owner end
  for name, slot in next, call.locals do
    local value = rawequal(write[slot], write.target) and declarations.value_of(call.version:outline(), call.item, name)
    if value and call.version:outline().tokens[value[1]] == "{" then return true end
  end
  return false
end

---@param versions table<string, Version>
---@param call Call
---@return table<Definition, boolean> helpers Those whose results its function puts in locals, and all that they call.
local function helpers_of(versions, call)
  local ranges, helpers = {}, {}
  for _, item in ipairs(call.item.sequence.owner.body) do
    local is_value = item.kind == "local" and call.version:outline().tokens[item.first + 1] ~= "function"
    ranges[#ranges + 1] = is_value and { call.version, item } or nil
  end
  for _, range in ipairs(ranges) do
    local tokens = range[1]:outline().tokens
    for at = range[2].first, range[2].last do
      for _, callee in ipairs(tokens[at + 1] == "(" and Dataflow.callees(versions, tokens, at) or NONE) do
        if not helpers[callee[2]] then ranges[#ranges + 1], helpers[callee[2]] = callee, true end
      end
    end
  end
  return helpers
end

---@param remains Remains
---@return table<Definition, Generated>
return function(remains)
  local generated, helpers = {}, {}
  local function add(owner, write)
    local site = functions.site(write.target)
    generated[owner] = generated[owner] or { writes = {}, sites = {} }
    table.insert(generated[owner].writes, write)
    if site then generated[owner].sites[site] = false end
  end
  local function visit(write, calls)
    for depth, call in ipairs(calls) do
      local maker = call.item.sequence.owner
      if remains:is_repeated_in(maker.body, write.origin) and has_made(call, write) then
        helpers[maker] = helpers[maker] or helpers_of(remains.versions, call)
        for inner = 1, depth do add(calls[inner].item.sequence.owner, write) end
        for helper in next, helpers[maker] do add(helper, write) end
      end
    end
  end
  for _, origin in ipairs(writes.origins) do
    local calls, seen = remains.calls[origin], {}
    for _, write in ipairs(calls[1] and not calls[1].constructor and origin.writes or NONE) do
      local thing, is_plain = write.target, write.value ~= nil and scalar[type(write.value)]
      if type(thing) == "table" and type(write.key) == "number" and is_plain then
        if not seen[thing] then visit(write, calls) end
        seen[thing] = true
      end
    end
  end
  return generated
end
