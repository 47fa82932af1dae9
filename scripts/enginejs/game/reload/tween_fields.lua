-- A tween is a packed list. For a reload it has fields, named as in g.Interpolar: "segundos", "curva", "valores.x".
local tweening = require "enginejs.game.native.tweening"

local TWEEN = require("enginejs.game.tweens").metatable
local NAMES = { objetivo = true, segundos = true, curva = true, retraso = true, veces = true, vaiven = true,
  enPausa = true, finListener = true, elapsed = true, done = true, of_scene = true }

local tween_fields = {}

---@param thing any
---@return boolean
function tween_fields.is_tween(thing)
  return type(thing) == "table" and rawequal(debug.getmetatable(thing), TWEEN)
end

---@param key string|number Of the target.
---@return string name Of the field that has its goal.
function tween_fields.goal_name(key)
  if type(key) == "string" then return "valores." .. key end
  return (math.type(key) == "integer" and "valores[%d]" or "valores[%.17g]"):format(key)
end

---@param name string
---@return string|number|nil key
local function goal_key(name)
  return name:match("^valores%.(.*)$") or tonumber(name:match("^valores%[(.*)%]$") or "")
end

---@param thing any
---@param name any
---@return boolean # Whether it is a tween, and that is one of its fields and none of the script's own.
function tween_fields.has(thing, name)
  return tween_fields.is_tween(thing) and type(name) == "string" and rawget(thing, name) == nil
    and (NAMES[name] or goal_key(name) ~= nil)
end

---@param thing any
---@param content table? What a snapshot has of it.
---@return table? content By the names of its fields, if it is a tween.
function tween_fields.named(thing, content)
  if not (content and tween_fields.is_tween(thing)) then return content end
  local record, fields = tweening.unpack(content), {}
  for name in next, NAMES do fields[name] = record[name] end
  for key, goal in next, record.valores do fields[tween_fields.goal_name(key)] = goal end
  for key, value in next, content do
    if math.type(key) ~= "integer" then fields[key] = value end
  end
  return fields
end

---@param tween table
---@param name string
---@return any
function tween_fields.read(tween, name)
  local record = tweening.unpack(tween)
  if NAMES[name] then return record[name] end
  return record.valores[goal_key(name)]
end

---@param thing any
---@param name any
---@return any target If it is a tween that has ended, and that is the name of one of its goals.
---@return any key Of the target.
function tween_fields.ended_at(thing, name)
  local key = tween_fields.has(thing, name) and thing.done and goal_key(name)
  if key then return tweening.unpack(thing).objetivo, key end
end

---A goal of another kind, such as a colour for a number, starts again from the field's present value.
---@param tween table
---@param name string
---@param value any
function tween_fields.write(tween, name, value)
  local record, key = tweening.unpack(tween), goal_key(name)
  if key then
    if record.starts[key] ~= true and type(record.starts[key]) ~= type(value) then record.starts[key] = false end
    record.valores[key] = value
  else
    record[name] = value
  end
  tweening.pack(tween, record)
end

return tween_fields
