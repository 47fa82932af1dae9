-- Finds the title that a pack shows before its game runs.
local references = require "enginejs.host.packing.references"

local title = {}

local LONGEST = 200

---The code before a literal that becomes the window's title.
local SETTERS = { "%.InitCanvasStatic%s*%(%s*$", "%.InitCanvas%s*%(?%s*$", "%f[%w_.]g%.titulo%s*=%s*$" }

---@param source string
---@return string?
local function in_script(source)
  local previous = 0
  for _, literal in ipairs(references.in_script(source)) do
    local before = source:sub(previous + 1, literal.first - 1)
    local is_whole = not source:find("^%s*%.%.", literal.last + 1)
    for _, setter in ipairs(SETTERS) do
      if is_whole and before:find(setter) then return literal.text end
    end
    previous = literal.last --[[@as integer]]
  end
end

---@param text string
---@return string line Valid UTF-8, without control characters.
local function clean(text)
  text = text:sub(1, 4 * LONGEST + 4)
  while not utf8.len(text) do
    local bad = select(2, utf8.len(text))
    text = text:sub(1, bad - 1) .. "\u{FFFD}" .. text:sub(bad + 1)
  end
  return text:sub(1, (utf8.offset(text, LONGEST + 1) or 0) - 1):gsub("%c", " "):match("^ *(.-) *$")
end

---@param given string? By --title.
---@param main string The text of main.lua.
---@param root string The game's folder.
---@return string
function title.choose(given, main, root)
  local chosen = clean(given or in_script(main) or "")
  return chosen ~= "" and chosen or clean(root:match("[^/]*$"))
end

return title
