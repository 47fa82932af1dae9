-- `enginejs new`: starts a game from enginejs/host/template.
local disk = require "enginejs.shared.native.disk"
local executable = require "enginejs.host.native.executable"
local identity = require "enginejs.shared.identity"
local job = require "enginejs.host.packing.job"
local options = require "enginejs.host.options"

local USAGE = "new DIR"
local TEMPLATE = "enginejs/host/template/"

---@return string[] names
---@return table<string, string> texts
local function template()
  local names, texts = {}, {}
  for index, file in ipairs(executable.list_embedded(TEMPLATE)) do
    names[index] = file:sub(#TEMPLATE + 1):gsub("^dot%.", ".")
    texts[names[index]] = executable.read_embedded(file)
  end
  return names, texts
end

---@param folder string
local function create(folder)
  local names, texts = template()
  for _, name in ipairs { identity.FILE, table.unpack(names) } do
    if job.is_in_use(folder .. "/" .. name) then
      job.stop("'%s/%s' is in the way, so nothing was written", folder, name)
    end
  end
  for _, name in ipairs(names) do job.write(folder .. "/" .. name, { texts[name] }) end
  job.write(folder .. "/" .. identity.FILE, { identity.make(disk.real_path(folder) or folder), "\n" })
  local is_windows = executable.system() == "windows"
  local word = folder:find("^[%w_./][%w_./-]*$") and folder or job.quote(folder)
  if is_windows then word = word:gsub("/", "\\") end
  print(("Made a game in %s.\n\n  cd %s"):format(folder, word))
  for _, step in ipairs {
    { "", "play it, and edit main.lua while it runs" },
    { "test", "run its specs" },
    { "pack . -o my-game" .. (is_windows and ".exe" or ""), "make one program of it" },
    { "pack . --target web -o site", "or a web page; --target also takes " .. (is_windows and "linux" or "windows") },
  } do
    print(("  enginejs %-29s %s"):format(step[1], step[2]))
  end
end

---@type Command
return {
  usage = USAGE,
  summary = "start a small game, with a spec and editor settings",
  main = function(words)
    local chosen, operands, rest = options.parse({ { name = "help", short = "h", help = "" } }, words)
    table.move(rest, 1, #rest, #operands + 1, operands)
    if chosen.help then
      print("Usage: enginejs " .. USAGE)
      return 0
    end
    if #operands ~= 1 or operands[1] == "" then options.refuse("usage: enginejs " .. USAGE) end
    create(disk.respell(operands[1]):match("^(..-)/*$"))
    return 0
  end,
}
