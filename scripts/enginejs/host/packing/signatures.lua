-- How what `enginejs pack` wrote is recognised.
local disk = require "enginejs.shared.native.disk"
local executable = require "enginejs.host.native.executable"

---Of the record that ends a ZIP archive, without its comment.
local END_RECORD_SIZE = 22

local signatures = {
  ---The comment that ends a packed game's archive, with the version of its layout.
  GAME = "enginejs game 01",
  ---A file that only a bundle's folder has.
  BUNDLE = "lib/enginejs-bundle",
}

---@param path string A regular file.
---@return boolean
function signatures.is_packed_game(path)
  local file <close> = io.open(path, "rb")
  local ending = file and file:seek("end", -END_RECORD_SIZE - #signatures.GAME) and file:read("a")
  return ending and ending:find("^PK\5\6.*enginejs game %d%d$") ~= nil or false
end

---@param folder string
---@return boolean
function signatures.is_bundle(folder)
  return disk.path_kind(folder .. "/" .. signatures.BUNDLE) == "file"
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
  return program and (executable.signature():sub(-1) == "1" or signatures.is_packed_game(program)) and program or nil
end

return signatures
