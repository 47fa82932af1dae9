-- Which game this is, so that it has saves of its own. A game says so in its game.id, which `new` and `pack`
-- write. One without is known by where it lies: a note among its saves records that, and follows it when it moves.
local disk = require "enginejs.shared.native.disk"
local hashing = require "enginejs.shared.native.hashing"
local save_migration = require "enginejs.shared.save_migration"
local vfs = require "enginejs.shared.native.vfs"

local identity = { FILE = "game.id" }

local NOTE, SUMMARY = "origin", "script"
local LONGEST_ID = 100

---@return string? folder Holds each game's folder of saves.
function identity.home()
  local data = disk.data_folder()
  return data and data .. "/enginejs"
end

---@param text string
---@return string
function identity.as_name(text)
  local name = text:gsub("[^%w_-]+", "-"):sub(1, 40):match("^%-*(.-)%-*$")
  return name ~= "" and name or "game"
end

---@param origin string An absolute path.
---@return string id Readable, and unlike any other.
function identity.make(origin)
  local hash = hashing.hash_text(origin .. "\n" .. (disk.fingerprint(origin) or os.time()))
  return ("%s-%016x"):format(identity.as_name(origin:match("[^/]*$")), hash)
end

---@return string? id
---@return string? problem
local function declared_id()
  if not vfs.exists(identity.FILE) then return nil end
  local text, problem = vfs.read(identity.FILE)
  local id = text and text:gsub("^\239\187\191", ""):match("^%s*([%w_][%w_.-]*)%s*$") --[[@as string?]]
  if id and #id <= LONGEST_ID then return id end
  return nil, problem or ("%s must hold one word of up to %d letters, digits, '_', '.' and '-'"):format(
    identity.FILE, LONGEST_ID)
end

---@class Identity
---@field id string
---@field note string? Where the game lies, if that is all that tells it from others.
---@field summary string? Of its scripts: see enginejs.shared.save_migration.

---The game that was last seen as this very file or folder; or else those that were last seen at this path.
---@param home string
---@param origin string
---@param fingerprint string Empty on a file system that has none, where the path is all there is to go by.
---@return string? id
---@return Predecessor[]
local function recognise(home, origin, fingerprint)
  local predecessors = {}
  for _, id in ipairs(disk.list(home) or {}) do
    local folder = home .. "/" .. id
    local noted_print, noted_origin = (disk.read(folder .. "/" .. NOTE) or ""):match("^([^\n]*)\n(.*)\n$")
    if noted_print == fingerprint and (fingerprint ~= "" or noted_origin == origin) then return id, {} end
    if noted_origin == origin then
      local summary = disk.read(folder .. "/" .. SUMMARY)
      predecessors[#predecessors + 1] = { id = id, folder = folder, fingerprint = noted_print, summary = summary }
    end
  end
  return nil, predecessors
end

---@param path string
---@param bytes string
---@return boolean?
---@return string? problem
local function update(path, bytes)
  if disk.read(path) == bytes then return true end
  return disk.write(path, { bytes })
end

---Makes the game's folder under identity.home(), by which it will be recognised.
---@param game Identity
---@return boolean?
---@return string? problem
function identity.settle(game)
  local folder = ("%s/%s"):format(identity.home(), game.id)
  local done, problem = disk.make_folders(folder)
  if done and game.note then done, problem = update(folder .. "/" .. SUMMARY, game.summary) end
  if done and game.note then done, problem = update(folder .. "/" .. NOTE, game.note) end
  return done, problem
end

---The saves are copied, not moved, since the game that made them may still exist somewhere.
---@param game Identity
---@param predecessor Predecessor
---@return boolean?
---@return string? problem
local function inherit(game, predecessor)
  local done, problem = save_migration.copy_saves(predecessor.folder, ("%s/%s"):format(identity.home(), game.id))
  if done then done, problem = identity.settle(game) end
  if not done then return nil, ("cannot copy the saves of %s: %s"):format(predecessor.id, problem) end
  update(predecessor.folder .. "/" .. NOTE, predecessor.fingerprint .. "\n\n") -- The next here succeeds this one.
  return true
end

---Identifies the mounted game.
---@param main? string The script that it runs.
---@return Identity?
---@return string? problem
function identity.find(main)
  local id, problem = declared_id()
  if id then return { id = id } end
  if problem then return nil, problem end
  local home, origin = identity.home(), vfs.origin()
  local fingerprint, predecessors = disk.fingerprint(origin) or "", {}
  if home then id, predecessors = recognise(home, origin, fingerprint) end
  local game = { id = id or identity.make(origin), note = ("%s\n%s\n"):format(fingerprint, origin),
    summary = save_migration.summarise(vfs.exists("main.lua") and "main.lua" or main or "main.lua") }
  local predecessor = save_migration.choose(predecessors, origin, game.summary)
  if id or predecessors[1] and not predecessor then identity.settle(game) end
  if predecessor then problem = select(2, inherit(game, predecessor)) end
  return not problem and game or nil, problem
end

return identity
