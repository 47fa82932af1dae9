-- The Lua half of what Animar saves and DetenerAnimacion restores. The core saves the figures themselves.
local fields = require "enginejs.shared.fields"
local reflect = require "enginejs.shared.native.reflect"
local scene_snapshots = require "enginejs.game.native.scene_snapshots"
local state = require "enginejs.game.state"
local tweening = require "enginejs.game.native.tweening"

---@class Backup
---@field owners table<Figura, table> The table of fields of each figure that had one.
---@field contents Contents
---@field objects (Azar|Campo)[] Those in the fields, which the core must save too.
---@field pristine? string Notes of the tweens that had not begun, which `contents` lacks until it is completed.
---@field copies? Figura[] What g.backup gives.
---@field settle? fun() Makes the edits that a reload has left for later.

local backup = {
  ---@type Backup?
  saved = nil,
  ---Whether the code that is running is known never to go back to it.
  is_unused = false,
}

---@return Backup
function backup.capture()
  local owners, roots = reflect.scene_fields(), { state }
  for _, own in next, owners do roots[#roots + 1] = own end
  local lasting = state.lasting
  state.lasting = nil
  local pristine = state.tweens and tweening.note_pristine(state.tweens, roots)
  local contents, objects = fields.remember(roots, state.tweens)
  state.lasting = lasting
  return { owners = owners, contents = contents, objects = objects, pristine = pristine }
end

---Call it before using `contents`.
---@param saved Backup
function backup.complete(saved)
  local contents = saved.contents
  if saved.pristine then tweening.copy_pristine(contents[contents[state].tweens], saved.pristine, contents) end
  saved.pristine = nil
end

---@param saved Backup Of the figures that are now in the scene.
function backup.apply(saved)
  backup.complete(saved)
  for figure, own in next, reflect.scene_fields() do
    if not saved.owners[figure] then fields.refill(own, {}) end
  end
  local lasting = state.lasting
  for target, content in next, saved.contents do fields.refill(target, content) end
  state.lasting = lasting
end

function backup.settle()
  local saved = backup.saved
  local settle = saved and saved.settle
  if not (saved and settle) then return end
  saved.settle = nil
  settle()
end

function backup.take()
  backup.saved = not backup.is_unused and backup.capture() or nil
  if not (backup.saved and backup.saved.objects[1]) then return end
  local scene <close> = scene_snapshots.take(backup.saved.objects)
  scene_snapshots.set_backup(scene)
end

function backup.restore()
  if backup.saved then backup.apply(backup.saved) end
end

---@return Figura[]
function backup.copies()
  local saved = backup.saved
  if not saved then return {} end
  backup.settle()
  saved.copies = saved.copies or scene_snapshots.dry_run(scene_snapshots.backup(), function()
    local copies, originals = scene_snapshots.clone_scene()
    for index, original in ipairs(originals) do
      local own = saved.owners[original]
      if own then fields.copy(original, copies[index], own, saved.contents) end
    end
    return copies
  end)
  return saved.copies
end

return backup
