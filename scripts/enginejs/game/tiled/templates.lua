-- Objects that are instances of a template.
local templates = {}

---What an instance never takes from its template, whatever its value.
local NOT_INHERITED = { id = true, x = true, y = true }

---Tiled takes these from the template where the instance has them empty.
local BLANKS = { name = "", gid = 0, width = 0, height = 0 }

---@param data table
---@param dropped table<string, any> The value at which each field is dropped, or true for any.
---@return table copy
local function without(data, dropped)
  local kept = {}
  for key, value in next, data do
    local blank = dropped[key]
    if not (blank == true or blank == value or blank == 0 and tonumber(value) == 0) then kept[key] = value end
  end
  return kept
end

---@param import Import
---@param object Node
---@return Node? template The object in the file that `object` names, whose parent is that file.
function templates.of(import, object)
  local path = object:file("template")
  if not path then return nil end
  if not import.templates[path] then
    local root = import.read(path, "template", object)
    local template = root:child("object") or root:refuse("object", "an object") --[[@as Node]]
    template.data = without(template.data, NOT_INHERITED)
    import.templates[path] = template
  end
  return import.templates[path]
end

---Has an instance read from its template what it does not give itself.
---@param import Import
---@param object Node
function templates.apply(import, object)
  object.fallback = templates.of(import, object)
  if object.fallback then object.data = without(object.data, BLANKS) end
end

---@param template Node
---@return Node? entry Names the tileset of the template's tile, and gives its `firstgid` there.
function templates.tileset_of(template)
  return template.parent --[[@as Node]]:child("tileset")
end

return templates
