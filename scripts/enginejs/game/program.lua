-- Loads and runs a game's scripts, in the game's own Lua state. Paths start at the game's folder.
local disk = require "enginejs.shared.native.disk"
local errors = require "enginejs.shared.native.errors"
local game_files = require "enginejs.game.outside.game_files"
local simulation = require "enginejs.game.native.simulation"
local vfs = require "enginejs.shared.native.vfs"

---@class Launch
---@field main string
---@field path string
---@field arguments string[]
---@field seed integer
---@field reloads? boolean
---@field repeats? boolean Whether anything may run the game's code again. If not, it has Lua's own `io` and `os`.
---@field has_window? boolean
---@field is_replay? boolean
---@field reruns_c_modules? boolean

local program = {
  ---@type Launch
  launch = nil,
  ---Told each path that is looked for, or read by other means than `read_file`.
  ---@type fun(path: string)?
  on_read = nil,
  ---Reads one of the game's files. Hot reload replaces this, and the two that compile.
  read_file = game_files.read,
  ---Told each scene's builder just before it is called.
  ---@type fun(builder: any)?
  before_builder = nil,
  ---The names under which the game's own files have been required.
  ---@type table<string, boolean>
  modules = {},
}

---@type table<string, string>
local sources = {}

---The templates of package.path that lead to libraries of the system's, such as busted.
---@type table<string, boolean>
local system_templates = {}

---What a script's `load` does.
---@param text string|function
---@param name string?
---@param environment any
---@return function? chunk
---@return string? problem
function program.load(text, name, environment)
  return load(text, name, "t", environment)
end

---Compiles one of the game's files.
---@param path string
---@param source string
---@param environment any
---@return function? chunk
---@return string? problem
function program.compile(path, source, environment)
  return load(source, "@" .. path, "t", environment)
end

---Runs a unit: code that hot reload treats as it does the top level. When the code changes, `again`
---is run on the state that this run began with, and the difference is merged. Hot reload replaces this too.
---@param name string A later unit of the same name takes this one's place.
---@param run function
---@param again function
function program.run_unit(name, run, again) -- luacheck: no unused args
  run()
end

---@type function[]?
local deferred

---Calls `act` now; or, from the top level, when that has finished, as if just before its `Animar`.
---A reload's dry run of the top level never gets to it.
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
  if type(path) ~= "string" then errors.fail("g.LeerArchivo: ruta must be a string, got " .. type(path)) end
  return program.read_file(path)
end

---@param bytes string
---@return string source Without a byte order mark or a "#!" line.
function program.as_source(bytes)
  return (bytes:gsub("^\239\187\191", ""):gsub("^#[^\r\n]*", ""))
end

---@param path string Normalised.
---@return string? source
---@return string? problem
function program.read(path)
  local source, problem = program.read_file(path)
  if not source then return nil, problem end
  if source:match("^\255\254") or source:match("^\254\255") then
    return nil, path .. ":1: the file is UTF-16; save it as UTF-8"
  end
  if source:match("^\27") then return nil, path .. ":1: the file begins as compiled Lua does; only source text runs" end
  source = program.as_source(source)
  local is_mid_save = source == "" and sources[path] and simulation.is_dry_run()
  if is_mid_save then return sources[path] end
  if not (sources[path] and simulation.is_dry_run()) then sources[path] = source end
  return source
end

---As `loadfile`, for text alone: a malformed binary chunk could crash the process.
---@param path string
---@return function? chunk
---@return string? problem
local function load_file(path, _, ...)
  if type(path) ~= "string" then errors.fail("the path of a script must be a string, got " .. type(path)) end
  path = vfs.normalize(path)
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

---Runs one of the game's own modules, as a unit.
---@param name string
---@param run fun(): any Gives the module.
---@param again fun(): any
---@return any module
function program.run_module(name, run, again)
  program.modules[name] = true
  local function storing(loader)
    return function()
      local module = loader()
      if module == nil then module = rawget(package.loaded, name) end
      rawset(package.loaded, name, module == nil or module)
    end
  end
  program.run_unit("require " .. name, storing(run), storing(again))
  return rawget(package.loaded, name)
end

---@param name string
---@param path string
---@return any module
local function load_module(name, path)
  local function run() return (run_file(path, name, path)) end
  return program.run_module(name, run, run)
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
      if program.on_read then program.on_read(vfs.normalize(path)) end
      if game_files.exists(path) then return load_module, path end
      misses[#misses + 1] = select(2, game_files.read(path))
    end
  end
  return table.concat(misses, "\n\t")
end

---Has `require`, `loadfile` and `dofile` read from the game's folder.
function program.install()
  local templates = { "?.lua", "?/init.lua" }
  for template in package.path:gmatch("[^;]+") do
    if disk.is_absolute(template) then
      templates[#templates + 1], system_templates[template] = template, true
    end
  end
  package.path = table.concat(templates, ";")
  package.cpath = package.cpath:gsub(";%./%?%.so", "")
  package.searchers[2] = search
  _G.loadfile = load_file
  _G.dofile = function(path) return run_file(path) end
end

---Runs the main script's top level.
---@return function[] deferred What it left for `after_top_level`.
---@return table results
function program.run_top_level()
  local _ <close> = setmetatable({}, { __close = function() deferred = nil end })
  deferred = {}
  return deferred, table.pack(run_file(program.launch.main, table.unpack(program.launch.arguments)))
end

return program
