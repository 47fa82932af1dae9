-- Makes values for the API's slots from their declared types, and remembers the objects that the engine gives back.
local classes = require "classes"
local samples = require "samples"

local pick = samples.pick

local values = {
  -- One value in this many is wrong or extreme.
  rarity = 20,
  -- Does something to the game. Every function that `values` makes calls it, and returns what it returns.
  react = nil,
  -- By a slot's name: what calls `react` for the functions in that slot.
  callers = {},
  calls = 0,
}

local KEPT = 24
local objects = {}

function values.forget()
  objects = {}
end

-- Older objects make way, so that they are collected in whatever state they were left.
function values.keep(...)
  for _, value in pairs { ... } do
    local class = getmetatable(value)
    if class == nil and type(value) == "table" then
      values.keep(rawget(value, 1) ~= value and type(rawget(value, 1)) == "userdata" and pick(value) or nil)
    elseif classes[class] and (type(value) == "userdata" or class ~= "Figura") then
      local list = objects[class] or {}
      objects[class], list[#list < KEPT and #list + 1 or math.random(KEPT)] = list, value
    end
  end
  return ...
end

function values.known(class)
  if class == "Environment" then return g end
  return objects[class] and pick(objects[class])
end

values.CLASSES = {}
for name in pairs(classes) do table.insert(values.CLASSES, name) end
table.sort(values.CLASSES)

function values.any_object()
  return values.known(pick(values.CLASSES))
end

-- Splits at a separator that is in no brackets.
local function split(text, separator)
  local parts, start = {}, 1
  local blanked = text:gsub("%b{}", function(inner) return (" "):rep(#inner) end)
    :gsub("%b<>", function(inner) return (" "):rep(#inner) end)
  for at in (blanked .. separator):gmatch("()" .. separator) do
    parts[#parts + 1], start = text:sub(start, at - 1):match("^%s*(.*)"), at + 1
  end
  return parts
end

-- A table whose metamethods call back while the engine reads it.
local function lively(fields)
  local function through(operation)
    return function(_, key)
      values.react()
      return operation(fields, key)
    end
  end
  return setmetatable({}, { __index = through(rawget), __len = through(rawlen), __pairs = through(pairs),
    __newindex = function() values.react() end })
end

local function table_of(slots, owner)
  local fields, share = {}, pick { 0.05, 0.15, 0.4 }
  for _, slot in ipairs(slots) do
    if slot.required or not slot.read_only and math.random() < share then
      fields[slot.name] = values.for_slot(slot, owner)
    end
  end
  return math.random(values.rarity * 2) == 1 and lively(fields) or fields
end

local function record(notation)
  local slots = {}
  for index, field in ipairs(split(notation:sub(2, -2), ",")) do
    local name, declared = field:match("^(%w+)%??: (.*)")
    slots[index] = { name = name, type = declared, required = math.random(3) > 1 }
  end
  return table_of(slots)
end

local function list_of(slot, owner)
  local list = {}
  for index = 1, pick { 0, 1, 2, 4, 6, 8, 20 } do list[index] = values.for_slot(slot, owner) end
  return math.random(values.rarity) == 1 and lively(list) or list
end

-- Nil if the constructor refuses.
function values.construct(class)
  local constructors = {}
  for _, signature in ipairs(classes.Environment.functions) do
    if signature.name == class then constructors[#constructors + 1] = signature end
  end
  if #constructors == 0 then return values.known(class) end
  return values.keep(values.attempt(class, g[class], values.arguments(pick(constructors))))
end

local SIMPLE = {
  number = samples.number,
  integer = samples.integer,
  string = samples.string,
  Color = function(name, owner)
    if math.random(4) > 1 then return samples.string(name, owner) end
    return { math.random(), math.random(), math.random(), math.random(2) == 1 and samples.number() or nil }
  end,
  boolean = function() return math.random(2) == 1 end,
  ["nil"] = function() return nil end,
  ["function"] = function(name)
    if values.callers[name] then return function(...) values.callers[name](values.react, ...) end end
    return function(...) return values.react(...) end
  end,
  userdata = values.any_object,
  table = function() return { a = samples.number(), b = { samples.string(), true }, 1.5 } end,
  any = function() return values.any_object() or samples.odd() end,
}

local function of_type(notation, name, owner)
  if notation:match("^fun%(") then notation = "function" end
  if notation:match("%?$") and math.random(8) == 1 then return nil end
  notation = pick(split(notation:gsub("%?$", ""), "|"))
  local simple = SIMPLE[notation] or SIMPLE[notation:match("^(table)<")]
  if simple then return simple(name, owner) end
  if notation:match('^"') then return notation:sub(2, -2) end
  if notation:match("%[%]$") then return list_of({ name = name, type = notation:sub(1, -3) }, owner) end
  if notation:match("^{") then return record(notation) end
  local class = notation:match("^(%w+)Init$") or notation:match("^Opciones%w+")
  if class then return table_of(classes[class].properties, class) end
  assert(classes[notation], "the fuzzer cannot make a " .. notation)
  if notation ~= "Figura" and math.random(8) == 1 then return table_of(classes[notation].properties, notation) end
  return math.random(notation == "Figura" and 8 or 2) > 1 and values.known(notation) or values.construct(notation)
end

function values.for_slot(slot, owner)
  if math.random(values.rarity) == 1 and not values.callers[slot.name] then
    if slot.type:match("number") or slot.type:match("integer") then
      if math.random(5) > 1 and not slot.type:match("[%[{]") then return samples.extreme() end
    end
    return math.random(3) == 1 and values.any_object() or samples.odd()
  end
  if slot.optional and math.random(5) == 1 then return nil end
  return of_type(slot.type, slot.name, owner)
end

function values.arguments(signature)
  local list = {}
  for index, slot in ipairs(signature) do list[index] = values.for_slot(slot, signature.name) end
  return table.unpack(list, 1, math.random(values.rarity * 2) == 1 and math.random(0, #signature + 1) or #signature)
end

local function is_engine_fault(message)
  if type(message) ~= "string" then return false end
  if message:match("^attempt to yield") or message:match("^table index") then return false end -- Lua's own.
  return message:match("enginejs/[%w_/]+%.lua:%d+:") or message:match("was stopped after")
    or message:match("the fuzzer cannot") or not message:match("^[^\n]-:%d+: ")
end

local function judge(label, succeeded, ...)
  if succeeded then return ... end
  if is_engine_fault(...) then io.stderr:write(("%s: %s\n"):format(label, (...):sub(1, 300))) end
end

local TRACING = os.getenv("FUZZ_TRACE")

local function show(value)
  if type(value) ~= "table" or getmetatable(value) then return select(2, pcall(tostring, value)) end
  local fields = {}
  for key, field in next, value do
    fields[#fields + 1] = ("%s = %s"):format(key, type(field) == "table" and "{...}" or field)
  end
  return "{ " .. table.concat(fields, ", ") .. " }"
end

-- Calls the engine. It may refuse, but an error that is its own fault goes to stderr.
function values.attempt(label, call, ...)
  values.calls = values.calls + 1
  if TRACING then
    local shown = table.pack(...)
    for index = 1, shown.n do shown[index] = tostring(show(shown[index])):sub(1, 600) end
    io.stdout:write(label, "(", table.concat(shown, ", "), ")\n"):flush()
  end
  return judge(label, pcall(call, ...))
end

return values
