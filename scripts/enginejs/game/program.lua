-- Loads and runs a game's scripts, in the game's own Lua state. Paths start at the game's folder.
local game_files = require "enginejs.game.outside.game_files"
local native = require "enginejs.native"

---@class Launch
---@field main string
---@field path string
---@field arguments string[]
---@field seed integer
---@field reloads? boolean
---@field repeats? boolean Whether anything may run the game's code again. If not, it has Lua's own `io` and `os`.
---@field is_replay? boolean
---@field reruns_c_modules? boolean

local program = {
  ---@type Launch
  launch = nil,
  ---Told each path just before it is read or looked for.
  ---@type fun(path: string)?
  on_read = nil,
  ---The names under which the game's own files have been required.
  ---@type table<string, boolean>
  modules = {},
}

---@type table<string, string>
local sources = {}

---The templates of package.path that lead to libraries of the system's, such as busted.
---@type table<string, boolean>
local system_templates = {}

---Compiles one of the game's files. Hot reload replaces this, to see the file's locals.
---@param path string
---@param source string
---@param environment any
---@return function? chunk
---@return string? problem
function program.compile(path, source, environment)
  return load(source, "@" .. path, "t", environment)
end

---Runs a part of the game that hot reload treats as it does the top level: when the code changes, `again`
---is run on the state that this run began with, and the difference is merged. Hot reload replaces this too.
---@param name string A later episode of the same name takes this one's place.
---@param run function
---@param again function
function program.run_episode(name, run, again) -- luacheck: no unused args
  run()
end

---Builds a scene. `enginejs.scenes.rebuild` must do the same again.
---@param _ string The scene's name.
---@param builder function
function program.run_builder(_, builder, ...)
  local arguments = table.pack(...)
  program.run_episode("scene", function() builder(table.unpack(arguments, 1, arguments.n)) end,
    function() require("enginejs.game.scenes").rebuild() end)
end

---@type function[]?
local deferred

---Calls `act` now; or, from the top level, when that has finished, as if just before its `Animar`.
---A reload's second run of the top level never gets to it.
---@param act function
function program.after_top_level(act)
  if deferred then deferred[#deferred + 1] = act else act() end
end

---@param path string
---@return string? source The text that was last loaded from the path.
function program.source_of(path)
  return sources[path]
end

---@param ending string
---@return string?
function program.script_ending_in(ending)
  for path in pairs(sources) do
    if path:sub(-#ending) == ending then return path end
  end
end

---@param path string
---@return string? bytes
---@return string? problem
function program.LeerArchivo(path)
  if type(path) ~= "string" then native.fail("g.LeerArchivo: ruta must be a string, got " .. type(path)) end
  if program.on_read then program.on_read(native.normalize_path(path)) end
  return game_files.read(path)
end

---Whether the game has a step listener that nothing will ever call.
---@return boolean
function program.forgot_to_animate()
  local count = 0
  for _ in next, native.listeners do count = count + 1 end
  return count == 1 and native.listeners.updateListener ~= nil and not g.animando and g.tiempo == 0
end

---A script's text, without a byte order mark or a "#!" line.
---@param path string Normalised.
---@return string? source
---@return string? problem
function program.read(path)
  if program.on_read then program.on_read(path) end
  local source, problem = game_files.read(path)
  if not source then return nil, problem end
  if source:match("^\255\254") or source:match("^\254\255") then
    return nil, path .. ":1: the file is UTF-16; save it as UTF-8"
  end
  if source:match("^\27") then return nil, path .. ":1: the file begins as compiled Lua does; only source text runs" end
  source = source:gsub("^\239\187\191", ""):gsub("^#[^\r\n]*", "")
  local is_mid_save = source == "" and sources[path] and native.rehearsing()
  if not is_mid_save then sources[path] = source end
  return sources[path]
end

---As `loadfile`, for text alone: a malformed binary chunk could crash the process.
---@param path string
---@return function? chunk
---@return string? problem
local function load_file(path, _, ...)
  if type(path) ~= "string" then native.fail("the path of a script must be a string, got " .. type(path)) end
  path = native.normalize_path(path)
  local source, problem = program.read(path)
  if not source then return nil, problem end
  if select("#", ...) > 0 then return program.compile(path, source, (...)) end
  return program.compile(path, source, _G)
end

---@param path string
---@return any ...
local function run_file(path, ...)
  local chunk, problem = load_file(path)
  if not chunk then error(problem, 0) end
  return chunk(...)
end

---@param name string
---@param path string
---@return any module
local function load_module(name, path)
  program.modules[name] = true
  local function run()
    local module = run_file(path, name, path)
    if module == nil then module = package.loaded[name] end
    package.loaded[name] = module == nil or module
  end
  program.run_episode("require " .. name, run, run)
  return package.loaded[name]
end

---Takes the place of Lua's searcher for Lua files.
---@param name string
---@return function|string loader
---@return string? path
local function search(name)
  local relative, misses = name:gsub("%.", "/"), {}
  for template in package.path:gmatch("[^;]+") do
    local path = template:gsub("%?", function() return relative end)
    if system_templates[template] then
      local file <close> = io.open(path)
      if file then return assert(loadfile(path)), path end
    else
      if program.on_read then program.on_read(native.normalize_path(path)) end
      if game_files.exists(path) then return load_module, path end
      misses[#misses + 1] = select(2, game_files.read(path))
    end
  end
  return table.concat(misses, "\n\t")
end

local function use_game_folder()
  local templates = { "?.lua", "?/init.lua" }
  for template in package.path:gmatch("[^;]+") do
    if template:match("^/") then
      templates[#templates + 1], system_templates[template] = template, true
    end
  end
  package.path = table.concat(templates, ";")
  package.cpath = package.cpath:gsub(";%./%?%.so", "")
  package.searchers[2] = search
  _G.loadfile = load_file
  _G.dofile = function(path) return run_file(path) end
end

---Readies a fresh Lua state for a game, short of running it.
---@param launch Launch
function program.prepare(launch)
  program.launch = launch
  _G.arg = { [0] = launch.path, table.unpack(launch.arguments) }
  use_game_folder()
  require("enginejs.game.guards").install()
  _G.math.randomseed = function(seed, ...) return math.randomseed(seed or math.random(0), ...) end
  if not launch.repeats then return end
  require("enginejs.game.outside.io").install()
  require("enginejs.game.outside.os").install()
  require("enginejs.game.outside.c_modules").install(launch.reruns_c_modules, launch.is_replay)
end

---Runs the main script from its first line, with the launch's random seed.
---@return function[] deferred What it left for after the top level.
---@return table results
local function run_top_level()
  math.randomseed(program.launch.seed)
  local _ <close> = setmetatable({}, { __close = function() deferred = nil end })
  deferred = {}
  local results = table.pack(run_file(program.launch.main, table.unpack(program.launch.arguments)))
  if require("enginejs.game.state").stage then require("enginejs.game.scenes").settle() end
  native.end_top_level()
  return deferred, results
end

---Runs the main script, and then what it deferred.
---@return any ... What the script returns.
function program.run_main()
  local acts, results = {}, {}
  program.run_episode("main", function() acts, results = run_top_level() end, run_top_level)
  local resume = #acts > 0 and native.suspend_animation()
  for _, act in ipairs(acts) do act() end
  if resume then g.Animar() end
  return table.unpack(results, 1, results.n)
end

---@param launch Launch
function program.start(launch)
  program.prepare(launch)
  if launch.reloads then require("enginejs.game.reload.units").install() end
  program.run_main()
end

return program
