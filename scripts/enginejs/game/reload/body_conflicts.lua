-- Whether edits of joints, and of where jointed or tumbling bodies are, can be made. Such bodies stand or hang by one
-- another, so they are moved and joined only while they lie as the unit left them. Settling does not count as moving.
local access = require "enginejs.game.reload.access"
local joints = require "enginejs.game.reload.joints"
local placements = require("enginejs.game.native.joints").placements

---How far a body may have settled, in pixels and radians.
local SETTLING = { x = 2, y = 2, rotacion = 0.02 }

---@param judge Judge
---@param figure Figura?
---@return boolean # Also true of the world, and of a figure that the edit brings in.
local function lies_as_left(judge, figure)
  local content = figure and judge.base:content(figure)
  local left = content and judge.base:content(content.transform)
  if not (figure and left) then return true end
  for key, distance in next, SETTLING do
    if math.abs(figure.transform[key] - (left[key] or 0)) > distance then return false end
  end
  return figure.enEscena
end

---@param judge Judge
---@param edit JointEdit
---@return Conflict?
local function check_joint(judge, edit)
  local from, to = edit.from, edit.to
  if not to then return nil end
  local live = from and placements { edit.joint }[edit.joint]
  if from and not (live and joints.are_alike(live, from)) then
    return judge:conflict(edit.joint, nil, "play has ended or moved it, and the edit places it anew")
  elseif from and not judge.base:content(to.a) then
    return judge:conflict(edit.joint, nil, "the edit moves it to a figure that it also brings in")
  end
  for _, figure in ipairs { to.a, to.b } do
    if not lies_as_left(judge, figure) then
      return judge:conflict(figure, nil, "play has moved or removed it, and the edit places a joint on it")
    end
  end
end

---@param judge Judge
---@return Conflict?
local function check_moves(judge)
  local is_jointed, moves_any, left_behind = {}, false, nil
  for _, placement in next, judge.differ.pairing.base.joints do
    is_jointed[placement.a], is_jointed[placement.b or placement.a] = true, true
  end
  for _, edit in ipairs(judge.differ.edits) do
    local figure = SETTLING[edit.key or false] and type(edit.thing) == "userdata" and judge.places:figure_of(edit.thing)
    local is_its_place = figure and rawequal(figure.transform, edit.target) and figure.rigido
    if figure and is_its_place and (is_jointed[figure] or figure.rigido.gira) then
      if lies_as_left(judge, figure) then
        edit.overwrites, moves_any = true, true
      elseif is_jointed[figure] then
        return judge:conflict(figure, nil, "play has moved or removed it, and the edit moves it with its joints")
      elseif figure.enEscena and access.identical(access.read(edit.target, edit.key), edit.old) then
        moves_any = true
      elseif figure.enEscena then
        left_behind = left_behind or figure
      end
    end
  end
  local why = "play has moved it, and the edit would move other tumbling bodies without it"
  return moves_any and left_behind and judge:conflict(left_behind, nil, why) or nil
end

---@param judge Judge
---@return Conflict?
return function(judge)
  local conflict
  for _, edit in ipairs(judge.differ.joint_edits) do conflict = conflict or check_joint(judge, edit) end
  conflict = conflict or check_moves(judge)
  if conflict then conflict.is_of_place = true end
  return conflict
end
