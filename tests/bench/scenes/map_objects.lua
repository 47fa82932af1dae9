-- Loads a hexagonal map with many objects, and prints how long that took. Each has a class from the project; a third
-- are instances of a template that shows a tile, and a third are solid capsules. Arguments: how many, and a folder
-- to write in.
local count, folder = math.tointeger(arg[1]), arg[2]

local KINDS = { 'template="a.tx">', 'type="Wall" width="40" height="16"><capsule/>', 'type="Foe"><point/>' }
local objects = {}
for id = 1, count do
  objects[id] = ('<object id="%d" x="%d" y="%d" %s</object>'):format(id, id % 100 * 48, id // 100 * 48,
    KINDS[id % 3 + 1])
end

local sheet <close> = assert(io.open((arg[0]:gsub("[^/]*$", "../../../assets/tiles.png", 1)), "rb"))
local files = {
  ["a.png"] = sheet:read("a"),
  ["a.tsx"] = '<tileset tilewidth="16" tileheight="16"><image source="a.png"/></tileset>',
  ["a.tx"] = '<template><tileset firstgid="1" source="a.tsx"/><object type="Foe" gid="1"/></template>',
  ["a.tiled-project"] = [[{"propertyTypes":[
    {"name":"Wall","type":"class","useAs":["object"],"members":[{"name":"solido","type":"bool","value":true}]},
    {"name":"Foe","type":"class","useAs":["object"],"members":[{"name":"life","type":"int","value":3},
    {"name":"speed","type":"float","value":2},{"name":"tint","type":"color","value":"#ffff0000"}]}]}]],
  ["a.tmx"] = ([[<map orientation="hexagonal" hexsidelength="8" width="1" height="1" tilewidth="16" tileheight="16">
    <objectgroup>%s</objectgroup></map>]]):format(table.concat(objects, "\n")),
}
for name, bytes in pairs(files) do
  local file <close> = assert(io.open(folder .. "/" .. name, "wb"))
  assert(file:write(bytes))
end

local start = os.clock()
g.CargarMapa(folder .. "/a.tmx")
print(("loaded in %.1f ms"):format((os.clock() - start) * 1000))
for name in pairs(files) do os.remove(folder .. "/" .. name) end
