-- Finds the build of the engine that a game is packed with.
local disk = require "enginejs.shared.native.disk"
local executable = require "enginejs.host.native.executable"
local job = require "enginejs.host.packing.job"
local licences = require "enginejs.host.packing.licences"

local runtimes = { TARGETS = { "windows", "web", "linux" } }

---The file that holds the engine's code, and then any others that the runtime cannot do without.
local NEEDED = {
  windows = { "enginejs.exe" },
  web = { "enginejs.wasm", "enginejs.js", "index.html" },
  linux = { "enginejs" },
}

---From the running program's folder: in a build or the ZIP for Windows; where cmake/install.cmake puts them; and
---around a program that is itself one of them.
local PLACES = { "runtimes", "../lib/enginejs/runtimes", "../../runtimes" }

---@class Runtime
---@field target string
---@field program string The bytes of the engine's code.
---@field licences PackFile[] Named "licences/...".
---@field folder? string

---@return string
local function own_path()
  return executable.path() or job.stop("the engine's own executable cannot be found") --[[@as string]]
end

---@param target string
---@return string advice For one that is missing or damaged.
function runtimes.remedy(target)
  if executable.system() == "windows" then
    return "keep licences/ and runtimes/ beside enginejs.exe, as they are in the ZIP that it came in"
  end
  return ("`scripts/port %s`, in the engine's source folder, builds it"):format(target)
end

---The files of a folder and those below it, but for hidden ones.
---@param folder string
---@param prefix string Goes before each name.
---@param files? PackFile[] Takes them.
---@return PackFile[]
function runtimes.files_in(folder, prefix, files)
  files = files or {}
  for _, name in ipairs(job.list(folder)) do
    local path = folder .. "/" .. name
    local kind = not name:find("^%.") and disk.path_kind(path)
    if kind == "folder" then runtimes.files_in(path, prefix .. name .. "/", files) end
    if kind == "file" then files[#files + 1] = { name = prefix .. name, bytes = job.read(path) } end
  end
  return files
end

---@param target string
---@param program string Its path.
---@return Runtime
local function load_runtime(target, program)
  local folder = program:match("^(.*)/")
  local notices = folder .. "/" .. licences.FOLDER
  local texts = disk.path_kind(notices) == "folder" and runtimes.files_in(notices, licences.FOLDER .. "/") or {}
  if #texts == 0 then
    job.stop("the %s runtime lacks its licences, '%s': %s", target, notices, runtimes.remedy(target))
  end
  local runtime = { target = target, program = job.read(program), licences = texts, folder = folder }
  if not runtime.program:find(executable.stamp(), 1, true) then
    io.stderr:write(("enginejs: the runtime in '%s' is from another build of the engine, so the game may play "
      .. "differently and its replays may diverge: %s\n"):format(folder, runtimes.remedy(target)))
  end
  return runtime
end

---The running engine, with whatever shared libraries it needs.
---@return Runtime
function runtimes.own()
  if executable.is_static() then return load_runtime(executable.system(), own_path()) end
  return { target = executable.system(), program = job.read(own_path()), licences = licences.of_engine() }
end

---The runtime that needs nothing of a player but the target system.
---@param target string
---@return Runtime
function runtimes.portable(target)
  if not NEEDED[target] then job.stop("there is no runtime for %s: choose one with --target", target) end
  if executable.is_static() and target == executable.system() then return runtimes.own() end
  local beside = own_path():match("^.*/")
  for _, place in ipairs(PLACES) do
    local folder = disk.simplify_path(beside .. place .. "/" .. target)
    if disk.path_kind(folder) == "folder" then
      for _, name in ipairs(NEEDED[target]) do
        if disk.path_kind(folder .. "/" .. name) ~= "file" then
          job.stop("the %s runtime lacks '%s/%s': %s", target, folder, name, runtimes.remedy(target))
        end
      end
      return load_runtime(target, folder .. "/" .. NEEDED[target][1])
    end
  end
  return job.stop("there is no %s runtime in '%s%s': %s", target, beside, PLACES[1],
    runtimes.remedy(target)) --[[@as Runtime]]
end

return runtimes
