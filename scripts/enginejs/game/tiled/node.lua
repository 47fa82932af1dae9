-- A part of a Tiled file, in the shape of Tiled's JSON. Every field is read through here, so a missing or wrong
-- one is reported with its file and place. TMX gives numbers and booleans as text, so text is accepted for both.
local disk = require "enginejs.shared.native.disk"
local errors = require "enginejs.shared.native.errors"
local vfs = require "enginejs.shared.native.vfs"

---@class Node
---@field data table
---@field path string Its file.
---@field size integer That file's, in bytes.
---@field used table<string, number> How much of each limit the map, with all its files, has taken.
---@field parent? Node
---@field label? string Such as "layer".
---@field fallback? Node Gives the fields that this one lacks, as a template does.
local Node = {}
Node.__index = Node

---No position or size in a map is larger.
local REACH = 1e12

local LIMITS = {
  tilesets = 1000, tiles = 1 << 20, layers = 10000, objects = 100000, cells = 1 << 26,
  ["blocks of 32 x 32 cells"] = 80000, points = 300000, ["property values"] = 500000,
  ["pieces in its collision shapes"] = 300000, ["steps of work in its collision shapes"] = 6000000,
}

---@param data table
---@param path string
---@param size integer
---@param user? Node What names the file.
---@return Node
function Node.root(data, path, size, user)
  return setmetatable({ data = data, path = path, size = size, used = user and user.used or {} }, Node)
end

---@return string
function Node:place()
  if not self.parent then return self.path end
  local name = self.data.name ~= "" and self.data.name or self.data.id
  local named = type(name) == "string" or type(name) == "number"
  local place = self.parent:place() .. ": " .. self.label
  return named and ("%s '%s'"):format(place, tostring(name):sub(1, 80)) or place
end

---@param format string
function Node:fail(format, ...)
  errors.fail(("%s: %s"):format(self:place(), format:format(...)))
end

---@param cause string
function Node:fail_with_size(cause)
  self:fail("%s (the file has %d bytes)", cause, self.size)
end

---Counts something against its limit, before the time or memory for it is spent.
---@param what string
---@param amount number
function Node:spend(what, amount)
  self.used[what] = (self.used[what] or 0) + amount
  if self.used[what] > LIMITS[what] then
    self:fail_with_size(("the map has more than %d %s"):format(LIMITS[what], what))
  end
end

---@param key string
---@return any value
---@return Node owner
function Node:get(key)
  local value = self.data[key]
  if value == nil and self.fallback then return self.fallback:get(key) end
  return value, self
end

---@param key string
---@param expected string
function Node:refuse(key, expected)
  local value, owner = self:get(key)
  if value == nil then self:fail("%s is missing", key) end
  owner:fail("%s must be %s, not %s", key, expected,
    type(value) == "table" and "a list or an object" or ("'%s'"):format(tostring(value):sub(1, 80)))
end

---@param key string
---@param default? number Without one, the field is required.
---@param low? number
---@param high? number
---@return number
function Node:number(key, default, low, high)
  local value = self:get(key)
  if value == nil and default then return default end
  value, low, high = value and tonumber(value), low or -REACH, high or REACH
  if not (value and value >= low and value <= high) then
    self:refuse(key, ("a number from %g to %g"):format(low, high))
  end
  return value --[[@as number]]
end

---@param key string
---@param default integer?
---@param low integer
---@param high integer
---@return integer
function Node:integer(key, default, low, high)
  local value = self:get(key)
  if value == nil and default then return default end
  value = value and math.tointeger(tonumber(value) or 0.5)
  if not (value and value >= low and value <= high) then
    self:refuse(key, ("a whole number from %d to %d"):format(low, high))
  end
  return value --[[@as integer]]
end

local BOOLEANS = { [true] = true, ["true"] = true, ["1"] = true, true, [false] = false, ["false"] = false,
  ["0"] = false, [0] = false }

---@param key string
---@param default boolean
---@return boolean
function Node:boolean(key, default)
  local value = self:get(key)
  if value == nil then return default end
  if BOOLEANS[value] == nil then self:refuse(key, "true or false") end
  return BOOLEANS[value]
end

---@param key string
---@return string text Empty if it is missing.
function Node:text(key)
  local value = self:get(key)
  if value ~= nil and type(value) ~= "string" then self:refuse(key, "text") end
  return value or ""
end

---@generic T
---@param key string
---@param default string
---@param choices table<string, T>
---@return T
function Node:choice(key, default, choices)
  local name = self:text(key)
  local chosen = choices[name == "" and default or name]
  if chosen == nil then self:fail("%s '%s' is not supported", key, name:sub(1, 80)) end
  return chosen
end

---Tiled puts the alpha first, and CSS last.
---@param key string
---@return string? color
function Node:color(key)
  local text = self:text(key)
  if text == "" then return nil end
  local digits = text:match("^#?(%x+)$") or ""
  if #digits ~= 6 and #digits ~= 8 then self:refuse(key, "a colour, #rrggbb or #aarrggbb") end
  return ("#" .. digits:sub(-6) .. digits:sub(1, -7):gsub("[fF][fF]", "")):lower()
end

---@param key string
---@return string? path From the game's folder.
function Node:file(key)
  local name = self:text(key):gsub("\\", "/")
  if name == "" then return nil end
  if name:find("\0", 1, true) then self:refuse(key, "a file's name") end
  local _, owner = self:get(key)
  return vfs.normalize(disk.is_absolute(name) and name or (owner.path:match("^.*/") or "") .. name)
end

---@param data any
---@param label string
---@return Node
function Node:wrap(data, label)
  if type(data) ~= "table" then self:fail("%s must be an object, not a %s", label, type(data)) end
  local node = { data = data, path = self.path, size = self.size, used = self.used, parent = self, label = label }
  return setmetatable(node, Node)
end

---@param key string
---@return Node?
function Node:child(key)
  local value, owner = self:get(key)
  return value ~= nil and owner:wrap(value, key) or nil
end

---@param key string
---@return integer length Of a list, without reading it.
function Node:count(key)
  local value = self:get(key)
  return type(value) == "table" and #value or 0
end

---@param key string
---@param label string What each item is.
---@return Node[]
function Node:list(key, label)
  local value, owner = self:get(key)
  if value == nil then return {} end
  if type(value) ~= "table" or #value == 0 and next(value) ~= nil then self:refuse(key, "a list") end
  local nodes = {}
  for index, item in ipairs(value) do nodes[index] = owner:wrap(item, label) end
  return nodes
end

---Tiled 1.9 alone writes `class` where the others write `type`.
---@return string
function Node:class()
  local own = self.data.class ~= nil and "class" or "type"
  local class = self.data[own] ~= nil and self:text(own) or ""
  return class == "" and self.fallback and self.fallback:class() or class
end

return Node
