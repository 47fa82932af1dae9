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
---@return (fun(): number?)? read Nil unless it is arithmetic on literals, and on what `reader_of` can read.
function expressions.number_of(version, item, range, scopes)
  local tokens, pieces, readers, at = version:outline().tokens, {}, {}, range[1]
  while at <= range[2] do
    local last = at
    while tokens[last + 1] == "." do last = last + 2 end
    if syntax.is_name(tokens[at]) then
      local read = tokens[last + 1] ~= "(" and expressions.reader_of(version, item, { at, last }, scopes)
      if not read then return nil end
      readers[#readers + 1] = read
    elseif not (tonumber(tokens[at]) or tokens[at]:find("^[-+*/()]+$")) then
      return nil
    end
    pieces[#pieces + 1], at = syntax.is_name(tokens[at]) and ("values[%d]"):format(#readers) or tokens[at], last + 1
  end
  local evaluate = load("local values = ... return " .. table.concat(pieces, " "), "=number", "t", {})
  return evaluate and function()
    local values = {}
    for index, read in ipairs(readers) do values[index] = tonumber((read())) end
    return tonumber((select(2, pcall(evaluate, values))))
  end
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

return expressions
