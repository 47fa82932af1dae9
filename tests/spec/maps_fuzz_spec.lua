local game = require "enginejs.test"
local random_map = require "tests.support.random_map"
local sandbox = require "tests.support.sandbox"

local ROUNDS = tonumber(os.getenv("ENGINEJS_FUZZ_ROUNDS")) or 600

local JSON = [[
{"type":"map","width":2,"height":1,"tilewidth":16,"tileheight":16,"infinite":false,"parallaxoriginx":3,
"orientation":"oblique","skewx":4,"skewy":-3,"class":"K",
"properties":[{"name":"k","type":"class","propertytype":"K","value":{"a":1}},
{"name":"l","type":"list","value":[{"type":"int",
"value":1}]}],"tilesets":[{"firstgid":1,"image":"tiles.png","tilewidth":16,"tileheight":16,"tilerendersize":"grid",
"fillmode":"preserve-aspect-fit","grid":{"orientation":"isometric","width":8,"height":4},
"tiles":[{"id":0,"animation":[{"tileid":1,"duration":5}],"objectgroup":{"objects":[{"x":1,"y":2,"polygon":[{"x":0,
"y":0},{"x":9,"y":4},{"x":2,"y":9}]}]}}]},{"firstgid":20,"tiles":{"3":{"image":"tiles.png","x":2,"width":9}},
"tileproperties":{"3":{"unaVia":true}}}],"layers":[{"type":"tilelayer","name":"a","width":2,"height":1,"data":[1,
23]},{"type":"group","tintcolor":"#80ffffff","layers":[{"type":"tilelayer","encoding":"base64","chunks":[{"x":-9,
"y":0,"width":1,"height":1,"data":"AQAAAA=="}]},{"type":"imagelayer","image":"tiles.png","repeatx":true,
"parallaxx":0.5},{"type":"objectgroup","properties":[{"name":"solido","type":"bool","value":true}],
"objects":[{"id":1,"gid":1,"x":4,"y":4,"width":8,"height":9,"rotation":30},{"width":9,"height":7,"ellipse":true},
{"width":9,"height":7,"capsule":true},{"template":"a.tj","width":3,"type":"K"},
{"polyline":[{"x":0,"y":0},{"x":5,"y":5}]},{"width":40,"text":{"text":"hi","halign":"center",
"valign":"bottom","pixelsize":9}}]}]}]}]]

local TEMPLATE = [[{"type":"template","tileset":{"firstgid":2,"source":"tiles.tsx"},"object":{"gid":4,"rotation":9}}]]

local PROJECT = [[{"propertyTypes":[{"name":"K","type":"class","useAs":["property","map","object"],"members":[
{"name":"a","type":"object","value":1},{"name":"b","type":"class","propertyType":"L","value":{"c":"#ff102030"}}]},
{"name":"L","type":"class","members":[{"name":"c","type":"color","value":""},{"name":"d","type":"list","value":[
{"type":"file","value":"x"}]}]}]}]]

local VALUES = { "0", "-1", "0.5", "1e9", "1e12", "-1e12", "1e300", "1e-300", "2147483648", "4294967295", "268435455",
  "9223372036854775807", "true", "null", "[]", "{}", "[[]]", "[1]", '{"a":1}', '""', '"x"', '"\\u0000"', '"%s"' }
local JSON_VALUES = { '":()[%w.-]+()', '":()"[^"]*"()', '":()%b[]()', '":()%b{}()' }

-- Most changes keep the syntax whole, so that they reach past the parsers.
local function mutate(text)
  local from = math.random(#text)
  if math.random(6) == 1 then
    return text:sub(1, from - 1) .. string.char(math.random(0, 255)) .. text:sub(from + math.random(0, 9))
  end
  local is_json = text:match("^{")
  local pattern = is_json and JSON_VALUES[math.random(#JSON_VALUES)] or '="()[^"]*()'
  local start, stop = text:match(pattern, from)
  if not start then return text end
  local value = VALUES[math.random(#VALUES)]
  return text:sub(1, start - 1) .. (is_json and value or value:gsub('"', "")) .. text:sub(stop)
end

describe("a damaged map", function()
  it("loads, draws and collides, or is refused in the importer's own words", function()
    local box = sandbox { ["map.json"] = JSON, ["a.tj"] = TEMPLATE, ["a.tiled-project"] = PROJECT }
    box:copy("assets/level.tmx"):copy("assets/tiles.tsx"):copy("assets/tiles.png")
    random_map.write_images(box)
    random_map.write(box, "hexagonal", true)
    g.InitCanvasStatic("", 64, 64)
    local cases = { { "map.json", "map.json" }, { "map.json", "map.json" }, { "map.tmx", "map.tmx" },
      { "sets/sheet.tsx", "map.tmx" }, { "tiles.tsx", "level.tmx" }, { "level.tmx", "level.tmx" },
      { "a.tj", "map.json" }, { "a.tiled-project", "map.json" } }
    local loads = 0
    for round = 1, ROUNDS do
      local file, map = table.unpack(cases[round % #cases + 1])
      local whole = box:read(file)
      local text = math.random(2) == 1 and mutate(whole) or mutate(mutate(whole))
      box:write(file, text)
      local loaded, problem = pcall(g.CargarMapa, box:path(map))
      if loaded then
        loads = loads + 1
        game.pixel(0, 0)
        g.Rayo(-50, -50, 300, 200)
        g.figuras = {}
      else
        assert.is_true(#g.figuras == 0 and problem:find(": " .. box.folder, 1, true) ~= nil, problem .. "\n" .. text)
      end
      box:write(file, whole)
    end
    assert.is_true(loads > ROUNDS // 10 and loads < ROUNDS - ROUNDS // 10)
  end)
end)
