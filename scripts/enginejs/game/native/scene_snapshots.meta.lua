---@meta enginejs.game.native.scene_snapshots
-- Snapshots of the engine's side of a game, and dry runs that start from one.
-- Defined in bindings/api/scene_snapshots.c.

---The simulation at one time. It holds engine objects until it is dropped or collected.
---@class SceneSnapshot

---@class native.scene_snapshots
---@field take fun(extra: any[]): SceneSnapshot The scene, and these objects too; `g` stands for the settings.
---@field drop fun(scene: SceneSnapshot)
---@field backup fun(): SceneSnapshot What Animar saved.
---@field set_backup fun(scene: SceneSnapshot)
---@field dry_run fun(scene: SceneSnapshot, act: function): ... Calls `act` with the scene as it was then.
---@field restore fun(scene: SceneSnapshot) Makes the scene as it was then, for good.
---@field objects_of fun(scene: SceneSnapshot): any[]
---@field merge_music fun(scene: SceneSnapshot) Changes the music if that top level asked for another than the last.
---@field last_serial fun(serial?: integer): integer Reads or sets the serial of the newest figure.
---`copies`: of the scene's figures, without their script fields.
---@field clone_scene fun(): (copies: Figura[], originals: Figura[])
local scene_snapshots = {}
return scene_snapshots
