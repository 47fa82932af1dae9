---@meta enginejs.native
-- What the bindings give the engine's own Lua. Other *.meta.lua files add to the class.

---@class Native
---@field listeners table<string, function> g's, by name.
local native = {}

---Raises "file:line: message" at the nearest line of the user's code.
---@param message string
function native.fail(message) end

---@return string position "file:line: " for the nearest line of the user's code, or "".
function native.position() end

---@param word string
---@param candidates string[]
---@return string hint "; did you mean 'x'?", or "".
function native.suggest(word, candidates) end

---@param value any
---@return string? name "Figura", "Transform" and so on; nil for what is not the engine's.
function native.type_of(value) end

---@param figure any
---@param create? boolean
---@return table? fields The figure's script fields.
function native.fields_of(figure, create) end

---@return table<Figura, table> fields Of the scene's figures that have any.
function native.scene_fields() end

---@param figure any
---@return integer serial Grows with each figure made.
function native.serial_of(figure) end

---@return Figura[] copies Of the scene's figures, without their script fields.
---@return Figura[] originals
function native.clone_scene() end

---@return boolean rehearsing Whether a reload is running the script again.
function native.rehearsing() end

function native.end_top_level() end

---Stops the loop without restoring the scene.
---@return boolean was_animating
function native.suspend_animation() end

---Tells the watchdog that a long job is making progress.
function native.feed_watchdog() end

---@param path string From the game's folder.
---@return string? bytes
---@return string? problem
function native.read_file(path) end

---@param path string
---@return boolean
function native.file_exists(path) end

---@param path string
---@return string
function native.normalize_path(path) end

---@param name string From scripts/, as "enginejs/host/cli.lua".
---@return string?
function native.read_embedded(name) end

---@param prefix string
---@return string[] names
function native.list_embedded(prefix) end

-- The rest exists in the host's state alone.

---A game, in a Lua state of its own. `call` and `turn` return true and their results; or false and a
---Failure; or false alone when the script exits.
---@class Player
---@field call fun(self: Player, module: string, name: string, ...): boolean, ... Plain data crosses over.
---@field turn fun(self: Player, count: integer): boolean, Failure?
---@field turns fun(self: Player): integer
---@field animating fun(self: Player): boolean
---@field step_rate fun(self: Player): number
---@field exit_code fun(self: Player): integer?
---@field mute fun(self: Player, muted: boolean?)
---@field remember fun(self: Player) Notes positions, to blend the next step's frames from.
---@field close fun(self: Player)

---@return Player player Muted.
function native.new_player() end

---@return string
function native.version() end

---@return number seconds
function native.now() end

---@param time number
---@param descriptor? integer Ends the wait when it can be read.
function native.wait_until(time, descriptor) end

---@param last_time number
---@param owed number
---@param now number
---@param rate number
---@return integer steps
---@return number owed
---@return number next_step_time
function native.pace(last_time, owed, now, rate) end

---@param limit_time boolean
function native.start_watchdog(limit_time) end

---@return integer? signal
function native.termination() end

function native.go_headless() end

---@param path string A folder or an archive.
---@return boolean, string?
function native.mount(path) end

---@return boolean, string?
function native.connect_desktop() end

---@param player Player
---@param renderer? string
---@param uncapped? boolean
---@return boolean, string?
function native.open_window(player, renderer, uncapped) end

---Gives the window the game's title and size, and sizes the host's canvas to cover the game's.
---@param player Player
function native.fit_window(player) end

---@param player Player
---@param blend number
---@return boolean changed
function native.present(player, blend) end

function native.finish_frame() end

---@return "gpu"|"cpu"|nil name Nil without a window.
function native.renderer_name() end

---@return number rate 0 if unknown.
function native.refresh_rate() end

---@param player Player
---@param path string
---@return boolean, string?
function native.screenshot(player, path) end

return native
