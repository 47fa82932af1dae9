---@meta enginejs.host.native.games
-- Makes games and runs code in them.
-- Defined in bindings/host/game.c.

---A game, in a Lua state of its own. `call`, `turn` and `collect` return true and their results; or false and a
---Failure; or false alone when the script exits.
---@class Game
---@field call fun(self: Game, module: string, name: string, ...): boolean, ... Plain data crosses over.
---@field turn fun(self: Game, count: integer): boolean, Failure?
---@field turns fun(self: Game): integer
---@field animating fun(self: Game): boolean
---@field step_rate fun(self: Game): number
---@field exit_code fun(self: Game): integer?
---@field mute fun(self: Game, muted: boolean?)
---@field hold_music fun(self: Game) Until its next turn.
---@field remember fun(self: Game) Notes positions, to blend the next step's frames from.
---@field take_request_flag fun(self: Game): boolean Whether it has made a request since the last call.
---@field heap_size fun(self: Game): integer The bytes that a checkpoint has to read.
---Collects its garbage, so that a checkpoint is small. Its result says whether that was done by the deadline; if not,
---`resumes` goes on with it.
---@field collect fun(self: Game, deadline: number, resumes: boolean): boolean, (boolean|Failure)?
---Copies its whole state; nothing when out of memory. A copy that is not whole by the deadline cannot be restored, but
---while it is open the next has less to do.
---@field checkpoint fun(self: Game, deadline: number?): Checkpoint?, boolean?
---Mutes it, and goes back to that state, with each file handle closed. False, and it stays, if an asset fails to load.
---@field restore fun(self: Game, checkpoint: Checkpoint): boolean
---@field close fun(self: Game)

---@class Checkpoint
---@field hold_assets fun(self: Checkpoint): boolean Keeps them loaded, so that restoring it cannot fail.
---@field close fun(self: Checkpoint)

---@class native.games
---`runs_specs`: it may require the host's modules too. `game`: muted.
---@field new fun(runs_specs?: boolean): (game: Game)
---@field checkpoint_bytes fun(): integer The memory that all checkpoints take.
local games = {}
return games
