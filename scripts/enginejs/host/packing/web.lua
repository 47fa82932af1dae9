-- Lays out the files from which a browser plays a game.
local hashing = require "enginejs.shared.native.hashing"
local runtimes = require "enginejs.host.packing.runtimes"
local vfs = require "enginejs.shared.native.vfs"

local web = {}

local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&#39;" }

---@param files PackFile[]
---@return string hash Goes in the page's addresses, so that a browser's cache never mixes two releases.
local function version_of(files)
  local hash = 0
  for _, file in ipairs(files) do hash = hashing.fingerprint(file.bytes, hash) end
  return ("%016x"):format(hash)
end

---@param runtime Runtime
---@param game string Its archive.
---@param branding Branding
---@param id string Names its saves.
---@return PackFile[]
function web.files(runtime, game, branding, id)
  local files = runtimes.files_in(runtime.folder, "")
  files[#files + 1] = { name = "game.zip", bytes = game }
  if branding.icon then files[#files + 1] = { name = branding.icon, bytes = assert(vfs.read(branding.icon)) } end
  local values = {
    title = branding.title:gsub("[&<>\"']", ENTITIES),
    icon = branding.icon or "data:,",
    id = id,
    bytes = #runtime.program + #game,
    version = version_of(files),
  }
  for _, file in ipairs(files) do
    if file.name == "index.html" then file.bytes = file.bytes:gsub("{{(%l+)}}", values) end
  end
  return files
end

return web
