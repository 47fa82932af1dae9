-- Makes edits in what Animar saved too, so that DetenerAnimacion restores the edited scene.
local backup = require "enginejs.game.backup"
local chores = require "enginejs.game.reload.chores"
local edits = require "enginejs.game.reload.edits"
local reflect = require "enginejs.shared.native.reflect"
local scene_snapshots = require "enginejs.game.native.scene_snapshots"
local snapshot = require "enginejs.game.reload.snapshot"

---Makes the tables as they were saved, until the result is closed.
---@param saved Backup
---@return table
local function entered(saved)
  local live = {}
  for figure, own in next, reflect.scene_fields() do
    if not saved.owners[figure] then live[own] = {} end
  end
  for target, content in next, saved.contents do live[target] = content end
  for target, content in next, live do reflect.swap_tables(target, content) end
  return setmetatable({}, {
    __close = function()
      for target, content in next, live do reflect.swap_tables(target, content) end
    end,
  })
end

---@param saved Backup
---@param list Edit[]
---@return boolean
local function touches(saved, list)
  for _, edit in ipairs(list) do
    local target = edit.target or false
    if saved.contents[target] or rawequal(target, g.figuras) or reflect.type_of(target) then return true end
  end
  return false
end

---@param saved Backup
---@param list Edit[]
local function edit_saved(saved, list)
  backup.complete(saved)
  if not touches(saved, list) then return end
  local scene <close> = scene_snapshots.backup()
  local edited <close> = scene_snapshots.dry_run(scene, function()
    local _ <close> = entered(saved)
    local holds = snapshot.tester(scene)
    edits.apply(list, function(edit)
      local target = edit.target
      return target and (rawequal(target, g.figuras) or saved.contents[target] or target ~= g and holds(target))
    end)
    local captured = backup.capture()
    backup.complete(captured)
    saved.owners, saved.contents, saved.copies = captured.owners, captured.contents, nil
    return scene_snapshots.take(captured.objects)
  end)
  scene_snapshots.set_backup(edited)
end

---Edits of plain values wait until the backup is needed or the game is idle. A new thing cannot: play would change it.
---@param list Edit[]
return function(list)
  local saved, can_wait = backup.saved, true
  if not (saved and list[1]) then return end
  backup.settle()
  for _, edit in ipairs(list) do can_wait = can_wait and not edit.old_items and snapshot.scalar[type(edit.new)] end
  saved.settle = function() edit_saved(saved, list) end
  if not can_wait then chores.add(backup.settle) end
end
