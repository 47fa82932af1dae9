-- The API as the bindings declare it.
local api_tables = require "enginejs.host.native.api_tables"

---@class ApiProperty
---@field name string
---@field doc string
---@field type? string
---@field choices? string[]
---@field default? any
---@field english? string Names that people try instead, with spaces between.
---@field read_only boolean
---@field optional boolean
---@field required boolean

---@class ApiFunction
---@field name string
---@field doc string
---@field parameters string
---@field results? string
---@field overload? string

---@class ApiMembers
---@field properties? ApiProperty[]
---@field functions? ApiFunction[]

---@class ApiType: ApiMembers
---@field name string
---@field doc string
---@field open boolean
---@field signature? string Its objects can be called so.
---@field component boolean A plain table of its fields may stand for one.

---Its own members are those of g.
---@class ApiSection: ApiMembers
---@field title string
---@field types? ApiType[]

local declared = api_tables.read()

local FIRST = { Canvas = 1, ["The loop"] = 2, ["The scene"] = 3, Figura = 4, Transform = 5 }

local api = { doc = declared.doc, sections = declared.sections }

table.sort(api.sections, function(a, b)
  local rank_a, rank_b = FIRST[a.title] or math.huge, FIRST[b.title] or math.huge
  return rank_a < rank_b or rank_a == rank_b and a.title < b.title
end)

---@param property ApiProperty
---@return string type In LuaLS notation.
function api.type_of(property)
  return property.type or ('"%s"'):format(table.concat(property.choices, '"|"'))
end

---Splits at the commas that are in no brackets.
---@param list string?
---@return string[]
function api.split(list)
  local items, depth, start = {}, 0, 1
  for at, mark in ((list or "") .. ","):gmatch("()([%(%){}<>%[%],])") do
    depth = depth + (mark:match("[%({<%[]") and 1 or mark == "," and 0 or -1)
    if mark == "," and depth == 0 then
      items[#items + 1], start = (list or ""):sub(start, at - 1):match("^%s*(%S.*)"), at + 1
    end
  end
  return items
end

---@param parameter string "x?: number"
---@return string name
function api.name_of(parameter)
  return parameter:match("^[^?:]*")
end

return api
