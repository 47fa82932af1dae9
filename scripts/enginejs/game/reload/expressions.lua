-- Works out the value of a constructor's field without running its function. That is possible where it is made of
-- literals, top-level variables, arithmetic and the engine's components.
local access = require "enginejs.game.reload.access"
local declarations = require "enginejs.game.reload.declarations"
local syntax = require "enginejs.game.reload.syntax"
local usage = require "enginejs.game.reload.usage"

local expressions = {}

local COMPONENTS = {
  Transform = true, Rigido = true, Imagen = true, Sprite = true, Fuente = true, Sonido = true, Emisor = true,
  Sombreador = true,
}

---@param owner Definition?
---@param name string
---@return boolean
local function is_local(owner, name)
  return owner ~= nil and (owner.declared[name] or is_local(owner.owner, name))
end

---@param tokens string[]
---@param at integer The last token of what is called.
---@return boolean
local function is_pure_callee(tokens, at)
  local library, name = tokens[at - 1] == "." and tokens[at - 3] ~= "." and tokens[at - 2], tokens[at]
  return library == "g" and COMPONENTS[name] or library == "math" and not name:find("^random")
end

---@param outline Outline
---@param field Item
---@return boolean
local function is_known(outline, field)
  local tokens, owner, last = outline.tokens, field.sequence.owner, field.last
  for at = field.value, last do
    local token, following = tokens[at], at < last and tokens[at + 1] or ""
    local is_name = syntax.is_name(token)
    if token == "function" or token == "..." or token == ":" then return false end
    if is_name and tokens[at - 1] ~= "." and following ~= "=" and is_local(owner, token) then return false end
    if (is_name or token == ")" or token == "]") and following:find('^[({"]') and not is_pure_callee(tokens, at) then
      return false
    end
  end
  return true
end

---Whether it uses a variable that functions change, and so would have had another value when it was made.
---@param outline Outline
---@param field Item
---@return boolean
function expressions.reads_state(outline, field)
  for at = field.value, field.last do
    local token = outline.tokens[at]
    local is_outer = outline.tokens[at - 1] ~= "." and token ~= "g" and not field.sequence.owner.declared[token]
    if is_outer and usage.assigned(outline)[token] then return true end
    if token == "g" and not COMPONENTS[outline.tokens[at + 2]] then return true end
  end
  return false
end

---@param version Version
---@param scope function?
---@return table
local function environment_of(version, scope)
  local outline, indices = version:outline(), scope and access.upvalues_of(scope) or {}
  return setmetatable({}, {
    __index = function(self, name)
      if indices[name] then return (select(2, debug.getupvalue(scope --[[@as function]], indices[name]))) end
      for _, item in ipairs(outline.main.body) do
        if item.names and item.names[1] == name and outline.tokens[item.first + 3] == "const" then
          return assert(load("return " .. syntax.text(outline, item.first + 6, item.last), "=field", "t", self))()
        end
        for _, declared in ipairs(item.names or {}) do assert(declared ~= name, "its value is not known") end
      end
      return version.environment[name]
    end,
  })
end

---@param version Version
---@param field Item? Nil for one that is absent.
---@param scope function? The file's top-level locals.
---@return (fun(): any)? evaluate It may raise.
function expressions.compile(version, field, scope)
  if not field then return function() return nil end end
  if not is_known(version:outline(), field) then return nil end
  local text = syntax.text(version:outline(), field.value, field.last)
  return (load("return (" .. text .. ")", "=field", "t", environment_of(version, scope)))
end

---@param version Version
---@param item Item Whose variables it sees.
---@param range Range
---@param scopes table<integer, function> By site.
---@return (fun(): any)? read Nil unless it is a unit's variable or a global, or fields of that, as `a.b.c` is.
function expressions.reader_of(version, item, range, scopes)
  local outline = version:outline()
  local tokens, name = outline.tokens, outline.tokens[range[1]]
  local found = declarations.find(outline, item, name)
  local scope = found and found.block == found.owner.body and scopes[version:site_of(found.owner)]
  if found and not scope or not syntax.text(outline, range[1], range[2]):find("^[%w_ .]+$") then return nil end
  return function()
    local value = access.read_held(scope or version.environment or _G, name)
    for at = range[1] + 2, range[2], 2 do value = type(value) == "table" and rawget(value, tokens[at]) or nil end
    return value
  end
end

---Where an expression is, and how its function was called.
---@class Setting
---@field version Version
---@field item Item
---@field outer? Entry

---@param setting Setting|Entry
---@param at integer A variable.
---@param scopes table<integer, function>
---@return (fun(): any)? read
local function variable_of(setting, at, scopes)
  local version, item, entry = setting.version, setting.item, setting.outer
  local outline, owner = version:outline(), item.sequence.owner
  local name = outline.tokens[at]
  local start, holder = declarations.value_of(outline, item, name)
  local read = start and holder
    and expressions.arithmetic_of({ version = version, item = holder, outer = entry }, start, scopes)
    or expressions.reader_of(version, item, { at, at }, scopes)
  if read then return read end
  for place, parameter in ipairs(entry and declarations.parameters_of(outline, owner) or {}) do
    local argument = entry and parameter == name
      and declarations.arguments_at(entry.version:outline(), entry.open)[place]
    if entry and argument then return expressions.arithmetic_of(entry, argument, scopes) end
  end
end

---Locals and parameters stand for what they were given. It runs none of the game's code.
---@param setting Setting|Entry
---@param range Range
---@param scopes table<integer, function> By site.
---@return (fun(): any)? read Nil unless it is made of numbers, variables, fields, lengths and the four operations.
function expressions.arithmetic_of(setting, range, scopes)
  local tokens, pieces, readers, at = setting.version:outline().tokens, {}, {}, range[1]
  while at <= range[2] do
    local is_length = tokens[at] == "#"
    local first = is_length and at + 1 or at
    local last = first
    while tokens[last + 1] == "." do last = last + 2 end
    local read = syntax.is_name(tokens[first]) and tokens[last + 1] ~= "(" and variable_of(setting, first, scopes)
    if not (read or not is_length and (tonumber(tokens[at]) or tokens[at]:find("^[-+*/()]+$"))) then return nil end
    readers[#readers + 1] = read and function()
      local value = read()
      for key = first + 2, last, 2 do
        value = access.is_object(value) and value[tokens[key]] or type(value) == "table" and rawget(value, tokens[key])
      end
      if is_length then return type(value) == "table" and rawlen(value) or nil end
      return (type(value) == "number" or first == range[1] and last == range[2]) and value or nil
    end or nil
    pieces[#pieces + 1], at = read and ("readers[%d]()"):format(#readers) or tokens[at], last + 1
  end
  local evaluate = load("return " .. table.concat(pieces, " "), "=arithmetic", "t", { readers = readers })
  return evaluate and function()
    local succeeded, value = pcall(evaluate)
    return succeeded and value or nil
  end
end

return expressions
