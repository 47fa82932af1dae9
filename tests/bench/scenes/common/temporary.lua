-- Files that a scene generates, to load them as a game would.
local Files = {}
Files.__index = Files

---@param bytes string
---@return string path
function Files:write(bytes)
  local path = os.tmpname()
  self[#self + 1] = path
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  return path
end

---@param name string Of a file in the repository's assets/.
---@return string path
function Files:copy_asset(name)
  local file <close> = assert(io.open(arg[0]:gsub("[^/]*$", "../../../assets/", 1) .. name, "rb"))
  return self:write(file:read("a"))
end

function Files:remove()
  for _, path in ipairs(self) do os.remove(path) end
end

return function() return setmetatable({}, Files) end
