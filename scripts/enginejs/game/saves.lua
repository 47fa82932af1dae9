-- g.Guardar, g.Cargar and g.BorrarGuardado.
local disk = require "enginejs.shared.native.disk"
local errors = require "enginejs.shared.native.errors"
local identity = require "enginejs.shared.identity"
local outside = require "enginejs.game.outside"
local program = require "enginejs.game.program"
local reflect = require "enginejs.shared.native.reflect"
local save_format = require "enginejs.game.native.save_format"

local saves = {
  ---While a spec runs, its saves by name. The player's own are then neither read nor written.
  ---@type table<string, string>?
  in_memory = nil,
}

local LONGEST_NAME = 200
local SAVABLE = { boolean = true, number = true, string = true, table = true }

---A process plays one game, so this is found once.
---@type Identity?
local game

---While the game is being recorded: what its steps have last saved, by name; false if they have deleted it.
---@type table<string, string|false>
local written = {}

---Scripts that share a folder are different games, so any but main.lua has a folder within the game's.
---@return string? folder
---@return string? problem
local function save_folder()
  local home, problem = identity.home(), nil
  if not home then return nil, "the user has no home folder" end
  local main = program.launch and program.launch.main or "main.lua"
  if not game then game, problem = identity.find(main) end
  return game and ("%s/%s%s"):format(home, game.id, main == "main.lua" and "" or "/" .. main .. ".saves"), problem
end

---@param name string
---@return string? bytes
---@return string? problem
local function read(name)
  if saves.in_memory then return saves.in_memory[name] end
  local folder, problem = save_folder()
  if not folder then return nil, problem end
  return disk.read(("%s/%s.save"):format(folder, disk.file_name(name)))
end

---@param name string
---@return string? bytes
---@return string? problem
---@return true? is_own They are what this run has saved.
local function read_and_compare(name)
  local overlay = outside.overlay() -- With one, the first run did not ask, and the disk has not heard from this run.
  if overlay and overlay.saves[name] ~= nil then return overlay.saves[name] or nil, nil, true end
  local bytes, problem = read(name)
  if not problem and written[name] == (bytes or false) then return bytes, nil, true end
  return bytes, problem
end

---@param name string
---@param bytes string? nil deletes the save.
---@return boolean? done
---@return string? problem
local function write(name, bytes)
  if saves.in_memory then
    saves.in_memory[name] = bytes
    return true
  end
  local folder, problem = save_folder()
  if not folder or not game then return nil, problem end
  local path = ("%s/%s.save"):format(folder, disk.file_name(name))
  if not bytes then
    if select("#", disk.read(path)) == 0 then return true end
    local removed, cause = os.remove(path)
    return removed, outside.cause_of(cause)
  end
  local done, cause = identity.settle(game)
  if done then done, cause = disk.make_folders(folder) end
  if done then done, cause = disk.write(path, { bytes }) end
  return done, cause
end

---A replay file holds the problem, so the folder, which is private, is added only here.
---@param problem string?
---@return string?
local function with_folder(problem)
  local folder = problem and game and save_folder()
  return folder and ("%s, in %s"):format(problem, folder) or problem
end

---@param name string
---@param bytes string?
---@return boolean? done
---@return string? problem
local function store(name, bytes)
  local request = { subject = "wrote save:" .. name, perform = write, pretend = outside.succeed }
  local done, problem = outside.ask(request, name, bytes)
  local overlay = done and outside.written_files()
  if overlay then overlay.saves[name] = bytes or false end
  if done and outside.game.recorder and not outside.is_aside() then written[name] = bytes or false end
  return done, with_folder(problem)
end

---@param caller string
---@param name any
local function check_name(caller, name)
  if type(name) ~= "string" then
    errors.fail(("%s: nombre must be a string, got %s"):format(caller, type(name)))
  elseif #name == 0 or #name > LONGEST_NAME or name:find("[/\\%c]") or name:find("^%.%.?$") then
    errors.fail(("%s: nombre must be a name of 1 to %d bytes, not a path, got %q"):format(
      caller, LONGEST_NAME, name:sub(1, LONGEST_NAME)))
  end
end

---@param key any
---@return string
local function spell_key(key)
  if type(key) == "string" then return key:find("^[%a_][%w_]*$") and "." .. key or ("[%q]"):format(key) end
  return type(key) == "table" and "[a table]" or ("[%s]"):format(tostring(key))
end

---Names the shallowest value that cannot be saved.
---@param root table
---@return string
local function describe_unsavable(root)
  local queue, places = { root }, { [root] = "tabla" }
  for _, holder in ipairs(queue) do
    for key, value in next, holder do
      for role, part in ipairs { key, value } do
        local is_new_table = type(part) == "table" and not places[part]
        if is_new_table or not SAVABLE[type(part)] then
          local place = role == 1 and "a key of " .. places[holder] or places[holder] .. spell_key(key)
          if not is_new_table then return ("%s is a %s"):format(place, reflect.type_of(part) or type(part)) end
          places[part], queue[#queue + 1] = #place > 200 and "..." .. place:sub(-150) or place, part
        end
      end
    end
  end
  return "the table changed"
end

---@param name string
---@param value table
function saves.Guardar(name, value)
  check_name("Guardar", name)
  if type(value) ~= "table" then
    errors.fail(("Guardar: tabla must be a table, got %s"):format(reflect.type_of(value) or type(value)))
  end
  local bytes = save_format.encode(value)
  if not bytes then
    errors.fail(("cannot save '%s': %s; a save holds booleans, numbers, strings and tables"):format(
      name, describe_unsavable(value)))
  end
  local done, problem = store(name, bytes)
  if not done then errors.fail(("cannot save '%s': %s"):format(name, problem)) end
end

---@param name string
---@return table?
function saves.Cargar(name)
  check_name("Cargar", name)
  local bytes, problem, is_own = outside.ask({ subject = "save:" .. name, perform = read_and_compare }, name)
  local overlay, value = is_own and outside.overlay(), nil
  if overlay and overlay.saves[name] ~= nil then bytes = overlay.saves[name] or nil end -- Edited code may differ.
  problem = with_folder(problem)
  if bytes then value, problem = save_format.decode(bytes) end
  if problem then errors.fail(("cannot load the save '%s': %s"):format(name, problem)) end
  local is_of_play = program.launch and program.launch.reloads and outside.current == outside.game
  if value and is_of_play then require("enginejs.game.reload.loaded").note(value) end
  return value
end

---@param name string
function saves.BorrarGuardado(name)
  check_name("BorrarGuardado", name)
  local done, problem = store(name, nil)
  if not done then errors.fail(("cannot delete the save '%s': %s"):format(name, problem)) end
end

return saves
