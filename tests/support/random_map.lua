-- Writes random TMX maps, with their tilesets, templates and images, for the specs of the importer.
local shell = require "tests.support.shell"

local random_map = {
  -- Two empty layers are offset by this much, and no other by more, so Tiled draws this margin round any map.
  MARGIN = 64,
}

local function pick(list) return list[math.random(#list)] end
local function maybe(odds, text) return math.random() < odds and text or "" end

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

local function random_cell()
  return pick { math.random(1, 9), math.random(201, 209), 401, 408 } | math.random(0, 7) << 29
end

local function look()
  return maybe(0.4, (' offsetx="%d" offsety="%d"'):format(math.random(-20, 20), math.random(-20, 20)))
    .. maybe(0.2, ' opacity="0.6"') .. maybe(0.1, ' visible="0"') .. maybe(0.2, ' tintcolor="#ffc080"')
end

local makers = {}

function makers.layer(map)
  local encoding, attributes = pick(random_map.ENCODINGS), nil
  local function cells(count)
    local list = {}
    for index = 1, count do list[index] = math.random(3) > 1 and random_cell() or 0 end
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
  return ('<imagelayer name="image"%s%s%s><image %s/></imagelayer>'):format(look(), maybe(odds, ' repeatx="1"'),
    maybe(odds, ' repeaty="1"'), pick { 'source="art/tall.png"', 'source="art/keyed.png" trans="ff00ff"' })
end

function makers.objectgroup(map)
  return ('<objectgroup name="things"%s%s>%s</objectgroup>'):format(look(), maybe(0.5, ' draworder="index"'),
    repeated(6, function()
      local tile = map.templates and math.random(2) == 1 and 'template="sets/thing.tx"'
        or ('gid="%d"'):format(random_cell() & ~(1 << 29))
      return ('<object %s x="%d" y="%d"%s%s/>'):format(tile, 2 * math.random(30), 2 * math.random(30),
        maybe(0.3, (' rotation="%d"'):format(90 * math.random(3))), maybe(0.1, ' visible="0"'))
    end))
end

local function layers(map, depth)
  return repeated(math.random(2, 3), function()
    local kind = pick { "layer", "layer", "imagelayer", "objectgroup", depth < 2 and "group" or "layer" }
    return kind == "group" and ('<group name="group"%s>%s</group>'):format(look(), layers(map, depth + 1))
      or makers[kind](map)
  end)
end

-- Writes map.tmx and the files that it names, but for the images, and tells whether it may use templates.
-- Tiled 1.8 draws those only once they are detached, which stops images repeating, so no map has both.
function random_map.write(box, orientation, infinite)
  local map = { box = box, width = math.random(3, 40), height = math.random(3, 12), infinite = infinite }
  map.templates = math.random(2) == 1
  local external = sheet("../")
  box:write("sets/sheet.tsx", "<tileset " .. external .. "</tileset>")
  box:write("sets/thing.tx", ('<template><tileset firstgid="1" source="sheet.tsx"/><object gid="3" %s/></template>')
    :format(('width="%s" height="%s"'):format(external:match('tilewidth="(%d+)" tileheight="(%d+)"'))))
  local margin = random_map.MARGIN
  box:write("map.tmx", ([[
<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="%s" renderorder="%s" width="%d" height="%d" tilewidth="16" tileheight="%d"
  infinite="%d">
<tileset firstgid="1" %s</tileset>
<tileset firstgid="201" source="sets/sheet.tsx"/>
<tileset firstgid="401" name="singles" tilewidth="30" tileheight="36" columns="0">%s
<tile id="0"><image source="art/wide.png"/></tile><tile id="7"><image source="art/tall.png"/></tile></tileset>
<objectgroup name="before" offsetx="%d" offsety="%d"/><objectgroup name="after" offsetx="%d" offsety="%d"/>
%s
%s
</map>
]]):format(orientation, pick { "right-down", "right-up", "left-down", "left-up" }, map.width, map.height,
    pick { 8, 16 }, infinite and 1 or 0, sheet(""), tile_offset(), -margin, -margin, margin, margin, makers.layer(map),
    layers(map, 0)))
  return map.templates
end

return random_map
