---@meta enginejs.game.native.reloading
-- Engine objects as plain tables, and the reloader's inner loops.
-- Defined in bindings/tools/reloading.c.

---@class native.reloading
---@field describe fun(object: any): table<string, any> Its properties, except those at their defaults.
---@field describe_type fun(object: any): string[], table<string, any> Property names in order, and defaults.
---@field holds_references fun(content: table): boolean Whether any key or value is, or may stand for, a thing.
---@field is_unedited fun(old: table, new: table, old_of: table): boolean? Whether they hold the same, or counterparts.
---@field clone fun(component: any): any
---@field announce_reload fun()
---@field random_state fun(random: function, state?: string): string Reads or sets the state of math.random.
---@field noting_setmetatable fun(setmetatable: function, noted: table<table, boolean>): function
local reloading = {}
return reloading
