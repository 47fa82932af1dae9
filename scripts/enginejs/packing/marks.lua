-- How what `enginejs pack` wrote is recognised.
local native = require "enginejs.native"

local marks = {
  ---The comment that ends a packed game's archive, with the version of its layout.
  GAME = "enginejs game 01",
  ---A file that only a bundle's folder has.
  BUNDLE = "lib/enginejs-bundle",
}

---@param path string A regular file.
---@return boolean
function marks.is_packed_game(path)
  local file <close> = io.open(path, "rb")
  local ending = file and file:seek("end", -#marks.GAME) and file:read(#marks.GAME)
  return ending and ending:find("^enginejs game %d%d$") ~= nil or false
end

---@param folder string
---@return boolean
function marks.is_bundle(folder)
  return native.path_kind(folder .. "/" .. marks.BUNDLE) == "file"
end

---@return string? path The running program, if it is a packed game.
function marks.own_game()
  local program = native.program_path()
  return program and marks.is_packed_game(program) and program or nil
end

return marks
