-- Parses command-line options from their declarations.
local disk = require "enginejs.shared.native.disk"
local errors = require "enginejs.shared.native.errors"

---@class Option
---@field name string Without the dashes.
---@field short? string A letter.
---@field value? string What the help calls its value, if it takes one.
---@field choices? string[]
---@field least? integer Makes the value a whole number, at least this.
---@field extension? string That of a file which it writes. An existing file without it is never replaced.
---@field help string

local options = {}

---Ends the process with status 2.
---@param message string
function options.refuse(message)
  error({ status = 2, message = message .. "\nTry 'enginejs --help'." })
end

---@param declared Option[]
---@param flag string
---@return Option
local function find(declared, flag)
  local flags = {}
  for _, option in ipairs(declared) do
    if flag == "--" .. option.name or option.short and flag == "-" .. option.short then return option end
    flags[#flags + 1] = "--" .. option.name
  end
  options.refuse(("unknown option '%s'%s"):format(flag, errors.suggest(flag, flags)))
  return declared[1]
end

---@param option Option
---@param text string?
---@return string|integer|nil
local function convert(option, text)
  if not text or text == "" then return options.refuse(("--%s needs a value"):format(option.name)) end
  local expected
  if option.least then
    local number = text:match("^%-?%d+$") and tonumber(text)
    if number and math.type(number) == "integer" and number >= option.least then return number --[[@as integer]] end
    expected = option.least > math.mininteger and ("a whole number from %d"):format(option.least) or "a whole number"
  elseif option.choices then
    for _, choice in ipairs(option.choices) do
      if text == choice then return text end
    end
    expected = "one of " .. table.concat(option.choices, ", ")
  elseif option.extension and text:sub(-#option.extension):lower() ~= option.extension then
    local holds_work = disk.path_kind(text) == "file" and disk.read(text) ~= ""
    expected = holds_work and ("a new file or a %s file"):format(option.extension)
  end
  return expected and options.refuse(("--%s must be %s, not '%s'"):format(option.name, expected, text)) or text
end

---@param declared Option[]
---@param words string[]
---@return table<string, any> chosen By name; true for an option without a value.
---@return string[] operands
---@return string[] rest The words after "--".
function options.parse(declared, words)
  local chosen, operands, index = {}, {}, 1
  while words[index] and words[index] ~= "--" do
    local word = words[index]
    if word:match("^%-.") then
      local flag, attached = word:match("^(%-%-[^=]+)=(.*)$")
      local option = find(declared, flag or word)
      if attached and not option.value then options.refuse(("--%s takes no value"):format(option.name)) end
      if option.value and not attached then index = index + 1 end
      chosen[option.name] = not option.value or convert(option, attached or words[index])
    else
      operands[#operands + 1] = word
    end
    index = index + 1
  end
  return chosen, operands, table.move(words, index + 1, #words, 1, {})
end

---@param declared Option[]
---@return string
function options.describe(declared)
  local lines = {}
  for index, option in ipairs(declared) do
    local flag = (option.short and "-" .. option.short .. ", " or "") .. "--" .. option.name
    lines[index] = ("  %-26s %s"):format(option.value and flag .. " " .. option.value or flag, option.help)
  end
  return table.concat(lines, "\n")
end

return options
