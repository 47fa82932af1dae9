-- Sees every file that a game reads and every chunk that it compiles, so that a reload knows what a save affects, and
-- so that a dry run can be given other text than the disk has.
local code = require "enginejs.game.reload.code"
local functions = require "enginejs.game.native.functions"
local game_files = require "enginejs.game.outside.game_files"
local paths = require "enginejs.game.outside.paths"
local program = require "enginejs.game.program"
local units = require "enginejs.game.reload.units"
local vfs = require "enginejs.shared.native.vfs"
local watcher = require "enginejs.shared.native.watcher"

local sources = {
  ---Every file that a script has read or looked for, and how often it has been read outside any unit.
  ---@type table<string, integer>
  reads = {},
  ---What a dry run reads in place of these files.
  ---@type table<string, string>
  stand_ins = {},
  ---The files whose names have been given to `load`.
  ---@type table<string, boolean>
  loaded = {},
}

---@param path string
local function on_read(path)
  if not sources.reads[path] then watcher.watch(path) end
  sources.reads[path] = sources.reads[path] or 0
  local run = units.current
  if run then run.files[path] = run.files[path] or true end
end

---@param path string
---@param read? fun(path: string): string?, string?
---@return string? bytes
---@return string? problem
local function read_file(path, read)
  local name = vfs.normalize(path)
  ---@type string?, string?
  local bytes, problem = sources.stand_ins[name], nil
  on_read(name)
  if not bytes then bytes, problem = game_files.read(path, read) end
  if units.current then units.current.files[name] = bytes or true else sources.reads[name] = sources.reads[name] + 1 end
  return bytes, problem
end

---Only a reload makes one version from another. Other text under the same name is other code, with sites of its own.
---@param path string
---@param name string
---@param source string
---@param environment any
---@param is_direct boolean
---@return function? chunk
---@return string? problem
local function compile(path, name, source, environment, is_direct)
  local versions = units.trial_versions or code.running
  ---@type Version?
  local version = versions[path]
  local saved = not units.trial_versions and code.saved[path]
  if not (version and version.name == name and (version.source == source or saved and saved.source == source)) then
    local has_siblings = units.current and units.current.versions[path] ~= nil
    local is_edit = units.trial_versions and version and not (has_siblings or version.has_siblings)
    local problem
    units.settle_accounts()
    version, problem = code.compile(path, name, source, { is_edit and version or nil })
    if not version then return nil, problem end
    versions[path], version.is_direct, version.has_siblings = version, is_direct, has_siblings
  end
  local chunk = version:instantiate(environment)
  if units.current then
    units.current.versions[path] = version
    functions.ask_for_scope(chunk)
  end
  return chunk
end

---@param name any A chunk's.
---@return string? path The game's file that it names.
local function file_named(name)
  local path = type(name) == "string" and #name < 4096 and not name:find("[%z\n]") and name:gsub("^[@=]", "")
  if not path or path == "" then return nil end
  local origin, on_disk = vfs.origin() .. "/", paths.absolute(path)
  for _, candidate in ipairs { on_disk:sub(1, #origin) == origin and on_disk:sub(#origin + 1) or path, path } do
    if vfs.exists(candidate) then return vfs.normalize(candidate) end
  end
end

---@param reader function As `load` takes.
---@return string? text
---@return string? problem
local function gather(reader)
  local pieces = {}
  while true do
    local succeeded, piece = pcall(reader)
    if not succeeded then return nil, piece end
    if piece == nil or piece == "" then return table.concat(pieces) end
    if type(piece) ~= "string" then return nil, "reader function must return a string" end
    pieces[#pieces + 1] = piece
  end
end

---A chunk that bears the name of one of the game's files is that file's code, however it was read and translated.
---@param text string|function
---@param name string?
---@param environment any
---@return function? chunk
---@return string? problem
local function load_text(text, name, environment)
  local path = (type(text) == "string" or type(text) == "function") and file_named(name)
  if not path then return load(text, name, "t", environment) end
  ---@type string|function|nil, string?
  local source, problem = text, nil
  if type(text) == "function" then source, problem = gather(text) end
  if not source then return nil, problem end
  sources.loaded[path] = true
  local bytes = read_file(path) or ""
  return compile(path, name --[[@as string]], source --[[@as string]], environment, program.as_source(bytes) == source)
end

---Has the modules that the game's own searchers find, as Fennel's and Teal's do, run as units too.
local function wrap_searchers()
  local standard, search_preload = {}, package.searchers[1]
  for _, searcher in ipairs(package.searchers) do standard[searcher] = true end
  package.searchers[1] = function(name)
    local found, data = search_preload(name)
    local is_standard = true
    for index = 2, #package.searchers do is_standard = is_standard and standard[package.searchers[index]] end
    for index = 2, (is_standard or type(found) == "function") and 0 or #package.searchers do
      local searcher = package.searchers[index]
      local loader, loader_data = searcher(name)
      if type(loader) == "function" and standard[searcher] then return loader, loader_data end
      if type(loader) == "function" then
        return function()
          local function again() return (_G.require(name)) end
          return program.run_module(name, function() return loader(name, loader_data) end, again)
        end, loader_data
      end
    end
    return found, data
  end
end

function sources.install()
  program.on_read, program.read_file, program.load = on_read, read_file, load_text
  program.compile = function(path, source, environment) return compile(path, "@" .. path, source, environment, true) end
  wrap_searchers()
end

return sources
