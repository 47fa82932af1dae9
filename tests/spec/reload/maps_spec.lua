local editing = require "tests.support.editing"
local shell = require "tests.support.shell"

local function files(script)
  return {
    ["a.tmx"] = [[<map orientation="hexagonal" staggerindex="odd" hexsidelength="8" width="2" height="2" tilewidth="16"
      tileheight="16" parallaxoriginx="3"><tileset firstgid="1" source="tiles.tsx"/>
      <layer name="a" width="2" height="2" parallaxx="0.5"><data encoding="csv">1,2,3,4</data></layer>
      <objectgroup><object id="1" template="door.tx" x="5"/></objectgroup></map>]],
    ["door.tx"] = '<template><tileset firstgid="1" source="more.tsx"/><object type="Door" gid="2"/></template>',
    ["a.tiled-project"] = [[{"propertyTypes":[{"name":"Door","type":"class","useAs":["object"],
      "members":[{"name":"mass","type":"int","value":7}]}]}]],
    ["tiles.tsx"] = shell.read("assets/tiles.tsx"),
    ["more.tsx"] = '<tileset tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>',
    ["tiles.png"] = shell.read("assets/tiles.png"),
    ["main.lua"] = 'local map = g.CargarMapa("a.tmx") local cells = map.capas.a.transform.celdas ' .. script,
  }
end

describe("a reload of a map", function()
  it("follows its project, its templates and their tilesets", function()
    assert.same({ "9 10 16", "9 11 16", "9 11 8" }, editing(files [[
      function show()
        local door = map.objetos[1]
        return door.propiedades.mass, door.figura.transform.celdas:Leer(0, 0), door.anchura
      end
    ]], { "7", "9", file = "a.tiled-project" }, { 'gid="2"', 'gid="3"', file = "door.tx" },
      { 'tilewidth="16"', 'tilewidth="8"', file = "more.tsx" }))
  end)

  it("moves its grid and its parallax origin, and keeps the cells that play wrote", function()
    assert.same({ "8 2 16.0 3.0", "8 2 16.0 4.0" }, editing(files [[
      function play() cells:Escribir(0, 0, 8) end
      function show()
        return cells:Leer(0, 0), cells:Leer(1, 0), cells:Centro(0, 0), map.transform.origenParalaje[1]
      end
    ]], { '"odd"', '"even"', file = "a.tmx" }, { 'originx="3"', 'originx="4"', file = "a.tmx" }))
  end)
end)
