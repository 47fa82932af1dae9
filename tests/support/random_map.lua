-- Writes random TMX maps, with their tilesets, templates and images, for the specs of the importer.
local shell = require "tests.support.shell"

local random_map = {
  -- Two layers are offset by this much, and no other by more, so Tiled draws this margin round any map.
  MARGIN = 64,
  -- Whether to use what Tiled has gained since 1.8, up to 1.12.
  is_recent = false,
}

local function pick(list) return list[math.random(#list)] end
local function maybe(odds, text) return math.random() < odds and text or "" end

local function recent(odds, text) return random_map.is_recent and maybe(odds, text) or "" end

local function repeated(count, make)
  local parts = {}
  for index = 1, count do parts[index] = make(index) end
  return table.concat(parts, "\n")
end

function random_map.base64(bytes)
  local digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
  return (bytes:gsub("..?.?", function(group)
    local bits, text = (">I3"):unpack(group .. "\0\0"), ""
    for index = 0, 3 do
      local digit = (bits >> 18 - 6 * index & 63) + 1
      text = text .. (index <= #group and digits:sub(digit, digit) or "=")
    end
    return text
  end))
end

local function pack(box, bytes, program)
  box:write("cells", bytes)
  return shell.run { program, "-c", box:path("cells") }
end

-- The deflate stream of a gzip file, in zlib's wrapping.
local function zlib(box, bytes)
  local low, high = 1, 0
  for index = 1, #bytes do
    low = (low + bytes:byte(index)) % 65521
    high = (high + low) % 65521
  end
  return "\x78\x9c" .. pack(box, bytes, "gzip"):sub(#"cells" + 12, -9) .. (">I2I2"):pack(high, low)
end

random_map.ENCODINGS = { "csv", "xml", "base64", "zlib", "gzip", "zstd" }

-- The attributes of a <data> element, and the content that goes with them.
function random_map.encode(box, cells, encoding)
  if encoding == "csv" then return 'encoding="csv"', table.concat(cells, ",") end
  local function each(format) return repeated(#cells, function(index) return format(cells[index]) end) end
  if encoding == "xml" then
    return "", each(function(cell) return cell == 0 and "<tile/>" or ('<tile gid="%d"/>'):format(cell) end)
  end
  local words = {}
  for index, cell in ipairs(cells) do words[index] = ("<I4"):pack(cell) end
  local bytes = table.concat(words)
  if encoding == "base64" then return 'encoding="base64"', random_map.base64(bytes) end
  bytes = encoding == "zlib" and zlib(box, bytes) or pack(box, bytes, encoding)
  return ('encoding="base64" compression="%s"'):format(encoding), random_map.base64(bytes)
end

-- Noise, so that any slip of a pixel shows, with holes of transparency or of the colour key.
local function write_image(box, name, width, height, hole)
  local pixels = {}
  for index = 1, width * height do
    pixels[index] = math.random(4) == 1 and hole or (">I3"):pack(math.random(0, 0xfeffff)) .. "\255"
  end
  box:write(name .. ".rgba", table.concat(pixels))
  shell.run { "convert", "-size", width .. "x" .. height, "-depth", "8", box:path(name .. ".rgba"), box:path(name) }
end

function random_map.write_images(box)
  write_image(box, "art/clear.png", 100, 100, "\0\0\0\0")
  write_image(box, "art/keyed.png", 100, 100, "\255\0\255\255")
  write_image(box, "art/wide.png", 30, 14, "\0\0\0\0")
  shell.run { "convert", "-size", "8x8", "xc:#708090", box:path("art/grey.png") }
  write_image(box, "art/tall.png", 10, 36, "\0\0\0\0")
end

local function tile_offset()
  return maybe(0.4, ('<tileoffset x="%d" y="%d"/>'):format(math.random(-9, 9), math.random(-9, 9)))
end

local function sheet(folder)
  local anchor = pick { "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright" }
  return ('name="sheet" tilewidth="%d" tileheight="%d" margin="%d" spacing="%d" %s>%s<image %s/>'):format(
    pick { 16, 16, 24 }, pick { 16, 8, 28 }, math.random(0, 3), math.random(0, 3),
    maybe(0.5, ('objectalignment="%s"'):format(anchor)), tile_offset(),
    (pick { 'source="%sart/clear.png"', 'source="%sart/keyed.png" trans="ff00ff"' }):format(folder))
    .. '<tile id="1"><animation><frame tileid="1" duration="90"/><frame tileid="4" duration="90"/></animation></tile>'
end

-- Qt leaves a slanted edge jagged, so hexagonal tiles only turn by halves.
local function random_cell(map)
  local flips = map.hexagonal and math.random(0, 3) << 2 | pick { 0, 3 } or math.random(0, 15)
  return pick { math.random(1, 9), math.random(201, 209), math.random(301, 304), 401, 408, 409 } | flips << 28
end

-- Qt fades an added colour after it has clipped the sum, so no layer adds.
local function look()
  return maybe(0.4, (' offsetx="%d" offsety="%d"'):format(math.random(-20, 20), math.random(-20, 20)))
    .. maybe(0.2, ' opacity="0.6"') .. maybe(0.1, ' visible="0"') .. maybe(0.2, ' tintcolor="#ffc080"')
    .. recent(0.3, (' mode="%s"'):format(pick { "normal", "multiply", "screen" }))
end

local makers = {}

function makers.layer(map)
  local encoding, attributes = pick(random_map.ENCODINGS), nil
  local function cells(count)
    local list = {}
    for index = 1, count do list[index] = math.random(3) > 1 and random_cell(map) or 0 end
    local declared, text = random_map.encode(map.box, list, encoding)
    attributes = declared
    return text
  end
  local content = not map.infinite and cells(map.width * map.height) or repeated(2, function(index)
    return ('<chunk x="%d" y="%d" width="16" height="16">%s</chunk>'):format(32 * index - 48, 16 * math.random(-1, 1),
      cells(256))
  end)
  return ('<layer name="tiles" width="%d" height="%d"%s><data %s>%s</data></layer>'):format(map.width, map.height,
    look(), attributes, content)
end

function makers.imagelayer(map)
  local odds = map.templates and 0 or 0.4
  -- Its class says along which axes it repeats.
  local x, y = maybe(odds, "x"), maybe(odds, "y")
  return ('<imagelayer name="image" class="%s" repeatx="%d" repeaty="%d"%s><image %s/></imagelayer>'):format(
    x .. y, #x, #y, look(), pick { 'source="art/tall.png"', 'source="art/keyed.png" trans="ff00ff"' })
end

function makers.objectgroup(map)
  return ('<objectgroup name="things"%s%s>%s</objectgroup>'):format(look(), maybe(0.5, ' draworder="index"'),
    repeated(6, function()
      local tile = map.templates and math.random(2) == 1 and 'template="sets/' .. pick { "thing", "other" } .. '.tx"'
        or math.random(4) == 1 and ('gid="301" width="%d" height="%d"'):format(8 * math.random(4), 8 * math.random(4))
        or ('gid="%d"'):format(random_cell(map) & ~(3 << 28))
      return ('<object %s x="%d" y="%d"%s%s/>'):format(tile, 2 * math.random(30), 2 * math.random(30),
        maybe(0.3, (' rotation="%d"'):format(90 * math.random(3))), maybe(0.1, ' visible="0"')
          .. recent(0.2, ' opacity="0.5"'))
    end))
end

local function layers(map, depth)
  return repeated(math.random(2, 3), function()
    local kind = pick { "layer", "layer", "imagelayer", "objectgroup", depth < 2 and "group" or "layer" }
    return kind == "group" and ('<group name="group"%s>%s</group>'):format(look(), layers(map, depth + 1))
      or makers[kind](map)
  end)
end

-- The attributes of the map that lay out its cells.
local function grid(orientation)
  local is_staggered = orientation == "staggered" or orientation == "hexagonal"
  local odd = is_staggered and math.random(0, 1) or 0
  return ('orientation="%s" renderorder="%s" tilewidth="%d" tileheight="%d"'):format(orientation,
    pick { "right-down", "right-up", "left-down", "left-up" }, 16 + odd, pick { 8, 16 } + odd)
    .. (' staggeraxis="%s" staggerindex="%s" hexsidelength="%d"'):format(pick { "x", "y" }, pick { "odd", "even" },
      2 * math.random(0, 4) + (random_map.is_recent and odd or 0))
    .. (' skewx="%d" skewy="%d"'):format(8 * math.random(-1, 1), 8 * math.random(-1, 0))
end

-- Writes map.tmx and the files that it names, but for the images, and tells whether it may use templates.
-- Tiled 1.8 draws those only once they are detached, which stops images repeating, so no map has both.
function random_map.write(box, orientation, infinite)
  local map = { box = box, width = math.random(3, 40), height = math.random(3, 12), infinite = infinite }
  map.templates, map.hexagonal = math.random(2) == 1, orientation == "hexagonal"
  local external = sheet("../")
  box:write("sets/sheet.tsx", "<tileset " .. external .. "</tileset>")
  box:write("sets/thing.tx", ('<template><tileset firstgid="1" source="sheet.tsx"/><object gid="3" %s/></template>')
    :format(('width="%s" height="%s"'):format(external:match('tilewidth="(%d+)" tileheight="(%d+)"'))))
  box:write("sets/other.tsx", "<tileset " .. sheet("../") .. "</tileset>")
  box:write("sets/other.tx", '<template><tileset firstgid="7" source="other.tsx"/><object gid="9"/></template>')
  local margin = random_map.MARGIN
  local empty = ('width="1" height="1"><data encoding="csv">%s</data></layer>'):format(infinite and "" or "0")
  box:write("map.tmx", ([[
<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" %s width="%d" height="%d" infinite="%d">
<tileset firstgid="1" %s</tileset>
<tileset firstgid="201" source="sets/sheet.tsx"/>
<tileset firstgid="301" name="small" tilewidth="8" tileheight="8"%s><image source="art/clear.png"/></tileset>
<tileset firstgid="401" name="singles" tilewidth="30" tileheight="36" columns="0">%s
<tile id="0"><image source="art/wide.png"/></tile><tile id="7"><image source="art/tall.png"/></tile>
<tile id="8"%s><image source="art/wide.png"/></tile></tileset>
<layer offsetx="%d" offsety="%d" %s<layer offsetx="%d" offsety="%d" %s
%s
%s
%s
</map>
]]):format(grid(orientation), map.width, map.height, infinite and 1 or 0, sheet(""),
    recent(0.5, ' fillmode="preserve-aspect-fit"')
      .. recent(orientation:find("^[sh]") and 0 or 0.5, ' tilerendersize="grid"'),
    tile_offset(), recent(1, ' x="4" y="2" width="20" height="10"'), -margin, -margin, empty, margin, margin, empty,
    recent(1, '<imagelayer repeatx="1" repeaty="1"><image source="art/grey.png"/></imagelayer>'),
    makers.layer(map), layers(map, 0)))
  return map.templates
end

return random_map
