-- How the engine and the files that it writes are recognised.
local disk = require "enginejs.shared.native.disk"
local executable = require "enginejs.host.native.executable"

---Of the record that ends a ZIP archive, without its comment.
local END_RECORD_SIZE = 22

---The file that marked a bundle of release 0.1.0.
local FIRST_BUNDLE = "lib/enginejs-bundle"

local signatures = {
  ---The comment that ends a packed game's archive, with the version of its layout.
  GAME = "enginejs game 01",
  ---The one that ends a zipped web pack or bundle. It is as long.
  ZIPPED_FOLDER = "enginejs pack 01",
  ---The file in which a web pack or a bundle lists its files.
  MANIFEST = ".enginejs-pack",
  ---An empty entry in the archive of a game whose runs are not to be recorded.
  NO_RECORDING = ".enginejs/no-recording",
}

---@param path string A regular file.
---@return string? kind The second word of its archive's comment.
local function kind_of(path)
  local file <close> = io.open(path, "rb")
  local ending = file and file:seek("end", -END_RECORD_SIZE - #signatures.GAME) and file:read("a")
  return ending and ending:match("^PK\5\6.*enginejs (%l+) %d%d$")
end

---@param path string
---@return boolean
function signatures.is_zipped_folder(path)
  return disk.path_kind(path) == "file" and kind_of(path) == "pack"
end

---@param folder string
---@return string? path Of its game, if it is a web pack or a bundle. One that was unzipped has no manifest.
function signatures.game_in(folder)
  if disk.path_kind(folder .. "/licences") ~= "folder" then return nil end
  local games = {}
  for _, name in ipairs(disk.list(folder) or {}) do
    local path = folder:gsub("/*$", "/", 1) .. name
    if disk.path_kind(path) == "file" and kind_of(path) == "game" then games[#games + 1] = path end
  end
  return #games == 1 and games[1] or nil
end

---@param path string A regular file.
---@return boolean
function signatures.is_packed_file(path)
  return kind_of(path) ~= nil
end

---@param path string A regular file.
---@return boolean
function signatures.is_replay(path)
  local magic = require("enginejs.host.replay.file").MAGIC
  local file <close> = io.open(path, "rb")
  return file ~= nil and file:read(#magic) == magic
end

---@param start string A file's first 64 bytes.
---@return boolean
function signatures.begins_program(start)
  -- A script may begin with the two letters of a Windows program, but has no zero byte.
  return (start:find("^\127ELF") or start:find("^MZ.*\0")) ~= nil
end

---@param path string A regular file.
---@return boolean is_engine Of any build, for Linux or Windows.
function signatures.is_engine(path)
  local file <close> = io.open(path, "rb")
  if not file or not signatures.begins_program(file:read(64) or "") then return false end
  return (file:read("a") or ""):find(executable.signature():sub(1, -2), 1, true) ~= nil
end

---@param folder string
---@return boolean
function signatures.is_packed_folder(folder)
  return disk.path_kind(folder .. "/" .. signatures.MANIFEST) == "file"
    or disk.path_kind(folder .. "/" .. FIRST_BUNDLE) == "file"
end

---Marks the engine itself as a packed game. One that has lost its end, with the comment, must not act as the bare
---engine and run whatever main.lua lies in the working directory.
---@param engine string The executable's bytes.
---@return string
function signatures.as_packed(engine)
  local _, last = engine:find(executable.signature(), 1, true)
  if not last then return engine end
  return engine:sub(1, last - 1) .. "1" .. engine:sub(last + 1)
end

---@return string? path The running program, if it is a packed game.
function signatures.own_game()
  local program = executable.path()
  return program and (executable.signature():sub(-1) == "1" or kind_of(program) == "game") and program or nil
end

return signatures
