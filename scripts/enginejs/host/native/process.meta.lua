---@meta enginejs.host.native.process
-- The clock, signals and the mounting of a game.
-- Defined in bindings/host/process.c.

---@class native.process
---@field version fun(): string
---@field now fun(): (seconds: number)
---@field go_headless fun()
---@field start_watchdog fun(limit_time: boolean)
---@field termination fun(): (signal: integer?)
---Gives the steps to run, the part of a step still owed, and when the next is due.
---@field pace fun(last_time: number, owed: number, now: number, rate: number): integer, number, number
---@field follows_display fun(): boolean # Whether frames come with the display's refresh, and not when asked for.
---@field mount fun(path: string): boolean, string? # `path`: a folder or an archive.
local process = {}
return process
