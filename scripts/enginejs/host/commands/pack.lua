-- `enginejs pack`: makes a game into what its players get, with the engine or without it.
local Zip = require "enginejs.host.packing.zip"
local contents = require "enginejs.host.packing.contents"
local disk = require "enginejs.shared.native.disk"
local executable = require "enginejs.host.native.executable"
local identity = require "enginejs.shared.identity"
local job = require "enginejs.host.packing.job"
local licences = require "enginejs.host.packing.licences"
local location = require "enginejs.host.location"
local misnamed = require "enginejs.host.packing.misnamed"
local options = require "enginejs.host.options"
local output = require "enginejs.host.packing.output"
local process = require "enginejs.host.native.process"
local runtimes = require "enginejs.host.packing.runtimes"
local signatures = require "enginejs.host.packing.signatures"
local title = require "enginejs.host.packing.title"
local vfs = require "enginejs.shared.native.vfs"
local web = require "enginejs.host.packing.web"
local windows = require "enginejs.host.packing.windows"

local USAGE = "pack DIR -o OUT [--target T]"

local OPTIONS = {
  { name = "output", short = "o", value = "OUT",
    help = "the program or folder to make; a .zip holds that, or with no target the game alone" },
  { name = "target", value = table.concat(runtimes.TARGETS, "|"), choices = runtimes.TARGETS,
    help = "the system to pack for; with none, this one with its shared libraries" },
  { name = "bundle", help = "make OUT a folder with the program and its licences" },
  { name = "title", value = "TEXT", help = "the page's or the .exe's title; by default the one in main.lua" },
  { name = "no-recording", help = "do not record players' runs for them to hand over" },
  { name = "help", short = "h", help = "show this help" },
}

---@class Branding
---@field title string
---@field icon? string Its path in the game, if there is one.

---@param folder string
---@return string root
---@return string main The text of main.lua.
local function open_game(folder)
  if folder:match("[^/]*$") == "main.lua" then folder = folder:match("^.*/") or "." end
  local root = disk.path_kind(folder) == "folder" and disk.real_path(folder)
  if not root then job.stop("cannot pack '%s': it is not a folder", folder) end
  process.mount(folder)
  local source, problem = vfs.read("main.lua")
  if not source then job.stop("cannot pack '%s': %s", folder, problem) end
  return root --[[@as string]], source --[[@as string]]
end

---@return string? path
local function check_icon()
  local path = location.icon()
  local problem = path and select(2, executable.icon_pixels(path, 1))
  if problem then job.stop("the game's icon is of no use: %s", problem) end
  return path
end

---A game.id keeps players' saves from one release to the next, wherever each is packed.
---@param root string
---@return string? id If the game's folder could not take it, so that the archive must be given it.
local function fix_identity(root)
  local game, problem = identity.find()
  if not game then return job.stop("%s", problem) end
  if not game.note then return nil end
  local path = root .. "/" .. identity.FILE
  if not job.is_in_use(path) and disk.write(path, { game.id, "\n" }) then
    print(("Wrote %s, which names the game's saves. Keep it with the source."):format(identity.FILE))
    return nil
  end
  return game.id
end

---@param path string
---@param source string
local function check_syntax(path, source)
  local compiled, problem = load(source:gsub("^\239\187\191", ""):gsub("^#", "--"), "@" .. path)
  if not compiled then job.stop("%s", problem) end
end

---@param found PackList
---@param zip Zip
local function add_files(found, zip)
  if #found.taken >= Zip.FILE_LIMIT then
    job.stop("the game has %d files, and the limit is %d", #found.taken, Zip.FILE_LIMIT - 1)
  end
  for _, path in ipairs(found.taken) do
    local bytes = job.read(found.root .. "/" .. path)
    if path:find("%.lua$") then check_syntax(path, bytes) end
    zip:add(contents.archive_name(path), bytes)
    if zip.size > Zip.SIZE_LIMIT then job.stop("with '%s' the game passes the limit of 2 GiB", path) end
    print(("%10d  %s"):format(#bytes, path))
  end
  for _, line in ipairs(found.left_out) do print("  left out  " .. line) end
  for _, line in ipairs(misnamed.find(found)) do print("   warning  " .. line) end
end

---@param runtime Runtime
---@param branding Branding
---@return Zip zip For the game, after the program and with its licences.
local function begin_program(runtime, branding)
  local program = signatures.as_packed(runtime.program)
  local zip = Zip.new(runtime.target == "windows" and windows.brand(program, branding) or program)
  zip:add(licences.IN_ARCHIVE, licences.join(runtime.licences))
  return zip
end

---The program is named after its folder.
---@param path string
---@param runtime Runtime
---@param program string
---@return PackFile[]
local function bundle_files(path, runtime, program)
  local name = (disk.real_path(path) or disk.simplify_path(path)):match("[^/]*$"):gsub("%.[Zz][Ii][Pp]$", "")
  if name:find("^%.") or name == "" or name:lower() == licences.FOLDER then name = "play" end
  if runtime.target == "windows" then name = name:gsub("%.[Ee][Xx][Ee]$", "") .. ".exe" end
  return { { name = name, bytes = program, is_executable = true }, table.unpack(runtime.licences) }
end

---@param path string Of a program.
---@param target string
local function check_extension(path, target)
  local is_exe = path:lower():find("%.exe$") ~= nil
  if is_exe == (target == "windows") then return end
  local advice = is_exe and ("this program is for %s; --target windows makes one for Windows"):format(target)
    or "Windows runs a program only if its name ends in .exe"
  io.stderr:write("enginejs: ", advice, "\n")
end

---@param chosen table<string, any>
---@param is_zip boolean
---@return Runtime?
local function choose_runtime(chosen, is_zip)
  if chosen.target or chosen.bundle then return runtimes.portable(chosen.target or executable.system()) end
  return not is_zip and runtimes.own() or nil
end

---@param folder string
---@param path string The output.
---@param chosen table<string, any>
local function pack(folder, path, chosen)
  local root, main = open_game(folder)
  local is_zip, is_web = path:lower():find("%.zip$") ~= nil, chosen.target == "web"
  local is_folder = not is_zip and (is_web or chosen.bundle or false)
  output.check(path, is_folder)
  local runtime = choose_runtime(chosen, is_zip)
  local is_titled = is_web or runtime and runtime.target == "windows"
  local branding = { title = is_titled and title.choose(chosen.title, main, root) or "",
    icon = runtime and check_icon() }
  local zip = runtime and not is_web and begin_program(runtime, branding) or Zip.new("")
  local id = fix_identity(root)
  output.check(path, is_folder) -- It may be the game.id that has just been written.
  local found = contents.choose(root)
  add_files(found, zip)
  if id then zip:add(identity.FILE, id .. "\n") end
  if chosen["no-recording"] then zip:add(signatures.NO_RECORDING, "") end
  local parts = zip:finish(signatures.GAME)
  if runtime and (is_folder or is_zip) then
    local bytes, write = table.concat(parts), is_zip and output.write_zip or output.write_folder
    write(path, is_web and web.files(runtime, bytes, branding, id or assert(identity.find()).id)
      or bundle_files(path, runtime, bytes))
  else
    job.write(path, parts, runtime ~= nil)
    if runtime then check_extension(path, runtime.target) end
  end
  if is_titled then
    print(("Title: %s\nIcon: %s"):format(branding.title, branding.icon or ("none, for want of " .. location.ICON)))
  end
  print(("Packed %d files into %s"):format(#found.taken, path))
end

---@type Command
return {
  usage = USAGE,
  summary = "pack a game for Windows, the web or Linux",
  main = function(words)
    local chosen, operands, rest = options.parse(OPTIONS, words)
    table.move(rest, 1, #rest, #operands + 1, operands)
    if chosen.help then
      print(("Usage: enginejs %s\n\n%s"):format(USAGE, options.describe(OPTIONS)))
      return 0
    end
    if #operands > 1 or not chosen.output then options.refuse("usage: enginejs " .. USAGE) end
    pack(disk.respell(operands[1] or "."), disk.respell(chosen.output):match("^(..-)/*$"), chosen)
    return 0
  end,
}
