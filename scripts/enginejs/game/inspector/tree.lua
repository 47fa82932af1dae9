-- A figure's fields, or the game's own, as rows of text. A function's are the locals that it has captured. Reading
-- them runs none of the game's code.
local joints = require "enginejs.game.native.joints"
local locals = require "enginejs.game.inspector.locals"
local reflect = require "enginejs.shared.native.reflect"
local reloading = require "enginejs.game.native.reloading"
local scope = require "enginejs.game.inspector.scope"
local state = require "enginejs.game.state"
local upvalues = require "enginejs.game.inspector.upvalues"

---@class Row
---@field path any[] The keys that lead to it from the figure.
---@field id string
---@field text string
---@field type string Lua's name for it, or "branch".
---@field open? boolean
---@field is_position? boolean The text is a function's "file:line".
---@field source? string What to start an edit from; nil if it cannot be edited.

local tree = {}

local KEY_LIMIT, DEPTH_LIMIT, TEXT_LIMIT = 200, 8, 200
local COMPONENTS = { transform = true, rigido = true }
local SECTIONS = { "script", "listeners", "timers", "settings" }
local JOINTS = "(joints)" -- A figure's row for them. They need no variable, so it may be the only way to one.
---What is worth seeing of a type beside its state.
local READINGS = {
  Rigido = { "colision", "dormido" }, Union = { "tipo", "a", "b", "x", "y", "recorrido", "tension", "activa" },
}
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
  if type(node) == "function" then return upvalues.set(node, key, value) end
  if is_game_table(node) then rawset(node, key, value) else node[key] = value end
end

---@param node any
---@param key any
---@return any
local function read(node, key)
  if type(node) == "function" then return upvalues.get(node, key) end
  if is_game_table(node) then return rawget(node, key) end
  if key == JOINTS and reflect.type_of(node) == "Figura" then return joints.of(node) end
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
  for _, name in ipairs(READINGS[reflect.type_of(object)] or {}) do table.insert(names, name) end
  local keys, own = {}, reflect.fields_of(object) or {}
  for _, name in ipairs(tree.keys_of(own)) do keys[#keys + 1] = type(own[name]) ~= "function" and name or nil end
  for _, name in ipairs(tree.keys_of(own)) do keys[#keys + 1] = type(own[name]) == "function" and name or nil end
  table.sort(names, function(a, b) return COMPONENTS[a] and not COMPONENTS[b] end)
  for _, name in ipairs(names) do
    if not shown or is_set(shown[name], defaults[name]) or ALWAYS_SHOWN[name] then keys[#keys + 1] = name end
  end
  if reflect.type_of(object) == "Figura" and joints.of(object)[1] then keys[#keys + 1] = JOINTS end
  return keys
end

---A function is left out if all that it has captured is listed beside it.
---@return string[]
local function script_names()
  local declared, shown, values = {}, {}, locals.values()
  for _, name in ipairs(locals.names()) do declared[name] = true end
  for name in next, declared do
    local value = values[name]
    shown[name] = type(value) ~= "function" or nil
    for captured in next, upvalues.of(value) do shown[name] = shown[name] or not declared[captured] or nil end
  end
  return tree.keys_of(shown)
end

---@param node any
---@param briefly boolean
---@return any[]
local function children_of(node, briefly)
  if node == locals.scope then return script_names() end
  if node == g or reflect.type_of(node) then return properties_of(node, briefly) end
  return tree.keys_of(type(node) == "function" and upvalues.of(node) or node)
end

---@param value any
---@return boolean
local function is_branch(value)
  if type(value) == "function" then return next(upvalues.of(value)) ~= nil end
  return type(value) == "table" and next(value) ~= nil or reflect.type_of(value) ~= nil or rawequal(value, locals.scope)
end

---@param value any
---@return string?
local function source_of(value)
  if type(value) == "string" then return #value <= TEXT_LIMIT and value or nil end
  if value == nil or type(value) == "boolean" or type(value) == "number" then return tree.brief(value) end
end

---The game's sections start open, but for its timers. A figure's components start half open.
---@param rows Row[]
---@param node any
---@param keys any[]
---@param parent { path: any[], id: string, is_game?: boolean }
---@param toggled table<string, boolean>
local function add_rows(rows, node, keys, parent, toggled)
  if rawequal(node, locals.scope) then node = locals.values() end
  for _, key in ipairs(keys) do
    local value, path = read(node, key), { table.unpack(parent.path) }
    path[#path + 1] = key
    local row = { path = path, id = parent.id .. "." .. key, text = tree.brief(value), type = type(value) }
    row.source, rows[#rows + 1] = source_of(value), row
    local file, line = upvalues.definition_of(value)
    if file then row.text, row.is_position = file .. ":" .. line, true end
    if is_branch(value) and #path < DEPTH_LIMIT then
      local is_component = #path == 1 and COMPONENTS[key]
      row.type, row.open = "branch", (parent.is_game == true and key ~= "timers") ~= (toggled[row.id] == true)
      row.text = parent.is_game and "" or is_component and (row.open and "fewer" or "more…") or row.text
      if row.open or is_component then add_rows(rows, value, children_of(value, not row.open), row, toggled) end
    end
  end
end

---A name tells the kind and the line, so that it stays with its timer while others come and go.
---@return table<string, any> actions Of the timers and routines that have not ended.
local function timer_actions()
  local actions, counts, total = {}, {}, 0
  for _, timer in ipairs(state.timers or {}) do
    if total == KEY_LIMIT then break end
    if not rawget(timer, "done") then
      local action = rawget(timer, "action")
      local kind = rawget(timer, "arguments") and "Rutina" or rawget(timer, "repeats") and "Cada" or "Despues"
      local _, line = upvalues.definition_of(action)
      local name = line and kind .. " " .. line or kind
      counts[name], total = (counts[name] or 0) + 1, total + 1
      actions[counts[name] > 1 and ("%s (%d)"):format(name, counts[name]) or name] = action
    end
  end
  return actions
end

---@param figure Figura?
---@return any
local function root_of(figure)
  return figure or { script = locals.scope, listeners = reflect.listeners(), timers = timer_actions(), settings = g }
end

---@param figure Figura? Nil for the game's own sections.
---@param toggled table<string, boolean> The ids of the branches that have been clicked open or shut.
---@return Row[]
function tree.rows(figure, toggled)
  local rows, root, keys = {}, root_of(figure), figure and children_of(figure, false) or {}
  for _, name in ipairs(figure and {} or SECTIONS) do keys[#keys + 1] = is_branch(root[name]) and name or nil end
  add_rows(rows, root, keys, { path = {}, id = "", is_game = not figure }, toggled)
  return rows
end

---@param text string
---@param figure Figura?
---@return any
local function evaluate(text, figure)
  local chunk, problem = load("return " .. text, "=field", "t", scope.new(figure))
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
  if node == nil then error(("'%s' is no longer there"):format(path[#path - 1]), 0) end
  local old = read(node, key)
  if type(old) == "string" then return write(node, key, text) end
  local evaluated, value = pcall(evaluate, text, figure)
  if not evaluated and old ~= nil then error(value, 0) end
  if evaluated then write(node, key, value) else write(node, key, text) end
end

return tree
