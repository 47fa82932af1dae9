-- Writes a ZIP archive (PKWARE's APPNOTE). The same files always give the same bytes.
local executable = require "enginejs.host.native.executable"
local hashing = require "enginejs.shared.native.hashing"

local STORED, DEFLATED = 0, 8
local NEEDS_VERSION, MADE_ON_UNIX, UTF8_NAMES = 20, 3 << 8, 1 << 11
local FIRST_OF_1980 = 1 << 5 | 1
local READABLE_FILE, EXECUTABLE_FILE = tonumber("100644", 8) << 16, tonumber("100755", 8) << 16

---@class Zip
---@field parts string[] The file so far.
---@field size integer Of the parts.
---@field private directory string[]
local Zip = { FILE_LIMIT = 65534, SIZE_LIMIT = 2 << 30 }
Zip.__index = Zip

---@param prefix string Goes before the archive.
---@return Zip
function Zip.new(prefix)
  return setmetatable({ parts = { prefix }, size = #prefix, directory = {} }, Zip)
end

---@param name string
---@param bytes string
---@param is_executable? boolean
function Zip:add(name, bytes, is_executable)
  local stream, crc = executable.zlib_compress(bytes), hashing.checksum(bytes)
  local deflated = stream:sub(3, -5) -- Without zlib's own header and checksum.
  local method, data = STORED, bytes
  if #deflated < #bytes * 0.95 then method, data = DEFLATED, deflated end
  local fields = string.pack("<I2I2I2I2I2I4I4I4I2I2",
    NEEDS_VERSION, UTF8_NAMES, method, 0, FIRST_OF_1980, crc, #data, #bytes, #name, 0)
  self.directory[#self.directory + 1] = "PK\1\2" .. string.pack("<I2", MADE_ON_UNIX | NEEDS_VERSION) .. fields
    .. string.pack("<I2I2I2I4I4", 0, 0, 0, is_executable and EXECUTABLE_FILE or READABLE_FILE, self.size) .. name
  local header = "PK\3\4" .. fields .. name
  table.move({ header, data }, 1, 2, #self.parts + 1, self.parts)
  self.size = self.size + #header + #data
end

---@param comment string The file's last bytes.
---@return string[] parts
function Zip:finish(comment)
  local directory, count = table.concat(self.directory), #self.directory
  self.parts[#self.parts + 1] = directory .. "PK\5\6"
    .. string.pack("<I2I2I2I2I4I4s2", 0, 0, count, count, #directory, self.size, comment)
  return self.parts
end

return Zip
