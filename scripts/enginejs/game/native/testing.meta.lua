---@meta enginejs.game.native.testing
-- What `enginejs test` needs of the engine.
-- Defined in bindings/tools/testing.c.

---@class native.testing
---@field has_module fun(name: string): boolean Whether the engine has a module of that name.
---@field renew_simulation fun() # Replaces the scene, its settings, its physics and its sound with new ones.
---As `pcall`, but a script that runs on without end is stopped.
---@field call_watched fun(run: function, ...): (succeeded: boolean, ...)
---@field mount_working_directory fun()
---@field run_turns fun(count: integer) # Runs turns as the loop does, so a stopped animation gets only its input.
---@field take_played_sounds fun(): (paths: string[])
---@field find_library fun(name: string): function? Finds busted and what it needs, if they are built in.
local testing = {}
return testing
