---@meta enginejs.game.native.functions
-- Compiled functions, their sites and their locals. Defined in bindings/vm/functions.c.

---@class native.functions
---Gives a site to each function of a chunk, and then to its constructors, depth first. Returns how many.
---@field number fun(chunk: function, version: integer, sites: integer[]|integer): integer
---@field site fun(value: any): integer? Of a function, or of the constructor that made a table or an engine object.
---@field set_site fun(thing: table, site: integer)
---@field take_calls fun(chunk: function, calls: table<integer, integer>): boolean Adds them by site, if there are any.
---@field instantiate fun(closure: function): function One of the same code, on upvalues of its own.
---@field children fun(closure: function): function[] Likewise, of each function directly in it.
---@field rebind fun(old: function, model: function): function, ... Also the index of each upvalue that `old` lacks.
---@field count_upvalues fun(closure: function): integer
---`index`: of the enclosing function's local, or else of its upvalue.
---@field capture_of fun(closure: function, upvalue: integer): (is_local: boolean, index: integer)
---@field ask_for_scope fun(value: any) Has a function leave a scope when it next returns.
---@field take_scopes fun(): function[] Each is a closure that does nothing, whose upvalues are a call's locals.
---@field is_scope fun(value: any): boolean
---@field switch_frame fun(thread: thread, level: integer, closure: function): boolean? If only constants differ.
local functions = {}
return functions
