-- Whether edits of lists, and of the scene, can be merged: only where it is certain which item is which.
local access = require "enginejs.game.reload.access"
local changes = require "enginejs.game.reload.changes"
local code = require "enginejs.game.reload.code"
local declarations = require "enginejs.game.reload.declarations"
local functions = require "enginejs.game.native.functions"
local lists = require "enginejs.game.reload.lists"
local products = require "enginejs.game.reload.products"
local reflect = require "enginejs.shared.native.reflect"
local scalar = require("enginejs.game.reload.snapshot").scalar
local units = require "enginejs.game.reload.units"
local usage = require "enginejs.game.reload.usage"
local writes = require "enginejs.game.reload.writes"

local ITEM_DEPTH = 2 -- An item, its figure, and the figure's transform.

---@param judge Judge
---@param item any
---@return boolean
local function is_gone(judge, item)
  if reflect.type_of(item) == "Figura" and not item.enEscena then return true end
  return not scalar[type(item)] and not judge.is_live(item)
end

---Play may have put others in the place of all the figures that a line made, as when `reset()` has run since.
---@param judge Judge
---@param edit Edit
---@return Conflict?
local function check_scene(judge, edit)
  local survives, has_spawns = {}, {}
  for _, figure in ipairs(reflect.scene_figures()) do
    if not judge.base:has(figure) then has_spawns[functions.site(figure) or 0] = true end
  end
  if not next(has_spawns) then return nil end
  local in_old = assert(lists.positions(edit.old_items))
  for _, figure in ipairs(edit.old_items) do
    local site = functions.site(figure) or 0
    survives[site] = survives[site] or figure.enEscena
  end
  for _, figure in ipairs(edit.new_items) do
    local site = functions.site(figure) or 0
    if not in_old[figure] and survives[site] == false and has_spawns[site] then
      return { why = "play has replaced the figures that the edit adds to" }
    end
  end
end

---@param judge Judge
---@param edit Edit
---@return Conflict?
local function check_list(judge, edit)
  local olds, news, live = assert(edit.old_items), assert(edit.new_items), lists.items_of(edit.target)
  local function refuse(why) return judge:conflict(edit.thing, nil, why) end
  for key in next, edit.target do
    if math.type(key) == "integer" and key > #live and (key <= #olds or judge.base:content(edit.thing)[key] == nil) then
      return refuse "play has moved its items, and the edit changes how many it has"
    end
  end
  if lists.are_equal(live, olds) or lists.are_equal(live, news) then return nil end
  local in_old, in_new, in_live = lists.positions(olds), lists.positions(news), lists.positions(live)
  local are_numbers = type(olds[1]) == "number" or type(olds[1]) == "boolean"
  -- Whether the source gives the new length, as it does not for a flat grid.
  local is_sized = judge.summary.shifts_lists or changes.is_written(judge.summary, #olds, #news)
  if is_sized and lists.keeps_indices(olds, news, live) and (are_numbers or not (in_old and in_new)) then return nil end
  if not (in_old and in_new and in_live) or are_numbers and #live >= #olds then
    return refuse "play has changed it, and its items cannot be told apart"
  end
  local last, has_survivor = 0, not olds[1]
  for _, item in ipairs(olds) do
    if (in_new[item] or math.huge) < last then return refuse "play has changed it, and the edit changes its order" end
    if not (in_new[item] or in_live[item] or is_gone(judge, item)) then
      return refuse "play has taken an item from it that the edit changes or removes"
    end
    last, has_survivor = in_new[item] or last, has_survivor or in_live[item] ~= nil
  end
  for _, item in ipairs(has_survivor and {} or news) do
    if not in_old[item] then return refuse "play has taken all the items that the edit adds to" end
  end
end

---What one constructor has made of a shuffled list, as cards are of a deck, would be dealt anew under play's hands.
---@param judge Judge
---@param edit Edit
---@return Conflict?
local function check_deal(judge, edit)
  local pairing, in_new, lasts = judge.differ.pairing, lists.positions(assert(edit.new_items)), {}
  for _, item in ipairs(in_new and pairing.fresh.random ~= pairing.before.random and edit.old_items or {}) do
    local site, place = functions.site(item), in_new and in_new[item]
    if site and place and place < (lasts[site] or 0) then
      local why = "play has changed its items, and the edit deals them anew"
      return judge:is_touched(edit.thing, ITEM_DEPTH) and judge:conflict(edit.thing, nil, why) or nil
    end
    if site and place then lasts[site] = place end
  end
end

---@param version Version
---@param item Item
---@param name string
---@return boolean # Whether it is a local of a scene that has been left, and has been the key of just one table.
local function is_of_past_scene(version, item, name)
  local outline, scene = version:outline(), units.named("scene")
  local found = declarations.find(outline, item, name)
  local site = found and version:site_of(found.owner)
  if not (found and code.past_calls[site]) or code.calls[site] or scene and scene.ran[site] then return false end
  local tokens, list = outline.tokens, nil
  for at = found.owner.first, found.owner.last do
    if tokens[at] == name and tokens[at - 1] == "[" then
      if list and tokens[at - 2] ~= list then return false end
      list = tokens[at - 2]
    end
  end
  return true
end

---@param judge Judge
---@param version Version
---@param index { name: string, is_field: boolean, item: Item }
---@param first integer The first place whose item the edit moves.
---@return boolean
local function may_point_past(judge, version, index, first)
  local owner = index.item.sequence.owner
  if not index.is_field and is_of_past_scene(version, index.item, index.name) then return false end
  for _, holder in ipairs(not index.is_field and judge:variable_holders() or {}) do
    local live = access.read_held(holder, index.name)
    if live then return type(live) == "number" and live >= first and live ~= judge.base:content(holder)[index.name] end
  end
  local is_known, is_past = false, false
  for _, origin in ipairs(not index.is_field and writes.origins or {}) do
    for _, call in ipairs(origin.calls) do
      local slot = call.item.sequence.owner == owner and call.locals[index.name]
      local last = slot and origin.last[slot]
      is_known, is_past = is_known or type(last) == "number", is_past or type(last) == "number" and last >= first
    end
  end
  local is_parameter = lists.positions(owner.parameters)[index.name]
  if is_known and is_parameter then return is_past end
  return products.has_run(version, owner) and judge:has_been_played()
end

---@param judge Judge
---@param edit Edit Of a list.
---@return { word: string, depth: integer }[] ways Words that the source may reach it by, and the indices after each.
local function ways_to(judge, edit)
  local ways, is_held_as = {}, {}
  for word, depth in next, judge.places:words_for(edit.thing) do ways[#ways + 1] = { word = word, depth = depth } end
  for depth, holder in ipairs(judge.places:chain(edit.thing)) do
    local word = depth > 1 and type(holder) == "table" and judge.places:name_of(holder):match("[%a_][%w_]*$")
    ways[#ways + 1] = word and { word = word, depth = depth - 1 } or nil
  end
  for _, origin in ipairs(writes.origins) do -- Play may have put it in a field.
    for _, write in ipairs(origin.writes) do
      if rawequal(write.value, edit.target) then is_held_as[write.key or false] = true end
      for key, value in next, write.key == nil and type(write.target) == "table" and write.target or {} do
        is_held_as[key] = is_held_as[key] or rawequal(value, edit.target) or nil
      end
    end
  end
  for word in next, is_held_as do ways[#ways + 1] = type(word) == "string" and { word = word, depth = 0 } or nil end
  return ways
end

---Play may remember an item by its number, as in `weapons[current]`.
---@param judge Judge
---@param edit Edit
---@return Conflict?
local function check_indices(judge, edit)
  local olds, news = assert(edit.old_items), assert(edit.new_items)
  local in_new, first = lists.positions(news), 1
  while olds[first] ~= nil and access.identical(olds[first], news[first]) do first = first + 1 end
  local is_shifted = #olds ~= #news or in_new and in_new[olds[first] or false]
  for _, way in ipairs(first <= #olds and is_shifted and ways_to(judge, edit) or {}) do
    for _, version in next, code.running do
      local indices = version:mentions(way.word) and usage.indices_of(version:outline(), way.word, way.depth)
      for _, index in ipairs(indices or {}) do
        if may_point_past(judge, version, index, first) then
          local why = ("play has its place in it as '%s', and the edit moves its items"):format(index.name)
          return judge:conflict(edit.thing, nil, why)
        end
      end
    end
  end
end

---@param judge Judge
---@return Conflict?
return function(judge)
  for _, edit in ipairs(judge.differ.edits) do
    if math.type(edit.key) == "integer" and (edit.old == nil or edit.new == nil) then
      judge.reshaped = judge.reshaped or edit -- As a table of entities by number is.
    end
    if edit.old_items and not edit.is_superseded and not judge.places:is_engine_state(edit.thing) then
      local conflict
      if rawequal(edit.target, g.figuras) then
        conflict = check_scene(judge, edit)
      else
        conflict = check_list(judge, edit) or check_deal(judge, edit) or check_indices(judge, edit)
      end
      table.insert(judge.lengths, { #edit.old_items, #edit.new_items })
      judge.reshaped = judge.reshaped or edit
      if conflict then return conflict end
    end
  end
  for _, doubt in ipairs(judge.differ.pairing.doubts) do
    local is_scene = rawequal(doubt.list, judge.differ.pairing.base.figures)
    if doubt.is_lost and next(code.calls) then
      return judge:conflict(doubt.list, nil, "the edit both moves it and changes its items, which play may hold")
    end
    if judge:is_touched(doubt.item, ITEM_DEPTH) or not is_scene and judge.base:differs(doubt.list, 0) then
      return judge:conflict(doubt.list, nil, "play has changed it, and the edit leaves it unclear which item is which")
    end
  end
end
