-- `enginejs pack`: makes one file of a game, with the engine or without it.
local Zip = require "enginejs.host.packing.zip"
local contents = require "enginejs.host.packing.contents"
local disk = require "enginejs.shared.native.disk"
local executable = require "enginejs.host.native.executable"
local identity = require "enginejs.shared.identity"
local job = require "enginejs.host.packing.job"
local options = require "enginejs.host.options"
local process = require "enginejs.host.native.process"
local signatures = require "enginejs.host.packing.signatures"
local vfs = require "enginejs.shared.native.vfs"

local USAGE = "pack DIR -o OUT [--bundle]"
local NOTICES = "enginejs/host/packing/licences/"

local OPTIONS = {
  { name = "output", short = "o", value = "OUT", help = "the executable; or, if it ends in .zip, the game alone" },
  { name = "bundle", help = "make OUT a folder that also holds the shared libraries and their licences" },
  { name = "help", short = "h", help = "show this help" },
}

---@param folder string
---@return string root
local function open_game(folder)
  if folder:match("[^/]*$") == "main.lua" then folder = folder:match("^.*/") or "." end
  local root = disk.path_kind(folder) == "folder" and disk.real_path(folder)
  if not root then job.stop("cannot pack '%s': it is not a folder", folder) end
  process.mount(folder)
  local source, problem = vfs.read("main.lua")
  if not source then job.stop("cannot pack '%s': %s", folder, problem) end
  return root --[[@as string]]
end

---Only an earlier output is replaced.
---@param output string
---@param is_bundle boolean
local function check_output(output, is_bundle)
  local kind = disk.path_kind(output)
  if is_bundle and kind == "folder" and (signatures.is_bundle(output) or #job.list(output) == 0) then return end
  if not is_bundle and kind == "file" and (signatures.is_packed_game(output) or job.read(output) == "") then return end
  if job.is_in_use(output) then
    job.stop("'%s' exists and is not a %s, so it was left alone", output, is_bundle and "bundle" or "packed game")
  end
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
end

---@return table<string, string> texts The licences of what is built into the engine, by file name.
local function notices()
  local texts = {}
  for _, file in ipairs(executable.list_embedded(NOTICES)) do
    texts[file:sub(#NOTICES + 1)] = executable.read_embedded(file)
  end
  return texts
end

---@param folder string
---@param output string
---@param is_bundle boolean
local function pack(folder, output, is_bundle)
  local root = open_game(folder)
  check_output(output, is_bundle)
  local program = executable.path()
  if not program then return job.stop("the engine's own executable cannot be found") end
  local has_engine = is_bundle or not output:lower():find("%.zip$")
  local zip, id = Zip.new(has_engine and signatures.as_packed(job.read(program)) or ""), fix_identity(root)
  check_output(output, is_bundle) -- It may be the game.id that has just been written.
  local found = contents.choose(root)
  add_files(found, zip)
  if id then zip:add(identity.FILE, id .. "\n") end
  local parts = zip:finish(signatures.GAME)
  if is_bundle then
    output = require("enginejs.host.packing.bundle").write(output, program, parts, notices())
  else
    job.write(output, parts, has_engine)
  end
  print(("Packed %d files into %s"):format(#found.taken, output))
end

---@type Command
return {
  usage = USAGE,
  summary = "make one executable of a game",
  main = function(words)
    local chosen, operands, rest = options.parse(OPTIONS, words)
    table.move(rest, 1, #rest, #operands + 1, operands)
    if chosen.help then
      print(("Usage: enginejs %s\n\n%s"):format(USAGE, options.describe(OPTIONS)))
      return 0
    end
    if #operands > 1 or not chosen.output then options.refuse("usage: enginejs " .. USAGE) end
    pack(operands[1] or ".", chosen.output:match("^(..-)/*$"), chosen.bundle or false)
    return 0
  end,
}
