-- A field that has been renamed throughout the game keeps its value in every table and figure.
local census = require "enginejs.game.native.census"
local fields = require "enginejs.shared.fields"
local reflect = require "enginejs.shared.native.reflect"

---@param owner table
---@param names table<string, any>
---@return boolean
local function has_any(owner, names)
  for name in next, names do
    if rawget(owner, name) ~= nil then return true end
  end
  return false
end

---@param summary Summary
---@return Edit[] renamings
return function(summary)
  local renamed, list = summary.renamed_fields, {}
  if not next(renamed) then return list end
  local function rename(owner)
    local content = {}
    for key, value in next, owner do content[renamed[key] or key] = value end
    fields.refill(owner, content)
  end
  local things = census.instances()
  things[#things + 1] = _G
  for _, thing in ipairs(things) do
    local owner = type(thing) == "table" and thing or reflect.fields_of(thing)
    if owner and has_any(owner, renamed) then
      list[#list + 1] = { thing = thing, target = thing, act = function() rename(owner) end }
    end
  end
  return list
end
