-- How what `enginejs pack` wrote is recognised.
local native = require "enginejs.native"

---Of the record that ends a ZIP archive, without its comment.
local END_RECORD_SIZE = 22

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
  local ending = file and file:seek("end", -END_RECORD_SIZE - #marks.GAME) and file:read("a")
  return ending and ending:find("^PK\5\6.*enginejs game %d%d$") ~= nil or false
end

---@param folder string
---@return boolean
function marks.is_bundle(folder)
  return native.path_kind(folder .. "/" .. marks.BUNDLE) == "file"
end

---Marks the engine itself as a packed game. One that has lost its end, with the comment, must not act as the bare
---engine and run whatever main.lua lies in the working directory.
---@param engine string The executable's bytes.
---@return string
function marks.as_packed(engine)
  local _, last = engine:find(native.program_mark(), 1, true)
  if not last then return engine end
  return engine:sub(1, last - 1) .. "1" .. engine:sub(last + 1)
end

---@return string? path The running program, if it is a packed game.
function marks.own_game()
  local program = native.program_path()
  return program and (native.program_mark():sub(-1) == "1" or marks.is_packed_game(program)) and program or nil
end

return marks
