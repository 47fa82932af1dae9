---@meta enginejs.host.native.executable
-- The running program and the files built into it, for `new` and `pack`.
-- Defined in bindings/host/executable.c.

---@class native.executable
---@field path fun(): string?
---@field signature fun(): string A text in the executable: it ends in 1 in a packed game, else in 0.
---@field zlib_compress fun(bytes: string): string
---@field stamp fun(): string A text in the executable, with a hash of the engine's sources.
---@field system fun(): string What it was built for, such as "linux" or "windows".
---@field is_static fun(): boolean Whether it has every library built in, as a runtime does.
---One of the game's images as a square, from its top row: blue, green, red and an alpha that is not premultiplied.
---@field icon_pixels fun(path: string, side: integer): (bytes: string?, problem: string?)
---@field read_embedded fun(name: string): string? # `name`: from scripts/, as "enginejs/host/cli.lua".
---@field list_embedded fun(prefix: string): (names: string[])
local executable = {}
return executable
