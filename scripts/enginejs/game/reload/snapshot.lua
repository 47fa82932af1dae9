-- A snapshot: a record of all that a game's scripts can reach. In this folder a "thing" is a value with an identity (a
-- table, a function, a coroutine or an engine object), as against a scalar, and "live" means of the running game.
local census = require "enginejs.game.native.census"
local functions = require "enginejs.game.native.functions"
local heap_snapshots = require("enginejs.game.native.reloading").open_snapshots()
local placements = require("enginejs.game.native.joints").placements
local program = require "enginejs.game.program"
local reflect = require "enginejs.shared.native.reflect"
local reloading = require "enginejs.game.native.reloading"
local replaying = require "enginejs.game.native.replaying"
local scene_snapshots = require "enginejs.game.native.scene_snapshots"
local state = require "enginejs.game.state"

---@class Snapshot
---@field heap HeapSnapshot Lua's side.
---@field scene? SceneSnapshot The engine's.
---@field figures Figura[] The key under which `heap` has the scene's order.
---@field scopes function[] The locals of the files, and of the builder, that the run went through.
---@field animating boolean
---@field counter integer
---@field random string
---@field cells? table<any, any> A copy of each Celdas and Lienzo, once it has been described.
---@field labels? table<string, table<string, Figura|false>> Likewise: by id and by nombre; false if several have it.
---@field joints? table<Union, Placement> Likewise: those that hold.
---@field made_joints? table<Union, boolean> Those of them that the run has made, if it was a dry run.

local snapshot = {}

---Fewer figures are quickly described when a save comes. More would hold up each change of scene.
local FEW_FIGURES, MANY_FIGURES = 2000, 20000

---The types whose values stand for themselves. All other values are things.
snapshot.scalar = { string = true, number = true, boolean = true, ["nil"] = true }

---The tables that exist before any script does, and that scripts may change.
local roots = { _G, package.loaded, reflect.listeners(), state, g, package, package.preload, debug.getmetatable("") }
for _, name in ipairs { "coroutine", "debug", "io", "math", "os", "string", "table", "utf8" } do
  table.insert(roots, rawget(_G, name))
end

---@param name any
---@param module any
---@return boolean
local function is_library(name, module)
  return not program.modules[name] and not functions.site(module)
end

---What a walk must not enter: libraries that are not the game's.
---@return table<any, boolean>
local function boundary()
  local outside = {}
  for name, module in next, package.loaded do
    if type(module) == "table" and is_library(name, module) then outside[module] = true end
  end
  for _, root in ipairs(roots) do outside[root] = nil end
  return outside
end

---Lua's side alone.
---@param since HeapSnapshot? Only what is new or has changed since that one is recorded.
---@param scopes function[]
---@param figures any[] And whatever else is to be recorded.
---@return HeapSnapshot
local function take_heap(since, scopes, figures)
  local outermost_first = {}
  for index, scope in ipairs(scopes) do outermost_first[#scopes + 1 - index] = scope end
  -- In this order, so that a thing's first holder is the one that the script names it by.
  return heap_snapshots.take(since, boundary(), outermost_first, roots, { figures })
end

---All that the game can reach, be it only by the locals of a coroutine.
---@param scopes function[]
---@return HeapSnapshot
function snapshot.take_live(scopes)
  local held, figures = census.waiting_values(), reflect.scene_figures()
  table.move(figures, 1, #figures, #held + 1, held)
  return take_heap(nil, scopes, held)
end

---The game's data that none of its constructors has made, such as a save that it has loaded or a figure's copy has.
---@param live HeapSnapshot From `take_live`.
---@return table[]
function snapshot.tables_without_a_site(live)
  local found, is_data = {}, {}
  for _, root in ipairs(roots) do is_data[root] = false end
  for _, thing in ipairs(live:tables()) do -- Each comes after its holder.
    local holder, metatable = live:holder(thing), debug.getmetatable(thing)
    local is_held = holder ~= nil and (type(holder) ~= "table" or rawequal(holder, _G) or is_data[holder])
    local is_plain = is_held and is_data[thing] == nil and not functions.site(thing)
      and (not metatable or functions.site(metatable) ~= nil)
    is_data[thing], found[#found + 1] = is_plain or functions.site(thing) ~= nil, is_plain and thing or nil
  end
  return found
end

---@param since HeapSnapshot?
---@param scopes function[]
---@param earlier? SceneSnapshot|false Has the engine objects that need be saved beside the new ones, if not all that
---`since` has. With false, the engine's side is left out.
---@return Snapshot
function snapshot.take(since, scopes, earlier)
  local figures = earlier == false and {} or reflect.scene_figures()
  local recorded = {
    heap = take_heap(since, scopes, figures), figures = figures, scopes = scopes,
    animating = g.animando, counter = g.contador, random = replaying.random_state(math.random),
  }
  if earlier == false then return recorded end
  local objects = recorded.heap:objects(not earlier, earlier and scene_snapshots.objects_of(earlier) or {})
  objects[#objects + 1] = g
  recorded.scene = scene_snapshots.take(objects)
  return recorded
end

---Records the properties of engine objects as they are now. That costs too much to do for a snapshot that may never be
---compared.
---@param recorded Snapshot
---@param scene SceneSnapshot
function snapshot.describe_present(recorded, scene)
  local objects = scene_snapshots.objects_of(scene)
  recorded.cells, recorded.joints = reloading.copy_contents(objects), placements(objects)
  recorded.labels = { id = {}, nombre = {} }
  for _, figure in ipairs(reloading.labelled(objects)) do
    for label, owners in next, recorded.labels do
      local name = select(2, reloading.read_property(figure, label))
      if name then owners[name] = owners[name] == nil and figure end
    end
  end
  objects[#objects + 1] = g
  recorded.heap:describe(objects)
end

---Spares the first save of a crowded scene a fifth of its time. Call it while the game is as the snapshot has it.
---A game without a window is seldom saved to.
---@param recorded Snapshot
function snapshot.describe_ahead(recorded)
  local count = #recorded.figures
  if program.launch.has_window and recorded.scene and count >= FEW_FIGURES and count <= MANY_FIGURES then
    snapshot.describe_present(recorded, recorded.scene)
  end
end

---@param recorded Snapshot
---@param scene SceneSnapshot
function snapshot.describe(recorded, scene)
  scene_snapshots.dry_run(scene, function() snapshot.describe_present(recorded, scene) end)
end

---Makes Lua's side as it was. Libraries that have been loaded since stay loaded.
---@param recorded Snapshot
---@param undo any[]
function snapshot.restore(recorded, undo)
  local loaded = reflect.copy_table(package.loaded)
  recorded.heap:restore(undo)
  for name, module in next, loaded do
    if rawget(package.loaded, name) == nil and is_library(name, module) then rawset(package.loaded, name, module) end
  end
  replaying.random_state(math.random, recorded.random)
end

---Makes Lua's side as a snapshot has it until the result is closed, which also undoes what has been done meanwhile to
---the things in the snapshot.
---@param recorded Snapshot
---@return table
function snapshot.entered(recorded)
  local undo, random = {}, replaying.random_state(math.random)
  local guard = setmetatable({}, {
    __close = function()
      snapshot.restore(recorded, {})
      heap_snapshots.undo(undo)
      replaying.random_state(math.random, random)
    end,
  })
  snapshot.restore(recorded, undo)
  return guard
end

---@param scene SceneSnapshot
---@return fun(thing: any): boolean? holds Whether it is an engine object that the snapshot has.
function snapshot.tester(scene)
  local objects
  return function(thing)
    if type(thing) ~= "userdata" then return rawequal(thing, g) end
    if not objects then
      objects = {}
      for _, object in ipairs(scene_snapshots.objects_of(scene)) do objects[object] = true end
    end
    return objects[thing]
  end
end

---Lets go of what it holds now, instead of when it is collected.
---@param recorded Snapshot
function snapshot.drop(recorded)
  recorded.heap:drop()
  if recorded.scene then scene_snapshots.drop(recorded.scene) end
end

return snapshot
