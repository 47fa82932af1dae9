-- Replaces old functions wherever the game holds them. One that the top level made has a counterpart in the
-- new run. One that was made in play gets a closure of its new code, on the upvalues that it had.
local code = require "enginejs.game.reload.code"
local fields = require "enginejs.shared.fields"
local reflect = require "enginejs.shared.native.reflect"
local snapshot = require "enginejs.game.reload.snapshot"

---@class Upgrade
---@field old_code Code
---@field new_code Code
---@field replaced table<function, function>
---@field locals table<string, Cell|false> The live top-level locals, by "path:name".
---@field left_behind table<function, Prototype>
---@field notes table<string, boolean> What the user should know has not changed.
---@field successors? table<Prototype, Prototype>

local closures = {}

---Closures whose new code wants a variable that they never captured. A later edit may suit them again.
---@type table<function, Prototype>
local left_behind = setmetatable({}, { __mode = "k" })

---@param upgrade Upgrade
---@param closure function
---@param text string
local function note(upgrade, closure, text)
  local line = debug.getinfo(closure, "S").linedefined
  upgrade.notes[("%s:%d: %s; F5 restarts"):format(code.path_of(closure), line, text)] = true
end

---@param upgrade Upgrade
---@param old function
---@param prototype Prototype
---@return function?
local function rebuild(upgrade, old, prototype)
  local places, new, path = {}, prototype.load(), code.path_of(old)
  for index = 1, debug.getinfo(old, "u").nups do places[debug.getupvalue(old, index)] = index end
  for index, name in ipairs(prototype.upvalues) do
    local cell = prototype.top_level[index] and upgrade.locals[path .. ":" .. name]
    if places[name] then
      debug.upvaluejoin(new, index, old, places[name])
    elseif cell then
      debug.upvaluejoin(new, index, cell.holder, cell.index)
    elseif name == "_ENV" then
      debug.setupvalue(new, index, _G)
    else
      note(upgrade, new, ("functions made in play keep their old code, since it now needs '%s'"):format(name))
      return nil
    end
  end
  return new
end

---@param upgrade Upgrade
---@param old function
---@return function
local function upgraded(upgrade, old)
  if upgrade.replaced[old] then return upgrade.replaced[old] end
  local path = code.path_of(old)
  if upgrade.old_code[path] == upgrade.new_code[path] or code.prototype_of(upgrade.new_code, old) then return old end
  upgrade.successors = upgrade.successors or code.successors(upgrade.old_code, upgrade.new_code, upgrade.replaced)
  local prototype = upgrade.successors[left_behind[old] or code.prototype_of(upgrade.old_code, old) or false]
  local new = prototype and rebuild(upgrade, old, prototype)
  upgrade.replaced[old] = new or old
  upgrade.left_behind[old] = not new and prototype or nil
  return new or old
end

---@param target table
---@param visit fun(value: any): any
local function visit_table(target, visit)
  local moves -- The keys that are replaced, which keep their places.
  for key, value in next, target do
    local new_key, new_value = visit(key), visit(value)
    if type(value) == "function" and new_value ~= value then rawset(target, key, new_value) end
    if type(key) == "function" and new_key ~= key then
      moves = moves or {}
      moves[key] = new_key
    end
  end
  if moves then
    local content = {}
    for key, value in next, target do content[moves[key] or key] = value end
    fields.refill(target, content)
  end
  visit(debug.getmetatable(target))
end

---@param closure function
---@param visit fun(value: any): any
local function visit_upvalues(closure, visit)
  local writable = snapshot.is_script(closure)
  for index = 1, debug.getinfo(closure, "u").nups do
    local _, value = debug.getupvalue(closure, index)
    if writable or type(value) == "thread" then -- What coroutine.wrap returns holds its coroutine.
      local new = visit(value)
      if type(value) == "function" and new ~= value then debug.setupvalue(closure, index, new) end
    end
  end
end

---A suspended coroutine goes on in its old code, but the functions that it calls from here on are new.
---@param thread thread
---@param visit fun(value: any): any
---@param upgrade Upgrade
local function visit_thread(thread, visit, upgrade)
  if coroutine.status(thread) ~= "suspended" then return end
  for level = 0, math.huge do
    local frame = debug.getinfo(thread, level, "f")
    if not frame then return end
    local old = code.prototype_of(upgrade.old_code, frame.func)
    local new_code = old and code.prototype_of(upgrade.new_code, upgraded(upgrade, frame.func))
    if old and new_code and new_code.signature ~= old.signature then
      note(upgrade, upgraded(upgrade, frame.func), "a suspended coroutine goes on in this function's old code")
    end
    visit_upvalues(frame.func, visit)
    for index = 1, math.huge do
      local name, value = debug.getlocal(thread, level, index)
      if not name then break end
      local new = visit(value)
      if type(value) == "function" and new ~= value and not name:match("^%(") then
        debug.setlocal(thread, level, index, new)
      end
    end
  end
end

local visitors = { table = visit_table, ["function"] = visit_upvalues, thread = visit_thread }

---@param upgrade Upgrade
---@param extra_roots any[]
---@param for_good boolean False in a dry run, which could not undo a change to a coroutine.
function closures.replace(upgrade, extra_roots, for_good)
  local seen, pending = snapshot.boundary(), table.move(snapshot.roots, 1, #snapshot.roots, 1, {})
  for _, root in ipairs(snapshot.roots) do seen[root] = true end
  local function visit(value)
    local kind = type(value)
    if kind == "function" then value = upgraded(upgrade, value) end
    local node = kind == "userdata" and reflect.fields_of(value) or value
    if visitors[type(node)] and not seen[node] and (for_good or kind ~= "thread") then
      seen[node], pending[#pending + 1] = true, node
    end
    return value
  end
  visit_table(g, visit)
  for _, own in next, reflect.scene_fields() do visit(own) end
  for _, root in next, extra_roots do visit(root) end
  while #pending > 0 do
    local node = table.remove(pending)
    visitors[type(node)](node, visit, upgrade)
  end
  if not for_good then return end
  for closure, prototype in next, upgrade.left_behind do left_behind[closure] = prototype end
end

---The same for copies of tables, which no walk of the game reaches.
---@param upgrade Upgrade
---@param contents Contents
function closures.replace_in_copies(upgrade, contents)
  for _, content in next, contents do
    visit_table(content, function(value) return type(value) == "function" and upgraded(upgrade, value) or value end)
  end
end

return closures
