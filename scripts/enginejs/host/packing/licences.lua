-- The licences of the libraries and the font in a packed game.
local executable = require "enginejs.host.native.executable"
local vfs = require "enginejs.shared.native.vfs"

local licences = {
  ---In a runtime's folder, a web pack and a bundle.
  FOLDER = "licences",
  ---In a packed program's archive. No file of a game can have this name, since hidden ones are never packed.
  IN_ARCHIVE = ".enginejs/licences.txt",
}

local EMBEDDED = "enginejs/host/packing/licences/"

---@return PackFile[] files For what is built into an engine that uses the system's libraries.
function licences.of_engine()
  local files = {}
  for index, name in ipairs(executable.list_embedded(EMBEDDED)) do
    files[index] = { name = licences.FOLDER .. "/" .. name:sub(#EMBEDDED + 1), bytes = executable.read_embedded(name) }
  end
  return files
end

---@param files PackFile[]
---@return string text Each under a heading.
function licences.join(files)
  local parts = {}
  for index, file in ipairs(files) do
    parts[index] = ("==== %s ====\n\n"):format(file.name:match("[^/]*$"):gsub("%.txt$", "")) .. file.bytes
  end
  return table.concat(parts, "\n")
end

---@return string text Those that the mounted archive carries, or else the engine's own.
function licences.of_mounted_game()
  return vfs.read(licences.IN_ARCHIVE) or licences.join(licences.of_engine())
end

return licences
