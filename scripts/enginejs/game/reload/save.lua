-- One save: the files as they now are, how they differ from what each unit was built with and from what the game's
-- functions run, and the versions that have only some of those changes.
local Formulas = require "enginejs.game.reload.formulas"
local changes = require "enginejs.game.reload.changes"
local code = require "enginejs.game.reload.code"
local game_files = require "enginejs.game.outside.game_files"
local hashing = require "enginejs.shared.native.hashing"
local program = require "enginejs.game.program"
local syntax = require "enginejs.game.reload.syntax"
local units = require "enginejs.game.reload.units"

---Changes to leave out, by key: with the reason, or true for one that is only waiting its turn.
---@alias Exclusion table<string, Conflict|true>

---@class Save
---@field scripts table<string, Version>
---@field data table<string, string> The bytes of the other files.
---@field changes table<string, Change> By key.
---@field formulas Formulas
---@field private views table<Unit|table, Change[]> The changes as each unit sees them; and `code.running`, as RUNNING.
---@field private built table<string, Version> By source.
local Save = {}
Save.__index = Save

local RUNNING = {}

---@param path string
---@return Version[] versions Those of the file that are in use, the newest first.
local function versions_in_use(path)
  local list, seen = {}, {}
  local function add(version)
    if version and not seen[version] then list[#list + 1], seen[version] = version, true end
  end
  add(code.saved[path])
  add(code.running[path])
  for _, unit in ipairs(units.list) do add(unit.versions[path]) end
  return list
end

---@private
---@param path string
---@param source string
---@return Version?
---@return string? problem
function Save:compile(path, source)
  local parents = versions_in_use(path)
  table.insert(parents, 1, self.scripts[path] or table.remove(parents, 1))
  for _, parent in ipairs(parents) do
    if parent.source == source and parent.ids == parents[1].ids then return parent end
  end
  local id = path .. "\n" .. source
  if self.built[id] then return self.built[id] end
  local version, problem = code.compile(path, parents[1].name, source, parents)
  self.built[id] = version
  return version, problem
end

---@param old string
---@param new string
---@return integer line The first that differs.
---@return integer size
local function compare_bytes(old, new)
  local function common(part_of)
    local low, high = 0, math.min(#old, #new)
    while low < high do
      local middle = (low + high + 1) // 2
      if part_of(old, middle) == part_of(new, middle) then low = middle else high = middle - 1 end
    end
    return low
  end
  local head = common(function(text, count) return text:sub(1, count) end)
  local tail = common(function(text, count) return text:sub(-count) end)
  return select(2, new:sub(1, head):gsub("\n", "")) + 1, math.max(math.max(#old, #new) - head - tail, 1)
end

---@param unit Unit
---@param path string
---@return string|boolean|nil
local function bytes_read_by(unit, path)
  return unit.files[path] or unit.versions[path] ~= nil or nil
end

---@private
---@param viewer Unit|table
---@param list Change[]
function Save:set_view(viewer, list)
  self.views[viewer] = list
  for _, change in ipairs(list) do self.changes[change.key] = self.changes[change.key] or change end
end

---@private
---@param unit Unit
function Save:add_view(unit)
  local baselines = {}
  for path in next, self.scripts do baselines[path] = unit.versions[path] or code.running[path] end
  local list = changes.between(baselines, self.scripts)
  for path, bytes in next, self.data do
    local old = bytes_read_by(unit, path)
    if old and old ~= bytes then
      local line, size = compare_bytes(old == true and "" or old --[[@as string]], bytes)
      list[#list + 1] = {
        key = path .. "\n" .. hashing.checksum(bytes), parts = {},
        path = path, line = line, name = path, size = size, builds = true,
      }
    end
  end
  self:set_view(unit, list)
end

---@param part Part
---@return boolean
local function has_run_in_a_unit(part)
  local site = part.version:site_of(part.hunk.sequence.owner)
  for _, unit in ipairs(units.list) do
    if unit.ran[site] then return true end
  end
  return false
end

---Raises if a script does not compile.
---@param paths table<string, boolean>
---@return Save
function Save.of(paths)
  local self = setmetatable({ scripts = {}, data = {}, changes = {}, views = {}, built = {} }, Save)
  for path in next, paths do
    ---@type Version?
    local version = code.running[path]
    if version and version.is_direct then
      local source, problem = program.read(path)
      if source == "" or not source and not game_files.exists(path) then
        source = (code.saved[path] or version).source
      end
      if source then version, problem = self:compile(path, source) end
      if problem and not (source and version) then error(problem, 0) end
      self.scripts[path] = version
    else
      self.data[path] = game_files.read(path)
    end
  end
  self.formulas = Formulas.survey()
  for _, unit in ipairs(units.list) do self:add_view(unit) end
  self:set_view(RUNNING, changes.between(code.running, self.scripts))
  for _, change in next, self.changes do
    change.is_generator = change.parts[1] ~= nil
    for _, part in ipairs(change.parts) do
      local has_run = has_run_in_a_unit(part)
      change.builds = change.builds or has_run
      change.is_generator = change.is_generator and has_run and part.hunk.sequence.owner.owner ~= nil
    end
  end
  return self
end

---@param unit Unit? Nil for the game's functions.
---@param excluded Exclusion
---@return table<string, Version> versions Of the saved scripts.
---@return Change[] included
function Save:versions_for(unit, excluded)
  local undone, included, versions = {}, {}, {}
  for _, change in ipairs(self.views[unit or RUNNING]) do
    included[#included + 1] = not excluded[change.key] and change or nil
    change.builds = self.changes[change.key].builds
    for _, part in ipairs(excluded[change.key] and change.parts or {}) do
      undone[part.path] = undone[part.path] or { count = 0, diff = part.diff, version = part.version }
      undone[part.path][part.hunk], undone[part.path].count = true, undone[part.path].count + 1
    end
  end
  for path, version in next, self.scripts do
    local hunks = undone[path]
    versions[path] = version
    if hunks then
      local partial, problem = self:compile(path, hunks.diff:without(hunks))
      versions[path] = partial or hunks.count == #hunks.diff.hunks and hunks.version or error(problem, 0)
    end
  end
  return versions, included
end

---@param unit Unit
---@param excluded Exclusion
---@return table<string, string> stand_ins What it read of the other files whose changes are left out.
function Save:stand_ins_for(unit, excluded)
  local stand_ins = {}
  for _, change in ipairs(self.views[unit]) do
    local old = excluded[change.key] and not change.parts[1] and unit.files[change.path]
    stand_ins[change.path] = type(old) == "string" and old or nil
  end
  return stand_ins
end

---Whether a function would do the same, apart from what the functions in it would.
---@param diff Diff
---@param old Definition
---@return boolean
function Save.is_unchanged(diff, old)
  local new = diff.successors[old]
  if not new or syntax.own_text(diff.old, old) ~= syntax.own_text(diff.new, new) then return false end
  for index, child in ipairs(old.children) do
    if diff.successors[child] ~= new.children[index] then return false end
  end
  return true
end

---Whether a unit could make anything else than it did.
---@param unit Unit
---@param versions table<string, Version>
---@param included Change[]
---@return boolean
function Save.affects(unit, versions, included)
  for _, change in ipairs(included) do
    if not change.parts[1] then return true end
  end
  for path, version in next, versions do
    local baseline = unit.versions[path]
    local diff = baseline and baseline ~= version and version:diff_from(baseline)
    if diff and diff.hunks[1] then
      for _, old in ipairs(diff.old.definitions) do
        if unit.ran[baseline:site_of(old)] and not Save.is_unchanged(diff, old) then return true end
      end
    end
  end
  return false
end

---Notes which files still differ from what the game has, and lets go of what was compared.
---@param excluded Exclusion
---@return table<string, boolean> paths
function Save:finish(excluded)
  local pending = {}
  for key, change in next, self.changes do
    if excluded[key] then pending[change.path] = true end
    for _, part in ipairs(excluded[key] and change.parts or {}) do pending[part.path] = true end
  end
  for path, version in next, self.scripts do
    code.saved[path] = pending[path] and version or nil
    for _, used in ipairs(versions_in_use(path)) do used:forget_diffs() end
  end
  return pending
end

return Save
