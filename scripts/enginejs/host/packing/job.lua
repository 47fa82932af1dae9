-- Disk work for a command, which ends with status 1 and a message when any of it fails.
local disk = require "enginejs.shared.native.disk"
local executable = require "enginejs.host.native.executable"

local job = {}

---@param format string
function job.stop(format, ...)
  error({ status = 1, message = format:format(...) })
end

---@param path string
---@return string
function job.read(path)
  local bytes, problem = disk.read(path)
  if not bytes then job.stop("cannot read '%s': %s", path, problem or "there is no such file") end
  return bytes --[[@as string]]
end

---Whether writing to the path would replace something, even a link that leads nowhere.
---@param path string
---@return boolean
function job.is_in_use(path)
  -- Making the folders of "new/../main.lua" would turn a free path into one in use.
  for climb in (path .. "/"):gmatch("()/%.%.%f[/]") do
    local folder = path:sub(1, climb --[[@as integer]])
    if not disk.path_kind(folder) then job.stop("cannot write '%s': there is no folder '%s'", path, folder) end
  end
  return disk.path_kind(path) ~= nil or select("#", disk.read(path)) > 0
end

---Writes the file whole, and makes the folders above it.
---@param path string
---@param parts string[]
---@param is_executable? boolean
---@param name? string What a message calls it, if not by its path.
function job.write(path, parts, is_executable, name)
  local done, problem = disk.make_folders(path:match("^(.*/)") or ".")
  if done then done, problem = disk.write(path, parts, is_executable) end
  if not done then job.stop("cannot write '%s': %s", name or path, problem) end
end

---@param folder string
---@return string[] names
function job.list(folder)
  local names, problem = disk.list(folder)
  if not names then job.stop("cannot read '%s': %s", folder, problem) end
  return names --[[@as string[] ]]
end

---@param word string
---@return string quoted For this system's shell.
function job.quote(word)
  if executable.system() == "windows" then return '"' .. word .. '"' end
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

return job
