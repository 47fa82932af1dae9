-- Which game this is, so that it has saves of its own. A game says so in its game.id, which `new` and `pack`
-- write. One without is known by where it lies: a note among its saves records that, and follows it when it moves.
local native = require "enginejs.native"

local identity = { FILE = "game.id" }

local NOTE = "origin"
local LONGEST_ID = 100

---@return string? folder Holds each game's folder of saves.
function identity.home()
  local data = native.data_folder()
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
  local hash = native.hash_text(origin .. "\n" .. (native.disk_fingerprint(origin) or os.time()))
  return ("%s-%016x"):format(identity.as_name(origin:match("[^/]*$")), hash)
end

---@return string? id
---@return string? problem
local function declared_id()
  if not native.file_exists(identity.FILE) then return nil end
  local text, problem = native.read_file(identity.FILE)
  local id = text and text:gsub("^\239\187\191", ""):match("^%s*([%w_][%w_.-]*)%s*$") --[[@as string?]]
  if id and #id <= LONGEST_ID then return id end
  return nil, problem or ("%s must hold one word of up to %d letters, digits, '_', '.' and '-'"):format(
    identity.FILE, LONGEST_ID)
end

---The game that was last seen as this very file or folder, or else at this path.
---@param home string
---@param origin string
---@param fingerprint string
---@return string? id
---@return string? note
local function recognise(home, origin, fingerprint)
  local by_path, its_note
  for _, id in ipairs(native.list_disk(home) or {}) do
    local note = native.read_disk(("%s/%s/%s"):format(home, id, NOTE))
    local noted_print, noted_origin = (note or ""):match("^([^\n]*)\n(.*)\n$")
    if noted_print == fingerprint and fingerprint ~= "" then return id, note end
    if noted_origin == origin then by_path, its_note = id, note end
  end
  return by_path, its_note
end

---@class Identity
---@field id string
---@field note string? Where the game lies, if that is all that tells it from others.

---Identifies the mounted game.
---@return Identity?
---@return string? problem
function identity.find()
  local id, problem = declared_id()
  if id then return { id = id } end
  if problem then return nil, problem end
  local home, origin = identity.home(), native.game_origin()
  local fingerprint = native.disk_fingerprint(origin) or ""
  local note, old_note = ("%s\n%s\n"):format(fingerprint, origin), nil
  if home then id, old_note = recognise(home, origin, fingerprint) end
  if id and old_note ~= note then native.write_disk(("%s/%s/%s"):format(home, id, NOTE), { note }) end
  return { id = id or identity.make(origin), note = note }
end

---Makes the game's folder under identity.home(), by which it will be recognised.
---@param game Identity
---@return boolean?
---@return string? problem
function identity.settle(game)
  local folder = ("%s/%s"):format(identity.home(), game.id)
  local made, problem = native.make_folders(folder)
  if not made or not game.note or native.read_disk(folder .. "/" .. NOTE) then return made, problem end
  return native.write_disk(folder .. "/" .. NOTE, { game.note })
end

return identity
