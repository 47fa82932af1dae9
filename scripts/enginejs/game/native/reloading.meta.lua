---@meta enginejs.game.native.reloading
-- Engine objects as plain tables, and what else hot reload needs of C.
-- Defined in bindings/tools/reloading.c, and in bindings/vm/snapshot.c and pairing.c.

---What each table, closure and figure held at one time. See bindings/vm/snapshot.h.
---@class HeapSnapshot
---@field content fun(self: HeapSnapshot, thing: any): (content: table?, metatable: table?) With any properties.
---@field names_of fun(self: HeapSnapshot, closure: function): table<string, boolean> Of its upvalues.
---@field has fun(self: HeapSnapshot, thing: any): boolean Whether it or a parent has a record of it.
---@field is_new fun(self: HeapSnapshot, thing: any): boolean Whether it has, and no parent has.
---@field holder fun(self: HeapSnapshot, thing: any): any The first that was found to hold it.
---@field owner fun(self: HeapSnapshot, component: any): any An object that has it as a property.
---@field differs fun(self: HeapSnapshot, thing: any, depth: integer): boolean Whether it, or what it held, has changed.
---@field objects fun(self: HeapSnapshot, with_parents: boolean, list: any[]): any[] Adds the engine's to the list.
---@field tables fun(self: HeapSnapshot): table[] Those of its own records.
---@field describe fun(self: HeapSnapshot, objects: any[]) Records their properties.
---@field restore fun(self: HeapSnapshot, undo: any[]) Puts all back, and adds to the list what undoes that.
---@field originals fun(self: HeapSnapshot): HeapSnapshot Of what it found changed, as its parent has that.
---@field detach fun(self: HeapSnapshot) Lets go of its parent.
---@field shrink fun(self: HeapSnapshot) Frees the indexes that it and its parents have built.
---@field drop fun(self: HeapSnapshot) Closing it does the same.

---@class HeapSnapshots
---@field take fun(since: HeapSnapshot?, boundary: table<any, boolean>, ...: any[]): HeapSnapshot From lists of roots.
---@field undo fun(undo: any[])

---`newcomers` and `orphans` are the unpaired things of the new run and of the old; `referring`, the newcomers that may
---hold a paired thing; `closures` and `figures`, paired new ones; `altered`, what the old run alone has changed.
---@alias Selection "newcomers"|"referring"|"closures"|"figures"|"orphans"|"altered"

---Pairs the things of two snapshots. What both have is its own counterpart.
---@class Matching
---@field link fun(self: Matching, old: any, new: any, is_shallow?: boolean): boolean And what they hold alike.
---@field descend fun(self: Matching, new: any) Does what a shallow link left.
---@field descend_existing fun(self: Matching)
---@field old_of fun(self: Matching, new: any): any
---@field new_of fun(self: Matching, old: any): any
---@field signature fun(self: Matching, value: any, is_new: boolean): integer Equal for those that hold the same.
---`changes`: an old thing, a name, and its old and new plain value, four by four. `others`: new things that differ in
---more.
---@field differences fun(self: Matching): (changes: any[], others: any[])
---@field select fun(self: Matching, selection: Selection): any[]
---@field translate fun(self: Matching, snapshot: HeapSnapshot, strings: table<string, string>)

---@class native.reloading
---@field describe fun(object: any): table<string, any> Its properties, except those at their defaults.
---Property names in order, their defaults, and whether other objects of the type may have other names.
---@field describe_type fun(object: any): string[], table<string, any>, boolean
---@field read_property fun(object: any, name: any): (is_property: boolean, value: any) Nil at its default.
---@field copy_contents fun(objects: any[]): table<any, any> Clones of those that have cells or pixels.
---@field labelled fun(objects: any[]): Figura[] Those that have been given an id or a nombre.
---@field open_snapshots fun(): HeapSnapshots
---`waiting` receives the new things whose contents could not be paired by their places alone.
---@field match fun(a: HeapSnapshot, b: HeapSnapshot, can_pair: function, waiting: any[], by_order: boolean): Matching
---@field count_edits fun(): integer It grows whenever an engine object or the scene is changed.
---@field clone fun(component: any): any
---@field announce_reload fun()
---@field noting_setmetatable fun(setmetatable: function, noted: table<table, boolean>): function
local reloading = {}
return reloading
