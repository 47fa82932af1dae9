-- Lays out a folder in which a packed game runs on a system that has only the C library.
local disk = require "enginejs.shared.native.disk"
local executable = require "enginejs.host.native.executable"
local job = require "enginejs.host.packing.job"
local process = require "enginejs.host.native.process"
local signatures = require "enginejs.host.packing.signatures"

local bundle = {}

---Not linked, but loaded when a game first needs them.
local LOADED_LATER = executable.lazy_libraries()

---The parts of the C library, which must match the system's loader.
local C_LIBRARY = { "^ld%-", "^libc%.", "^libm%.", "^libmvec%.", "^libdl%.", "^libpthread%.", "^librt%.",
  "^libresolv%." }

---The bundle's copies of these are always used. Any other is used only where the system has none, since the
---system's graphics and sound drivers may need a later version of it.
local PINNED = { "^libSDL2", "^libzip" }

local LAUNCHER = [[
#!/bin/sh
lib=$(dirname "$(readlink -f "$0")")/lib
# The loader splits its path at these characters, so such a folder is reached through a descriptor.
case $lib in *[:\;\$]*) exec 9< "$lib" && lib=/proc/self/fd/9 ;; esac
system=/usr/lib/$(uname -m)-linux-gnu:/usr/lib64:/usr/lib
LD_LIBRARY_PATH=$lib:${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$system:$lib/fallback exec "$lib/game" "$@"
]]

---@param name string
---@param patterns string[]
---@return boolean
local function matches_any(name, patterns)
  for _, pattern in ipairs(patterns) do
    if name:find(pattern) then return true end
  end
  return false
end

---@param command string
---@return string
local function output_of(command)
  local pipe <close> = io.popen(command .. " 2>/dev/null")
  return pipe and pipe:read("a") or ""
end

---Asks the system's loader, as ldd does.
---@param program string
---@return table<string, string> paths By the name that each is loaded under.
local function libraries_of(program)
  local listing = output_of(("LD_TRACE_LOADED_OBJECTS=1 LD_PRELOAD=%s %s"):format(
    job.quote(table.concat(LOADED_LATER, " ")), job.quote(program)))
  local paths = {}
  for name, path in listing:gmatch("(%S+) => ([^\n]+) %(0x") do
    if not matches_any(name, C_LIBRARY) then paths[name] = path end
  end
  for _, name in ipairs(LOADED_LATER) do
    if not paths[name] then job.stop("cannot make a bundle: %s is not installed", name) end
  end
  return paths
end

---The licence of each library's Debian package, and the common licences that those refer to.
---@param libraries table<string, string>
---@return table<string, string> texts By file name.
local function licences_of(libraries)
  local spellings, owners, texts = {}, {}, {}
  for _, path in pairs(libraries) do
    local real = disk.real_path(path) or path
    -- /lib is a link to /usr/lib, and a package may list its files under either.
    spellings[#spellings + 1] = job.quote(real) .. " " .. job.quote((real:gsub("^/usr", "")))
  end
  local listing = output_of("dpkg-query --search " .. table.concat(spellings, " "))
  for package, path in listing:gmatch("([^:\n]+)[^ \n]* (/[^\n]*)") do
    owners[disk.real_path(path) or path] = package
  end
  for name, path in pairs(libraries) do
    local package = owners[disk.real_path(path)]
    local text = package and disk.read(("/usr/share/doc/%s/copyright"):format(package))
    if not text then job.stop("cannot make a bundle: no Debian package holds the licence of %s (%s)", name, path) end
    texts[package .. ".txt"] = text
    for common in (text or ""):gmatch("/usr/share/common%-licenses/([%w.-]*%w)") do
      texts["common/" .. common] = disk.read("/usr/share/common-licenses/" .. common)
    end
  end
  return texts
end

---The launcher has its folder's name, which in a renamed bundle may be that of a file of the user's.
---@param folder string
---@return string path
local function launcher_in(folder)
  local name = (disk.real_path(folder) or disk.simplify_path(folder)):match("[^/]*$")
  local path = ("%s/%s"):format(folder, (name == "lib" or name == "licences") and "play" or name)
  if job.is_in_use(path) and not (disk.read(path) or ""):find('exec "$lib/game"', 1, true) then
    job.stop("'%s' exists and is not a bundle's launcher, so it was left alone", path)
  end
  return path
end

---@param folder string
---@param program string The engine.
---@param game string[] The parts of the packed game.
---@param notices table<string, string> The licences of what is built into the engine, by file name.
---@return string launcher
function bundle.write(folder, program, game, notices)
  local launcher, libraries = launcher_in(folder), libraries_of(program)
  local licences = licences_of(libraries)
  job.write(folder .. "/" .. signatures.BUNDLE, { process.version(), "\n" })
  for name, path in pairs(libraries) do
    job.write(("%s/lib/%s%s"):format(folder, matches_any(name, PINNED) and "" or "fallback/", name),
      { job.read(path) })
  end
  for _, texts in ipairs { licences, notices } do
    for name, text in pairs(texts) do job.write(folder .. "/licences/" .. name, { text }) end
  end
  job.write(folder .. "/lib/game", game, true)
  job.write(launcher, { LAUNCHER }, true)
  return launcher
end

return bundle
