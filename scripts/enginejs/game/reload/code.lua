-- The compiled versions of a game's files. Each function and table constructor has a site: a number that it keeps from
-- one version to the next, and that every closure and table which it makes carries.
local functions = require "enginejs.game.native.functions"
local trace = require "enginejs.game.native.trace"

---@class Version
---@field id integer
---@field path string
---@field name string The chunk's.
---@field source string
---@field chunk function Never called: each run gets a closure of its own.
---@field environment any Of its last run.
---@field has_many_environments? boolean
---@field has_siblings? boolean One run has compiled several chunks under its name, so an edit of which is not known.
---@field private has_run? boolean
---@field is_direct boolean Its source is the file's text, and not what a compiler made of that.
---@field ids table<integer, boolean> Those of all versions that share its sites.
---@field package sites integer[]|integer By ordinal; or the first, if they are consecutive.
---@field private parsed? Outline
---@field private definitions? table<integer, Definition> By site.
---@field private models? table<integer, function>
---@field private spread? table<integer, function> Likewise, compiled with each token on a line of its own.
---@field private mentioned table<string, boolean>
---@field private diffs table<Version, Diff> From earlier versions.
local Version = {}
Version.__index = Version

local code = {
  ---The version that the live game's closures are of, by path.
  ---@type table<string, Version>
  running = {},
  ---The version on the disk, of each file in which some change has been kept from the game.
  ---@type table<string, Version>
  saved = {},
  ---How often each function has been called outside any unit, by site. See `count_calls`.
  ---@type table<integer, integer>
  calls = {},
  ---The sites that scenes which are over have called.
  ---@type table<integer, integer>
  past_calls = {},
  ---Closures that are not the game's, or no longer: a reload leaves them as they are.
  ---@type table<function, boolean>
  inert = setmetatable({}, { __mode = "k" }),
}

local last_id, last_site = 0, 0

---Parsing waits until a reload needs it, so it costs a game that is only played nothing.
---@return Outline
function Version:outline()
  self.parsed = self.parsed or require("enginejs.game.reload.syntax").outline(self.source)
  return self.parsed
end

---@param definition Definition
---@return integer
function Version:site_of(definition)
  local sites = self.sites
  return type(sites) == "table" and sites[definition.ordinal] or sites + definition.ordinal - 1
end

---@param site integer
---@return Definition?
function Version:definition_of(site)
  if not self.definitions then
    self.definitions = {}
    for _, definition in ipairs(self:outline().definitions) do
      self.definitions[self:site_of(definition)] = definition
    end
  end
  return self.definitions[site]
end

---@param chunk function
---@return table<integer, function>
local function find_models(chunk)
  local models, pending = {}, { chunk }
  for _, model in ipairs(pending) do
    models[functions.site(model) or 0], code.inert[model] = model, true
    for _, child in ipairs(functions.children(model)) do pending[#pending + 1] = child end
  end
  models[0] = nil
  return models
end

---@return table<integer, function> models A closure of each function, by site, on upvalues of its own.
function Version:models_by_site()
  self.models = self.models or find_models(self.chunk)
  return self.models
end

---@param site integer A function's.
---@param instruction integer
---@return integer token The last of a store's statement, or that which begins a call's arguments.
function Version:token_of(site, instruction)
  if not self.spread then
    local chunk = assert(load(table.concat(self:outline().tokens, "\n"), self.name, "t"))
    functions.number(chunk, 0, self.sites)
    self.spread = find_models(chunk)
  end
  return trace.describe(self.spread[site], instruction).line
end

---@param name string
---@return boolean # Whether the name stands in its text, be it in a comment.
function Version:mentions(name)
  if self.mentioned[name] == nil then
    self.mentioned[name] = self.source:find(name, 1, true) ~= nil
      and self.source:find("%f[%w_]" .. name:gsub("%p", "%%%0") .. "%f[^%w_]") ~= nil
  end
  return self.mentioned[name]
end

---@param names table<string, any>
---@return boolean
function Version:mentions_any(names)
  for name in next, names do
    if self:mentions(name) then return true end
  end
  return false
end

---@param item Item
---@return string position As "main.lua:12".
function Version:position_of(item)
  return ("%s:%d"):format(self.path, self:outline().lines[item.first])
end

---@param definition Definition
---@return string name
---@return string position
function Version:describe(definition)
  local outline = self:outline()
  local name = require("enginejs.game.reload.syntax").name_of(outline, definition)
  return name or self.path, ("%s:%d"):format(self.path, outline.lines[definition.first] or 1)
end

---@param earlier Version
---@return Diff
function Version:diff_from(earlier)
  self.diffs[earlier] = self.diffs[earlier]
    or require("enginejs.game.reload.diff").of(earlier:outline(), self:outline())
  return self.diffs[earlier]
end

---Lets go of the earlier versions.
function Version:forget_diffs()
  self.diffs = {}
end

---@param environment any
---@return function
function Version:instantiate(environment)
  local chunk = functions.instantiate(self.chunk)
  debug.setupvalue(chunk, 1, environment)
  self.has_many_environments = self.has_many_environments
    or self.has_run and not rawequal(self.environment, environment)
  self.environment, self.has_run = environment, true
  return chunk
end

---@param version Version
---@param parents Version[]
---@return integer[] sites
local function inherit_sites(version, parents)
  local sites, is_used = {}, {}
  for _, parent in ipairs(parents) do
    for old, new in next, parent.ids == version.ids and version:diff_from(parent).successors or {} do
      local site = parent:site_of(old)
      if not (sites[new.ordinal] or is_used[site]) then sites[new.ordinal], is_used[site] = site, true end
    end
  end
  for ordinal in ipairs(version:outline().definitions) do
    if not sites[ordinal] then sites[ordinal], last_site = last_site + 1, last_site + 1 end
  end
  return sites
end

---@param path string
---@param name string
---@param source string
---@param parents Version[] Those that it is an edit of, the nearest first.
---@return Version?
---@return string? problem
function code.compile(path, name, source, parents)
  local chunk, problem = load(source, name, "t")
  if not chunk then return nil, problem end
  local parent = parents[1]
  last_id = last_id + 1
  local version = setmetatable({
    id = last_id, path = path, name = name, source = source, chunk = chunk, diffs = {}, mentioned = {},
    is_direct = not parent or parent.is_direct, ids = parent and parent.ids or {},
    environment = parent and parent.environment, has_many_environments = parent and parent.has_many_environments,
  }, Version)
  code.inert[chunk] = true
  version.ids[last_id], version.sites = true, parent and inherit_sites(version, parents) or last_site + 1
  local count = functions.number(chunk, last_id, version.sites)
  trace.watch(chunk)
  if not parent then last_site = last_site + count end
  return version
end

---Adds up the calls since this was last done.
---@param versions table<string, Version>
---@param calls table<integer, integer> By site.
---@param used? table<string, Version> Receives those that had any.
function code.count_calls(versions, calls, used)
  for path, version in next, versions do
    if functions.take_calls(version.chunk, calls) and used then used[path] = version end
  end
end

return code
