-- A figure's fields, or the game's own, as rows of text. Reading them runs none of the game's code.
local locals = require "enginejs.game.inspector.locals"
local reflect = require "enginejs.shared.native.reflect"
local reloading = require "enginejs.game.native.reloading"

---@class Row
---@field path any[] The keys that lead to it from the figure.
---@field id string
---@field text string
---@field type string Lua's name for it, or "branch".
---@field open? boolean
---@field source? string What to start an edit from; nil if it cannot be edited.

local tree = {}

local KEY_LIMIT, DEPTH_LIMIT, TEXT_LIMIT = 200, 6, 200
local COMPONENTS = { transform = true, rigido = true }
local ALWAYS_SHOWN = { x = true, y = true, vx = true, vy = true, colision = true }

---@param value any
---@return string
function tree.brief(value)
  if type(value) == "string" then return (("%q"):format(value:sub(1, TEXT_LIMIT)):gsub("\\\n", "\\n")) end
  if math.type(value) == "float" then return ("%.7g"):format(value) end
  if type(value) == "table" and rawlen(value) > 0 then return ("{%d items}"):format(rawlen(value)) end
  if type(value) == "table" then return next(value) == nil and "{}" or "{…}" end
  if type(value) == "userdata" then return reflect.type_of(value) and tostring(value) or "userdata" end
  if type(value) == "function" or type(value) == "thread" then return type(value) end
  return ("%s"):format(value)
end

---@param a string|number
---@param b string|number
---@return boolean
local function key_precedes(a, b)
  if type(a) ~= type(b) then return type(a) == "number" end
  return a < b
end

---@param source table
---@return (string|number)[]
function tree.keys_of(source)
  local keys = {}
  for key in next, source do
    if type(key) == "string" or type(key) == "number" then keys[#keys + 1] = key end
    if #keys == KEY_LIMIT then break end
  end
  table.sort(keys, key_precedes)
  return keys
end

---@param node any
---@return boolean # Whether its metamethods, if any, are the game's.
local function is_game_table(node)
  return type(node) == "table" and node ~= g and node ~= locals.scope
end

---@param node any
---@param key any
---@param value any
local function write(node, key, value)
  if is_game_table(node) then rawset(node, key, value) else node[key] = value end
end

---@param node any
---@param key any
---@return any
local function read(node, key)
  if is_game_table(node) then return rawget(node, key) end
  local readable, value = pcall(function() return node[key] end)
  if readable then return value end
end

---A computed property has no declared default, so there zero and an empty list count as unset.
---@param value any What reloading.describe gives.
---@param default any
---@return boolean
local function is_set(value, default)
  if type(value) == "table" then return next(value) ~= nil end
  return value ~= nil and (value ~= 0 or default ~= nil)
end

---@param object any
---@param briefly boolean Only what is not at its default.
---@return string[]
local function properties_of(object, briefly)
  local shown, names, defaults = briefly and reloading.describe(object), reloading.describe_type(object)
  if reflect.type_of(object) == "Rigido" then table.insert(names, "colision") end
  local keys, own = {}, reflect.fields_of(object) or {}
  for _, name in ipairs(tree.keys_of(own)) do keys[#keys + 1] = type(own[name]) ~= "function" and name or nil end
  table.sort(names, function(a, b) return COMPONENTS[a] and not COMPONENTS[b] end)
  for _, name in ipairs(names) do
    if not shown or is_set(shown[name], defaults[name]) or ALWAYS_SHOWN[name] then keys[#keys + 1] = name end
  end
  return keys
end

---@param node any
---@param briefly boolean
---@return any[]
local function children_of(node, briefly)
  if node == locals.scope then
    local names = {}
    for _, name in ipairs(locals.names()) do names[name] = type(node[name]) ~= "function" or nil end
    return tree.keys_of(names)
  end
  if node == g or reflect.type_of(node) then return properties_of(node, briefly) end
  return tree.keys_of(node)
end

---@param value any
---@return boolean
local function is_branch(value)
  return type(value) == "table" and next(value) ~= nil or reflect.type_of(value) ~= nil or rawequal(value, locals.scope)
end

---@param value any
---@return string?
local function source_of(value)
  if type(value) == "string" then return #value <= TEXT_LIMIT and value or nil end
  if value == nil or type(value) == "boolean" or type(value) == "number" then return tree.brief(value) end
end

---A branch at the top starts open, if it is the game's locals, or half open, if it is a component.
---@param rows Row[]
---@param node any
---@param parent { path: any[], id: string }
---@param briefly boolean
---@param toggled table<string, boolean>
local function add_rows(rows, node, parent, briefly, toggled)
  for _, key in ipairs(children_of(node, briefly)) do
    local value, path = read(node, key), { table.unpack(parent.path) }
    path[#path + 1] = key
    local row = { path = path, id = parent.id .. "." .. key, text = tree.brief(value), type = type(value) }
    row.source, rows[#rows + 1] = source_of(value), row
    if is_branch(value) and #path < DEPTH_LIMIT then
      local starts_open = rawequal(value, locals.scope) or rawequal(value, g)
      local is_component = #path == 1 and COMPONENTS[key]
      row.type, row.open = "branch", starts_open ~= (toggled[row.id] == true)
      row.text = starts_open and "" or is_component and (row.open and "fewer" or "more…") or row.text
      if row.open or is_component then add_rows(rows, value, row, not row.open, toggled) end
    end
  end
end

---@param figure Figura?
---@return any
local function root_of(figure)
  return figure or { script = locals.scope, settings = g }
end

---@param figure Figura? Nil for the game's locals and settings.
---@param toggled table<string, boolean> The ids of the branches that have been clicked open or shut.
---@return Row[]
function tree.rows(figure, toggled)
  local rows = {}
  add_rows(rows, root_of(figure), { path = {}, id = "" }, false, toggled)
  return rows
end

---@param text string
---@return any
local function evaluate(text)
  local chunk, problem = load("return " .. text, "=field", "t", locals.scope)
  local value = (chunk or error(problem, 0))()
  if value == nil and text ~= "nil" then error(("'%s' is nil"):format(text), 0) end
  return value
end

---A string stays a string, and anything else is a Lua expression. An empty field takes either.
---@param figure Figura?
---@param path any[]
---@param text string
function tree.assign(figure, path, text)
  local node, key = root_of(figure), path[#path]
  for index = 1, #path - 1 do node = read(node, path[index]) end
  local old = read(node, key)
  if type(old) == "string" then return write(node, key, text) end
  local evaluated, value = pcall(evaluate, text)
  if not evaluated and old ~= nil then error(value, 0) end
  if evaluated then write(node, key, value) else write(node, key, text) end
end

return tree
