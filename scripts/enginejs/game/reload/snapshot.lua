-- A snapshot: a copy of all that a game's scripts can reach. In this folder a "thing" is a value with an identity (a
-- table, a function, a coroutine or an engine object), as against a scalar, and "live" means of the running game.
local fields = require "enginejs.shared.fields"
local program = require "enginejs.game.program"
local reflect = require "enginejs.shared.native.reflect"
local reloading = require "enginejs.game.native.reloading"
local scene_snapshots = require "enginejs.game.native.scene_snapshots"
local state = require "enginejs.game.state"

---An upvalue, which several closures may share.
---@class Cell
---@field id lightuserdata
---@field name string
---@field value any
---@field holder function With `index`, a way to reach it.
---@field index integer

---The top-level locals of one file, as its run ended.
---@class Scope
---@field path string
---@field names string[]
---@field values any[]

---@class Snapshot
---@field tables Contents
---@field metatables table<table, table>
---@field closures table<function, Cell[]>
---@field cells table<lightuserdata, Cell>
---@field owners table<Figura, table> The table of fields of each figure that had one.
---@field scene SceneSnapshot
---@field settings table<string, any>
---@field functions? table<string, function> Those of `g`, which a script may have wrapped.
---@field animating boolean
---@field scopes Scope[]
---@field random string
---@field alias table<any, any> The live thing that each recorded one stands for, where that is another.
---@field origins? table<Figura, integer> In a dry run, the call of a top level that added each figure.
---@field locals? table<string, Cell|false> Its top-level locals by "path:name", once they are known.
---@field objects? table<any, table> Each engine object's properties and fields; see `describe`.
---@field object_list? any[] The same objects, in the order in which they lie in memory.
---@field labelled? table<any, table> Those of them that have an id or a nombre.
---@field figures? Figura[] The scene's order; likewise.

local snapshot = {}

---The tables that exist before any script does, and that scripts may change.
snapshot.roots = { _G, package.loaded, package, package.preload, reflect.listeners(), state, debug.getmetatable("") }
for _, name in ipairs { "coroutine", "debug", "io", "math", "os", "string", "table", "utf8" } do
  table.insert(snapshot.roots, rawget(_G, name))
end

---Whether a function was compiled from the game's own text, as against C, the engine or a system library.
---@param closure function
---@return boolean
function snapshot.is_script(closure)
  local source = debug.getinfo(closure, "S").source
  local mark = source:sub(1, 1)
  if mark == "@" then return program.source_of(source:sub(2)) ~= nil end
  return source ~= "=[C]" and source:sub(1, 10) ~= "=enginejs/"
end

---What a walk must not enter: `g`, and libraries that are not the game's.
---@return table<any, boolean>
function snapshot.boundary()
  local outside = { [g] = true }
  for name, module in next, package.loaded do
    if not program.modules[name] and type(module) == "table" then outside[module] = true end
  end
  return outside
end

---@param recorded Snapshot
---@param closure function
---@param reach fun(value: any)
local function record_closure(recorded, closure, reach)
  local own = {}
  for index = 1, math.huge do
    local name, value = debug.getupvalue(closure, index)
    if not name then break end
    local id = debug.upvalueid(closure, index)
    recorded.cells[id] = recorded.cells[id] or { id = id, name = name, value = value, holder = closure, index = index }
    own[index] = recorded.cells[id]
    reach(value)
  end
  recorded.closures[closure] = own
end

---The types whose values stand for themselves. All other values are things.
local scalar = { string = true, number = true, boolean = true, ["nil"] = true }
snapshot.scalar = scalar

---@param recorded Snapshot
---@param target table
---@param reach fun(value: any)
local function record_table(recorded, target, reach)
  for key, value in next, target do
    if not scalar[type(key)] then reach(key) end
    if not scalar[type(value)] then reach(value) end
  end
  recorded.tables[target], recorded.metatables[target] = reflect.copy_table(target), debug.getmetatable(target)
  reach(recorded.metatables[target])
end

---@param scopes? Scope[]
---@return Snapshot
function snapshot.take(scopes)
  local recorded = {
    tables = {}, metatables = {}, closures = {}, cells = {}, alias = {},
    scopes = scopes or {},
    owners = reflect.scene_fields(),
    settings = reloading.describe(g),
    functions = reflect.copy_table(g),
    animating = g.animando,
    random = reloading.random_state(math.random),
  }
  local seen, objects = snapshot.boundary(), { g }
  local pending = table.move(snapshot.roots, 1, #snapshot.roots, 1, {})
  local function reach(value)
    if scalar[type(value)] or seen[value] then return end
    if type(value) ~= "userdata" then
      seen[value], pending[#pending + 1] = true, value
    elseif reflect.type_of(value) then
      local own = reflect.fields_of(value)
      objects[#objects + 1] = value
      if own then seen[value], seen[own], recorded.owners[value], pending[#pending + 1] = true, true, own, own end
    end
  end
  for _, root in ipairs(snapshot.roots) do seen[root] = true end
  for _, own in next, recorded.owners do reach(own) end
  for _, wrapper in next, recorded.functions do reach(wrapper) end
  for _, scope in ipairs(recorded.scopes) do
    for index = 1, #scope.names do reach(scope.values[index]) end
  end
  while #pending > 0 do
    local node = table.remove(pending)
    if type(node) == "table" then
      record_table(recorded, node, reach)
    elseif type(node) == "function" and snapshot.is_script(node) then
      record_closure(recorded, node, reach)
    end
  end
  recorded.scene = scene_snapshots.take(objects)
  return recorded
end

---Fills in `objects` and `figures`, which cost too much to keep for a snapshot that may never be compared.
---@param recorded Snapshot
function snapshot.describe(recorded)
  if recorded.objects then return end
  local objects, labelled, figures = { [g] = recorded.settings }, {}, {}
  scene_snapshots.dry_run(recorded.scene, function()
    recorded.object_list = scene_snapshots.objects_of(recorded.scene)
    for _, object in ipairs(recorded.object_list) do
      local content = reloading.describe(object)
      local own = recorded.owners[object]
      if own then
        fields.visible(recorded.tables[own], content)
      elseif reflect.type_of(object) == "Celdas" then
        content.cells = reloading.clone(object)
      end
      if content.id or content.nombre then labelled[object] = content end
      objects[object] = content
    end
    for index, figure in ipairs(g.figuras) do figures[index] = figure end
  end)
  recorded.objects, recorded.labelled, recorded.figures = objects, labelled, figures
end

---Makes the Lua side as it was, and returns what puts it back.
---@param recorded Snapshot
---@return function leave
local function enter(recorded)
  local tables, metatables, values, random = {}, {}, {}, reloading.random_state(math.random)
  local function swap(target, content, metatable)
    tables[target], metatables[target] = reflect.copy_table(target), debug.getmetatable(target)
    reflect.assign_table(target, content)
    debug.setmetatable(target, metatable)
  end
  for target, content in next, recorded.tables do swap(target, content, recorded.metatables[target]) end
  if recorded.functions then swap(g, recorded.functions, debug.getmetatable(g)) end
  for name, module in next, tables[package.loaded] or {} do
    if not program.modules[name] and rawget(package.loaded, name) == nil then rawset(package.loaded, name, module) end
  end
  local objects = scene_snapshots.objects_of(recorded.scene)
  for _, object in ipairs(objects) do
    local own = not recorded.owners[object] and reflect.fields_of(object)
    if own then swap(own, {}) end
  end
  for _, cell in next, recorded.cells do
    values[cell] = { select(2, debug.getupvalue(cell.holder, cell.index)) }
    debug.setupvalue(cell.holder, cell.index, cell.value)
  end
  reloading.random_state(math.random, recorded.random)
  return function()
    for _, object in ipairs(objects) do
      local own = reflect.fields_of(object)
      if own and not tables[own] then fields.refill(own, {}) end
    end
    for target, content in next, tables do
      reflect.assign_table(target, content)
      debug.setmetatable(target, metatables[target])
    end
    for cell, value in next, values do debug.setupvalue(cell.holder, cell.index, value[1]) end
    reloading.random_state(math.random, random)
  end
end

---Makes the Lua side as a snapshot has it until the result is closed.
---@param recorded Snapshot
---@return table
function snapshot.entered(recorded)
  return setmetatable({}, { __close = enter(recorded) })
end

---What Animar saved, in a form that can be entered.
---@param saved Backup
---@param scene SceneSnapshot
---@return Snapshot
function snapshot.of_backup(saved, scene)
  local metatables = {}
  for target in next, saved.contents do metatables[target] = debug.getmetatable(target) end
  local random = reloading.random_state(math.random)
  ---@diagnostic disable-next-line: missing-fields
  return { tables = saved.contents, metatables = metatables, owners = saved.owners, cells = {}, scene = scene,
    random = random }
end

---Lets go of the snapshot's engine objects now, instead of when it is collected.
---@param recorded Snapshot
function snapshot.drop(recorded)
  scene_snapshots.drop(recorded.scene)
end

return snapshot
