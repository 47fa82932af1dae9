-- Joints, which their figures hold and which need no variable. Their fields are edited like any object's. This pairs
-- them, and finds the edits of their placements.
local align = require "enginejs.game.reload.align"
local functions = require "enginejs.game.native.functions"
local native = require "enginejs.game.native.joints"

local joints = {}

---An edit that adds, moves or removes a joint.
---@class JointEdit: Edit
---@field joint Union The live one.
---@field from? Placement
---@field to? Placement

local ROUNDING = 1e-6 -- Anchors differ by that when a joint is moved along with its figures.

---@param a Placement
---@param b Placement
---@return boolean
function joints.are_alike(a, b)
  for index, measure in ipairs(a) do
    if math.abs(measure - b[index]) > ROUNDING then return false end
  end
  return a.kind == b.kind and rawequal(a.a, b.a) and rawequal(a.b, b.b)
end

---@param pairing Pairing
---@param placement Placement Of the new run.
---@return Placement # With the live figures.
local function on_live_figures(pairing, placement)
  local live = { kind = placement.kind, a = pairing:live(placement.a), b = pairing:live(placement.b) }
  return table.move(placement, 1, #placement, 1, live)
end

---Pairs those that no variable has, once their figures are paired. They must join the same two; of several that do, it
---goes by where they hold, and by the constructor that made them.
---@param pairing Pairing
function joints.pair(pairing)
  local matching, olds, news, placements, numbers, count = pairing.matching, {}, {}, {}, {}, 0
  for joint, placement in next, pairing.base.joints do
    if not matching:new_of(joint) then olds[#olds + 1], placements[joint] = joint, placement end
  end
  for joint, placement in next, pairing.fresh.joints do
    if not matching:old_of(joint) then
      news[#news + 1], placements[joint] = joint, on_live_figures(pairing, placement)
    end
  end
  local function number_of(figure)
    if figure and not numbers[figure] then count, numbers[figure] = count + 1, count + 1 end
    return figure and numbers[figure] or 0
  end
  for _, by in ipairs { { place = true, site = true }, { place = true }, { site = true } } do
    olds, news = align.by_key(olds, news, function(joint)
      local placement = placements[joint]
      local key = { number_of(placement.a), number_of(placement.b), by.site and functions.site(joint) or 0 }
      for _, measure in ipairs(by.place and placement or {}) do key[#key + 1] = (measure * 1000 + 0.5) // 1 end
      return table.concat(key, " ")
    end, function(old, new) matching:link(old, new) end)
  end
end

---@param pairing Pairing
---@return JointEdit[]
function joints.edits(pairing)
  local list, stays = {}, {}
  for new, placement in next, pairing.fresh.joints do
    local joint, to = pairing:live(new), on_live_figures(pairing, placement)
    local from = pairing.base.joints[joint]
    stays[joint] = true
    if not (from and joints.are_alike(from, to)) then
      list[#list + 1] = {
        thing = joint, target = from and joint or to.a, joint = joint, from = from, to = to, new = joint,
        is_redirection = not from, act = function() native.place(joint, to) end,
      }
    end
  end
  for joint, from in next, pairing.base.joints do
    if not stays[joint] then
      list[#list + 1] = {
        thing = joint, target = joint, joint = joint, from = from, act = function() joint:Quitar() end,
      }
    end
  end
  return list
end

---Has a snapshot of the new run speak of live joints and figures.
---@param pairing Pairing
---@param recorded Snapshot
function joints.translate(pairing, recorded)
  if not recorded.joints then return end
  local placements, made = {}, {}
  for joint, placement in next, recorded.joints do
    local live = pairing:live(joint)
    placements[live] = on_live_figures(pairing, placement)
    made[live] = not rawequal(pairing.matching:old_of(joint), joint) or nil
  end
  recorded.joints, recorded.made_joints = placements, made
end

return joints
