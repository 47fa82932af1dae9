-- Writes what `pack` has made. Only an earlier output is replaced, and only by a whole one.
local Zip = require "enginejs.host.packing.zip"
local disk = require "enginejs.shared.native.disk"
local job = require "enginejs.host.packing.job"
local signatures = require "enginejs.host.packing.signatures"

local output = {}

---@class PackFile
---@field name string From the top of its folder.
---@field bytes string
---@field is_executable? boolean

---@param path string
local function leave_alone(path)
  job.stop("'%s' exists and is not an earlier output of this kind, so it was left alone", path)
end

---Hidden files do not count, so that the output may be a repository that is otherwise empty.
---@param folder string
---@return boolean
local function is_empty(folder)
  for _, name in ipairs(job.list(folder)) do
    if not name:find("^%.") then return false end
  end
  return true
end

---Stops unless the path is free, or holds an earlier output.
---@param path string
---@param is_folder boolean
function output.check(path, is_folder)
  local kind = disk.path_kind(path)
  if is_folder and kind == "folder" and (disk.path_kind(path .. "/" .. signatures.MANIFEST) or is_empty(path)) then
    return
  end
  if not is_folder and kind == "file" and (signatures.is_packed_file(path) or disk.read(path, 0) == "") then return end
  if job.is_in_use(path) then leave_alone(path) end
end

---@param path string
---@param files PackFile[]
function output.write_zip(path, files)
  local zip = Zip.new("")
  for _, file in ipairs(files) do zip:add(file.name, file.bytes, file.is_executable) end
  job.write(path, zip:finish(signatures.ZIPPED_FOLDER))
end

---@param folder string
---@return table<string, boolean> names Of the files that an earlier output left there.
local function earlier_files(folder)
  local names = {}
  for name in (disk.read(folder .. "/" .. signatures.MANIFEST) or ""):gmatch("[^\r\n]+") do
    local stays_inside = not ("/" .. name):find("[/\\]%.%.[/\\]")
    if stays_inside and disk.path_kind(folder .. "/" .. name) == "file" then names[name] = true end
  end
  return names
end

---@param path string
---@return string path Where the file waits until all are written.
local function staged(path)
  return (path:gsub("[^/]*$", ".%0.enginejs-partial", 1))
end

---Writes every file under its waiting name, or else leaves no trace.
---@param folder string
---@param files PackFile[]
local function stage(folder, files)
  local made = {}
  local done, problem = pcall(function()
    for _, file in ipairs(files) do
      local path = staged(folder .. "/" .. file.name)
      for slash in path:gmatch(".()/") do
        local above = path:sub(1, slash - 1)
        if not disk.path_kind(above) then made[#made + 1] = above end
      end
      made[#made + 1] = path
      job.write(path, { file.bytes }, file.is_executable, folder .. "/" .. file.name)
    end
  end)
  if done then return end
  for index = #made, 1, -1 do os.remove(made[index]) end
  error(problem, 0)
end

---@param path string
local function put_in_place(path)
  local done, problem = os.rename(staged(path), path)
  if not done then job.stop("cannot write '%s': %s", path, problem) end
end

---Files that the user has added to an earlier output stay.
---@param folder string
---@param files PackFile[]
function output.write_folder(folder, files)
  local earlier, names = earlier_files(folder), {}
  for index, file in ipairs(files) do
    local path = folder .. "/" .. file.name
    if not earlier[file.name] and disk.path_kind(folder) and job.is_in_use(path) then leave_alone(path) end
    names[index], earlier[file.name] = file.name .. "\n", nil
  end
  -- The manifest goes first, so that even after a kill it lists every file that the next run may replace.
  files = { { name = signatures.MANIFEST, bytes = table.concat(names) }, table.unpack(files) }
  stage(folder, files)
  for name in pairs(earlier) do os.remove(folder .. "/" .. name) end
  for _, file in ipairs(files) do put_in_place(folder .. "/" .. file.name) end
end

return output
