-- Names a Lua function after its definition. Lua itself knows only what a caller called it, and so nothing of a
-- listener, a timer's action or a method's class.
local CONTEXT_LIMIT = 400

---@param before string The text that leads up to the keyword `function`.
---@param after string The text that follows it.
---@return string?
local function name_between(before, after)
  local declared = after:match("^%s*([%a_][%w_.:]*)")
  if declared then return declared end
  before = before:gsub("%-%-[^\n]*", "")
  local assigned = before:match("([%w_.%[%]\"']+)%s*=%s*$") or before:match("([%w_]+)%s*<const>%s*=%s*$")
  if assigned then return assigned end
  if not before:match("[(,]%s*$") then return nil end
  local callee, arguments = before:gsub("%b()", ""):gsub("%b{}", ""):match("([%a_][%w_.:]*)%s*%(([^({]*)$")
  return callee and ("%s(%s)"):format(callee, arguments:match("^%s*([\"'][^\"']*[\"'])") or "…")
end

---An argument is named after its call: `g.Cada(…)`, `g.Escena("menu")`.
---@param source string? Of the function's file.
---@param line integer Where it is defined; 0 for the top level.
---@param called string? What a caller called it.
---@return string
return function(source, line, called)
  if line == 0 then return "top level" end
  source = (source or ""):gsub("\r\n?", "\n")
  local start = 1
  for _ = 2, line do start = (source:find("\n", start, true) or #source) + 1 end
  local text, count, name = source:match("[^\n]*", start):gsub("%-%-.*", ""), 0, nil
  for from, to in text:gmatch("()%f[%w_]function%f[^%w_]()") do
    local at = start + from - 1
    count, name = count + 1, name_between(source:sub(math.max(at - CONTEXT_LIMIT, 1), at - 1), text:sub(to))
    if name and name:match("[%w_]*$") == called then return name end
  end
  return count == 1 and name or called or "function"
end
