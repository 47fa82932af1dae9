-- Finds the paths that a game names and that will lead to no file once it is packed.
local disk = require "enginejs.shared.native.disk"

local misnamed = {}

---@class Mention
---@field text string As the game has it.
---@field path string From the game's folder, if the text is relative.
---@field namer string
---@field is_asset boolean Whether it ends as a script or a media file does.

---The first and last capitals of Latin-1, Greek and Cyrillic, and the distance to their small letters.
local CAPITALS = { { 0xc0, 0xde, 32 }, { 0x391, 0x3ab, 32 }, { 0x400, 0x40f, 80 }, { 0x410, 0x42f, 32 } }

---@param letter string Of two bytes.
---@return string?
local function small_letter(letter)
  local code = utf8.codepoint(letter)
  for _, range in ipairs(CAPITALS) do
    if code >= range[1] and code <= range[2] then return utf8.char(code + range[3]) end
  end
end

---@param path string
---@return string key The same for paths that Windows takes for one.
local function fold(path)
  return (disk.simplify_path((path:gsub("\\", "/"))):lower():gsub("[\194-\223][\128-\191]", small_letter))
end

---@param text string
---@return boolean is_absolute On any system.
function misnamed.is_absolute(text)
  return (text:find("^[/\\]") or text:find("^%a:[/\\]")) ~= nil
end

---A string such as "/ball.png" may be the end of a path, so it counts only if there is such a file.
---@param mention Mention
---@param root string
---@return string? advice
local function check_absolute(mention, root)
  local text = mention.text
  local is_share, has_drive = text:find("^[/\\][/\\]"), text:find("^%a:")
  -- To look for a share would be to call its server.
  local real = not is_share and text:find("[^/\\.]") and disk.is_absolute(text) and disk.real_path(text)
  local kind = real and disk.path_kind(real)
  if real and real:find(root .. "/", 1, true) == 1 then return ("write '%s'"):format(real:sub(#root + 2)) end
  local is_meant = kind == "file" or kind == "folder" and text:find("[^/\\][/\\][^/\\]")
    or (is_share or has_drive) and mention.is_asset
  return is_meant and "move it into the game's folder" or nil
end

---@param mention Mention
---@param root string
---@param packed table<string, boolean> The files, and with a last slash the folders.
---@param by_key table<string, string> The same.
---@return string? right
local function check_spelling(mention, root, packed, by_key)
  local path, text = mention.path, mention.text
  if packed[path] or not (mention.is_asset or text:find("[./\\]")) then return nil end
  local key, slashed = fold(path), disk.simplify_path((path:gsub("\\", "/")))
  if by_key[key] then return by_key[key] end
  if slashed ~= path and disk.path_kind(root .. "/" .. slashed) == "file" then return slashed end
  -- The file's name may be computed, as in "Art/" .. name or "Art/%d.png".
  local folder = text:find("[/\\]$") and path:gsub("[/\\]?$", "/", 1) or mention.is_asset and path:match("^.*[/\\]")
  if not folder or packed[folder] and not text:find("\\$") then return nil end
  return by_key[fold(folder) .. "/"]
end

---@param found PackList
---@return string[] lines For the user.
function misnamed.find(found)
  local packed, by_key, lines = {}, {}, {}
  for _, path in ipairs(found.taken) do
    packed[path], by_key[fold(path)] = true, path
    for slash in path:gmatch("()/") do
      local folder = path:sub(1, slash --[[@as integer]])
      if not packed[folder] then packed[folder], by_key[fold(folder) .. "/"] = true, folder end
    end
  end
  for _, mention in ipairs(found.mentions) do
    local fault
    if misnamed.is_absolute(mention.text) then
      local advice = check_absolute(mention, found.root)
      fault = advice and "a packed game loads nothing by an absolute path: " .. advice
    else
      local right = check_spelling(mention, found.root, packed, by_key)
      fault = right and ("it is spelt '%s': case and slashes must match"):format(right)
    end
    if fault then lines[#lines + 1] = ("%s names '%s', but %s"):format(mention.namer, mention.text, fault) end
  end
  return lines
end

return misnamed
