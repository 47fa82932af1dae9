-- Tweens: fields that move to new values over simulated time.
local check = require "enginejs.game.flow.check"
local curves = require "enginejs.game.flow.curves"
local errors = require "enginejs.shared.native.errors"
local reflect = require "enginejs.shared.native.reflect"
local state = require "enginejs.game.state"
local task = require "enginejs.game.flow.task"
local trace = require "enginejs.game.native.trace"
local tweening = require "enginejs.game.native.tweening"

---One field of a tween.
---@class Channel
---@field to number|string|number[]
---@field low? number The field's range, which a curve that overshoots must stay in. None for a colour.
---@field high? number
---@field whole? boolean
---@field is_list? boolean
---@field from number|string|number[]|false Read when the tween begins to move.

---@class Tween: Task
---@field target table|userdata
---@field keys (string|number)[]
---@field channels table<string|number, Channel>
---@field duration number
---@field curve string|Curve
---@field delay number
---@field count number How many times it plays.
---@field returns boolean Each play goes there and back.
---@field on_end? function
---@field elapsed number
---@field lost table<string|number, boolean>|false The fields that a later tween has taken.

local tweens = {}

local OPTIONS = { curva = true, retraso = true, veces = true, vaiven = true, enPausa = true, finListener = true }
local SLACK = task.SLACK
local mix_colors = tweening.mix_colors

---Which tween moves each field of each target.
---@alias Owners table<any, table<string|number, Tween>>

---@param owners Owners
---@param tween Tween
---@param key string|number
local function claim(owners, tween, key)
  local fields = owners[tween.target] or {}
  local earlier = fields[key]
  owners[tween.target], fields[key] = fields, tween
  if not earlier or earlier.done or earlier == tween then return end
  earlier.lost = earlier.lost or {}
  earlier.lost[key], earlier.done = true, true
  for _, other in ipairs(earlier.keys) do earlier.done = earlier.done and earlier.lost[other] == true end
end

---Weak keys would not do: a figure keeps its components alive, and a `finListener` often holds the figure.
---@param owners Owners
---@param tween Tween
local function give_up_fields(owners, tween)
  local fields = owners[tween.target]
  if not fields then return end
  for _, key in ipairs(tween.keys) do
    if fields[key] == tween then fields[key] = nil end
  end
  if next(fields) == nil then owners[tween.target] = nil end
end

---@type fun(list: Tween[], afresh?: boolean): { owners: Owners, stale?: boolean }
local derived_from = task.cache(function(list)
  local owners = {}
  for _, tween in ipairs(list) do
    for _, key in ipairs(tween.keys) do
      local moves = not tween.done and tween.channels[key].from and not (tween.lost and tween.lost[key])
      if moves then claim(owners, tween, key) end
    end
  end
  return { owners = owners }
end)

---@param tween Tween
---@return number
local function length_of(tween)
  return tween.duration > 0 and tween.duration * tween.count * (tween.returns and 2 or 1) or 0
end

local tween_type = task.define("Interpolacion", function(tween) tween.done = true end,
  function(tween) return tween.delay + length_of(tween) - tween.elapsed end)

---The numbers of a list of numbers, or of a list of such lists.
---@param value any
---@return number[]?
local function numbers_in(value)
  if type(value) ~= "table" then return nil end
  local numbers = {}
  for index = 1, rawlen(value) do
    local item = rawget(value, index)
    if type(item) ~= "table" then item = { item } end
    for place = 1, math.max(rawlen(item), 1) do
      if not check.is_number(rawget(item, place)) then return nil end
      numbers[#numbers + 1] = rawget(item, place)
    end
  end
  return numbers[1] and numbers
end

---@param target any
---@param key string|number
---@param to number|string|number[]
---@return number|string|number[]
local function present_value(target, key, to)
  local value = target[key]
  if type(to) == "table" then
    local numbers = numbers_in(value)
    if numbers and #numbers == #to then return numbers end
    check.refuse(("g.Interpolar: the target's '%s'"):format(key), ("a list of %d numbers"):format(#to), value)
  end
  local usable = type(to) == "number" and check.is_number(value) and value
    or type(to) == "string" and tweening.color_text(value)
  if usable then return usable end
  if value == nil and type(to) == "string" and tweening.field_range(target, key) then return "transparent" end
  local hint = reflect.type_of(target) == "Figura" and " (is it a field of the figure's transform?)" or ""
  local expected = type(to) == "number" and "a number" or "a colour"
  check.refuse(("g.Interpolar: the target's '%s'%s"):format(key, hint), expected, value)
  return to
end

---@param key string|number
---@param to any
---@param low number
---@param high number
---@param whole? boolean
local function check_number(key, to, low, high, whole)
  if check.is_number(to) and to >= low and to <= high and (not whole or to % 1 == 0) then return end
  local range = ("a %snumber between %g and %g"):format(whole and "whole " or "", low, high)
  check.refuse("g.Interpolar: valores." .. key, type(to) == "number" and high < math.huge and range or
    "a finite number or a colour", to)
end

---In a plain table a list is a colour. In one of the engine's objects it is numbers, if the field holds a list.
---@param target any
---@param key any
---@param to any
---@return Channel
local function make_channel(target, key, to)
  if type(key) ~= "string" and type(key) ~= "number" then
    check.refuse("g.Interpolar: a key of valores", "a name", key)
  end
  local color = tweening.color_text(to)
  local low, high, whole = tweening.field_range(target, key)
  low, high = low or -math.huge, high or math.huge
  local list = type(to) == "table" and type(target) ~= "table" and numbers_in(to)
  local present = list and numbers_in(target[key])
  if list and present and (#list == #present or not color) then
    if #list ~= #present then
      errors.fail(("g.Interpolar: valores.%s must have the field's %d numbers, not %d"):format(key, #present, #list))
    end
    for _, number in ipairs(list) do check_number(key, number, low, high, whole) end
    return { to = list, from = false, low = low, high = high, whole = whole or false, is_list = true }
  end
  if not color then check_number(key, to, low, high, whole) end
  present_value(target, key, color or to)
  if color then return { to = color, from = false } end
  return { to = to, from = false, low = low, high = high, whole = whole or false }
end

---@param options any
---@return table
local function checked_options(options)
  if type(options) == "string" or type(options) == "function" then options = { curva = options } end
  options = check.type("g.Interpolar: opciones", options == nil and {} or options, "table")
  for name in next, options do
    if not OPTIONS[name] then
      local hint = errors.suggest(tostring(name), check.names_in(OPTIONS))
      errors.fail(("g.Interpolar has no option '%s'%s"):format(name, hint))
    end
  end
  local curve, count = options.curva, options.veces
  if curve ~= nil and type(curve) ~= "function" and not curves[curve] then
    check.refuse("g.Interpolar: curva", "a function or a curve such as 'outQuad'", curve, check.names_in(curves))
  end
  if count ~= nil and count ~= math.huge and not (check.is_number(count) and count >= 1 and count % 1 == 0) then
    check.refuse("g.Interpolar: veces", "a whole number from 1, or math.huge", count)
  end
  if options.retraso ~= nil then check.seconds("g.Interpolar: retraso", options.retraso) end
  if options.vaiven ~= nil then check.type("g.Interpolar: vaiven", options.vaiven, "boolean") end
  if options.enPausa ~= nil then check.type("g.Interpolar: enPausa", options.enPausa, "boolean") end
  if options.finListener ~= nil then check.callable("g.Interpolar: finListener", options.finListener) end
  return options
end

---@param target table|userdata
---@param seconds number
---@param values table<string|number, number|Color|number[]|number[][]>
---@param options? table|string|Curve
---@return Tween
function tweens.Interpolar(target, seconds, values, options)
  if type(target) ~= "table" and not reflect.type_of(target) then
    check.refuse("g.Interpolar: objetivo", "a table or one of the engine's objects", target)
  end
  check.seconds("g.Interpolar: segundos", seconds)
  local keys, channels = {}, {}
  for key, to in next, check.type("g.Interpolar: valores", values, "table") do
    keys[#keys + 1], channels[key] = key, make_channel(target, key, to)
  end
  options = checked_options(options)
  trace.hand_over(values, target) -- So that a reload knows what the fields were worked out from.
  return task.add("tweens", {
    target = target, keys = keys, channels = channels, duration = seconds, curve = options.curva or "linear",
    delay = options.retraso or 0, count = options.veces or 1, returns = options.vaiven or false,
    on_end = options.finListener, elapsed = 0, lost = false, enPausa = options.enPausa,
  }, tween_type)
end

---@param channel Channel
---@param part number
---@return number[]
local function mix_lists(channel, part)
  local mixed, to = {}, channel.to --[[@as number[] ]]
  for index, from in ipairs(channel.from --[[@as number[] ]]) do
    local value = math.min(math.max(from + (to[index] - from) * part, channel.low), channel.high)
    mixed[index] = channel.whole and (value + 0.5) // 1 or value
  end
  return mixed
end

---@param tween Tween
---@param part number 0 at the first values and 1 at the last, which are then set exactly.
---@param owners Owners
local function apply(tween, part, owners)
  local target, keys, channels, lost = tween.target, tween.keys, tween.channels, tween.lost
  for index = 1, #keys do
    local key = keys[index]
    if not (lost and lost[key]) then
      local channel = channels[key]
      local from, to, low = channel.from, channel.to, channel.low
      if not from then
        from = present_value(target, key, to)
        channel.from = from
        claim(owners, tween, key)
      end
      if part == 1 or part == 0 then
        target[key] = part == 1 and to or from
      elseif channel.is_list then
        target[key] = mix_lists(channel, part)
      elseif low then
        local value = from + (to - from) * part
        if value < low then value = low elseif value > channel.high then value = channel.high end
        target[key] = channel.whole and (value + 0.5) // 1 or value
      else
        target[key] = mix_colors(from --[[@as string]], to --[[@as string]], part)
      end
    end
  end
end

---@param tween Tween
---@param time number Since it began to move.
---@return number
local function eased_part(tween, time)
  local plays = (time + SLACK) / tween.duration
  local progress = math.max(time / tween.duration - plays // 1, 0)
  if tween.returns and plays % 2 >= 1 then progress = 1 - progress end
  local curve = curves[tween.curve]
  if curve then return curve(progress) end
  local part = tween.curve(progress)
  if not check.is_number(part) then check.refuse("the result of a tween's curva", "a finite number", part) end
  return part
end

---The state has been restored or merged.
function tweens.refresh()
  if not state.tweens then return end
  derived_from(state.tweens).stale = true
  derived_from(state.tweens, true)
end

---@param tween Tween
---@param owners Owners
local function complete(tween, owners)
  tween.done = true
  apply(tween, tween.returns and 0 or 1, owners)
  if tween.on_end then tween.on_end(tween) end
end

---@param _ number
---@param step number
---@param paused boolean
function tweens.advance(_, step, paused)
  local list, any_ended = state.tweens, false
  local derived = derived_from(list)
  local owners = derived.owners
  for index = 1, #list do
    local tween = list[index]
    if not tween.done and (not paused or tween.enPausa) then
      local elapsed, duration = tween.elapsed + step, tween.duration
      local time = elapsed - tween.delay
      tween.elapsed = elapsed
      if time > SLACK and time + SLACK < duration and curves[tween.curve] then
        apply(tween, curves[tween.curve](time / duration), owners)
      elseif time + SLACK >= length_of(tween) then
        complete(tween, owners)
      elseif time > SLACK then
        apply(tween, eased_part(tween, time), owners)
      end
      if derived.stale or state.tweens ~= list then return end
    end
    any_ended = any_ended or tween.done
  end
  if not any_ended then return end
  for index = 1, #list do
    if list[index].done then give_up_fields(owners, list[index]) end
  end
  task.sweep(list)
end

return tweens
