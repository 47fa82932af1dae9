---@meta enginejs.host.native.games
-- Makes games and runs code in them.
-- Defined in bindings/host/game.c.

---A game, in a Lua state of its own. `call` and `turn` return true and their results; or false and a
---Failure; or false alone when the script exits.
---@class Game
---@field call fun(self: Game, module: string, name: string, ...): boolean, ... Plain data crosses over.
---@field turn fun(self: Game, count: integer): boolean, Failure?
---@field turns fun(self: Game): integer
---@field animating fun(self: Game): boolean
---@field step_rate fun(self: Game): number
---@field exit_code fun(self: Game): integer?
---@field mute fun(self: Game, muted: boolean?)
---@field remember fun(self: Game) Notes positions, to blend the next step's frames from.
---@field take_request_flag fun(self: Game): boolean Whether it has made a request since the last call.
---@field checkpoint fun(self: Game) Copies its whole state, in place of any earlier copy. Open files are left out.
---@field restore fun(self: Game) Goes back to that copy. The game must not have opened or closed a file since.
---@field close fun(self: Game)

---@class native.games
---`runs_specs`: it may require the host's modules too. `game`: muted.
---@field new fun(runs_specs?: boolean): (game: Game)
local games = {}
return games
