-- The compiled files of a game, in the version that it runs and in the one being reloaded.
local align = require "enginejs.game.reload.align"
local bytecode = require "enginejs.game.reload.bytecode"

---@class CompiledFile
---@field source string
---@field chunk function
---@field main? Prototype
---@field prototypes? table<string, Prototype> By body.

---A version of the game's code, by path.
---@alias Code table<string, CompiledFile>

local code = {}

---@param file CompiledFile
---@return CompiledFile
local function parsed(file)
  if file.main then return file end
  file.main, file.prototypes = bytecode.read(file.chunk), {}
  local function index(prototype)
    file.prototypes[prototype.body] = prototype
    for _, child in ipairs(prototype.children) do index(child) end
  end
  index(file.main)
  return file
end

---@param closure function
---@return string path
function code.path_of(closure)
  return debug.getinfo(closure, "S").source:sub(2)
end

---@param version Code
---@param closure function
---@return Prototype? prototype Nil if the closure is not of this version.
function code.prototype_of(version, closure)
  local file = version[code.path_of(closure)]
  return file and parsed(file).prototypes[bytecode.body_of(closure)]
end

---The cells that are top-level locals, by "path:name". A name that several cells bear maps to false.
---@param version Code
---@param recorded Snapshot
---@return table<string, Cell|false>
function code.top_level_cells(version, recorded)
  local named, prototypes = {}, {}
  for _, cell in next, recorded.cells do
    prototypes[cell.holder] = prototypes[cell.holder] or code.prototype_of(version, cell.holder)
    local prototype = prototypes[cell.holder]
    if prototype and prototype.top_level[cell.index] then
      local key = code.path_of(cell.holder) .. ":" .. cell.name
      named[key] = named[key] == nil and cell
    end
  end
  return named
end

---@param prototype Prototype
---@return string
local function signature(prototype)
  return prototype.signature
end

---@param old Prototype
---@param new Prototype
---@return number? share Of the words that the two use, if it is enough for one to be an edit of the other.
local function resemblance(old, new)
  local shared, all = 0, 0
  for word in next, old.words do shared, all = shared + (new.words[word] and 1 or 0), all + 1 end
  for word in next, new.words do all = all + (old.words[word] and 0 or 1) end
  return shared * 4 >= all and shared / math.max(all, 1) or nil
end

local similarity = { old_signature = signature, new_signature = signature, score = resemblance }

---Which new prototype each old one has become.
---@param old Code
---@param new Code
---@param closures table<function, function> Old closures and the new ones that are known to replace them.
---@return table<Prototype, Prototype>
function code.successors(old, new, closures)
  local successors, claimed, pending = {}, {}, {}
  local function match(before, after)
    if not before or not after or successors[before] or claimed[after] then return end
    successors[before], claimed[after], pending[#pending + 1] = after, true, before
  end
  for before, after in next, closures do match(code.prototype_of(old, before), code.prototype_of(new, after)) end
  for path, file in next, old do
    if new[path] and new[path] ~= file then match(parsed(file).main, parsed(new[path]).main) end
  end
  for _, before in ipairs(pending) do
    local olds, news = {}, {}
    for _, child in ipairs(before.children) do olds[#olds + 1] = not successors[child] and child or nil end
    for _, child in ipairs(successors[before].children) do news[#news + 1] = not claimed[child] and child or nil end
    olds, news = align.equal_items(olds, news, similarity, match)
    align.items(olds, news, similarity, match)
  end
  return successors
end

return code
