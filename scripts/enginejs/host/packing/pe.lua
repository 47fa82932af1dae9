-- Reads and rewrites the headers and resources of a Windows program, as Microsoft's "PE Format" lays them out.
-- Offsets count from 0, as there. Whatever is malformed raises an error.
local pe = {}

---Resources by type, then by name, then by language. A key is a number, or a name in UTF-16; a leaf is its bytes.
---@alias ResourceTree table<integer|string, any>

---In the COFF header, and in the optional header of a PE32+ file.
local SECTION_COUNT, OPTIONAL_SIZE, COFF_SIZE = 2, 16, 20
local DATA_SIZE, SECTION_ALIGNMENT, FILE_ALIGNMENT, IMAGE_SIZE, HEADERS_SIZE = 8, 32, 36, 56, 60
local CHECKSUM, SUBSYSTEM, DIRECTORY_COUNT, RESOURCE_TABLE, CERTIFICATE_TABLE = 64, 68, 108, 128, 144

local PE32_PLUS, WINDOWS_GUI, READABLE_DATA = 0x20b, 2, 0x40000040
local SECTION, TABLE, ENTRY, LEAF = "<c8I4I4I4I4I4I4I2I2I4", "<I4I4I2I2I2I2", "<I4I4", "<I4I4I4I4"
---Marks an entry's key as the offset of a name, and its target as another table.
local HIGH_BIT = 1 << 31
local LEVELS = 3

---@param bytes string
---@param offset integer
---@param format? string By default, of a number of 4 bytes.
---@return any ...
local function read(bytes, offset, format)
  return string.unpack(format or "<I4", bytes, offset + 1)
end

---@param size integer
---@param alignment integer
---@return integer
local function round_up(size, alignment)
  return size + -size % alignment
end

---@param bytes string
---@param alignment integer
---@return string
function pe.pad(bytes, alignment)
  return bytes .. ("\0"):rep(-#bytes % alignment)
end

---@class PeSection
---@field header integer Its offset.
---@field address integer In memory, from the image's base.
---@field size integer In the file.
---@field offset integer

---@param program string
---@return integer coff The offset of that header.
---@return integer optional Likewise.
---@return PeSection[]
local function read_headers(program)
  local coff = read(program, 0x3c) + 4
  local optional = coff + COFF_SIZE
  assert(program:find("^MZ") and read(program, coff - 4, "c4") == "PE\0\0", "no signature")
  assert(read(program, optional, "<I2") == PE32_PLUS and read(program, optional + DIRECTORY_COUNT) >= 5, "not PE32+")
  local sections, first = {}, optional + read(program, coff + OPTIONAL_SIZE, "<I2")
  for index = 1, read(program, coff + SECTION_COUNT, "<I2") do
    local header = first + (index - 1) * SECTION:packsize()
    local _, _, address, size, offset = read(program, header, SECTION)
    assert(offset + size <= #program, "cut short")
    sections[index] = { header = header, address = address, size = size, offset = offset }
  end
  return coff, optional, sections
end

---@param sections PeSection[]
---@param address integer
---@return integer offset In the file.
local function locate(sections, address)
  for _, section in ipairs(sections) do
    local within = address - section.address
    if within >= 0 and within < section.size then return section.offset + within end
  end
  error("an address outside the sections")
end

---@param program string
---@return ResourceTree
function pe.resources(program)
  local _, optional, sections = read_headers(program)
  local address = read(program, optional + RESOURCE_TABLE)
  if address == 0 then return {} end
  local root = locate(sections, address)
  local function read_table(offset, level)
    local tree, named, numbered = {}, select(5, read(program, root + offset, TABLE))
    for index = 0, named + numbered - 1 do
      local key, target = read(program, root + offset + TABLE:packsize() + index * ENTRY:packsize(), ENTRY)
      if key >= HIGH_BIT then
        local name = root + key - HIGH_BIT
        key = read(program, name + 2, "c" .. 2 * read(program, name, "<I2"))
      end
      assert((target >= HIGH_BIT) == (level < LEVELS), "not three levels of resources")
      if level < LEVELS then
        tree[key] = read_table(target - HIGH_BIT, level + 1)
      else
        local data, size = read(program, root + target, LEAF)
        tree[key] = read(program, locate(sections, data), "c" .. size)
      end
    end
    return tree
  end
  return read_table(0, 1)
end

---Names come first, in the order that they had in the program, which is already the one that Windows searches in.
---@param tree ResourceTree
---@return (integer|string)[] keys
---@return integer named How many are names.
local function ordered_keys(tree)
  local names, numbers = {}, {}
  for key in pairs(tree) do table.insert(type(key) == "string" and names or numbers, key) end
  table.sort(numbers)
  local named = #names
  return table.move(numbers, 1, #numbers, named + 1, names), named
end

---The tables, level by level; then the names; then the leaves' descriptions; then their data.
---@param root ResourceTree
---@param address integer Of the section.
---@return string
local function write_resources(root, address)
  local tables, offsets, names, size, leaf_count = { root }, {}, "", 0, 0
  for _, tree in ipairs(tables) do
    offsets[tree], size = size, size + TABLE:packsize()
    for _, key in ipairs((ordered_keys(tree))) do
      size = size + ENTRY:packsize()
      if type(key) == "string" then offsets[key], names = #names, names .. string.pack("<I2", #key // 2) .. key end
      if type(tree[key]) == "table" then tables[#tables + 1] = tree[key] else leaf_count = leaf_count + 1 end
    end
  end
  names = pe.pad(names, 8)
  local parts, leaves, data = {}, {}, {}
  local data_address = address + size + #names + leaf_count * LEAF:packsize()
  for _, tree in ipairs(tables) do
    local keys, named = ordered_keys(tree)
    parts[#parts + 1] = TABLE:pack(0, 0, 0, 0, named, #keys - named)
    for index, key in ipairs(keys) do
      local child = tree[key]
      local target = type(child) == "table" and HIGH_BIT | offsets[child] or size + #names + #leaves * LEAF:packsize()
      parts[#parts + 1] = ENTRY:pack(index <= named and HIGH_BIT | size + offsets[key] or key, target)
      if type(child) == "string" then
        leaves[#leaves + 1], data[#data + 1] = LEAF:pack(data_address, #child, 0, 0), pe.pad(child, 8)
        data_address = data_address + #data[#data]
      end
    end
  end
  return table.concat(parts) .. names .. table.concat(leaves) .. table.concat(data)
end

---Makes it a program that opens no console, with these resources. They go in a new section after all else, so that no
---address in the program changes.
---@param program string
---@param resources ResourceTree
---@return string program
function pe.as_windowed(program, resources)
  local coff, optional, sections = read_headers(program)
  local headers = program:sub(1, read(program, optional + HEADERS_SIZE))
  local function put(offset, format, ...)
    local bytes = string.pack(format, ...)
    headers = headers:sub(1, offset) .. bytes .. headers:sub(offset + #bytes + 1)
  end
  local header = sections[#sections].header + SECTION:packsize()
  assert(not read(headers, header, "c" .. SECTION:packsize()):find("[^\0]"), "no room for another section")
  local in_memory, in_file = read(program, optional + SECTION_ALIGNMENT), read(program, optional + FILE_ALIGNMENT)
  local address, body = round_up(read(program, optional + IMAGE_SIZE), in_memory), pe.pad(program, in_file)
  local section = write_resources(resources, address)
  local padded = pe.pad(section, in_file)
  for _, old in ipairs(sections) do -- Some tools find the resources by their section's name.
    if read(program, old.header, "c8") == ".rsrc\0\0\0" then put(old.header, "c8", ".unused") end
  end
  put(header, SECTION, ".rsrc", #section, address, #padded, #body, 0, 0, 0, 0, READABLE_DATA)
  put(coff + SECTION_COUNT, "<I2", #sections + 1)
  put(optional + DATA_SIZE, "<I4", read(program, optional + DATA_SIZE) + #padded)
  put(optional + IMAGE_SIZE, "<I4", round_up(address + #section, in_memory))
  put(optional + RESOURCE_TABLE, ENTRY, address, #section)
  put(optional + SUBSYSTEM, "<I2", WINDOWS_GUI)
  -- Neither would hold any longer, and a program needs neither.
  put(optional + CHECKSUM, "<I4", 0)
  put(optional + CERTIFICATE_TABLE, ENTRY, 0, 0)
  return headers .. body:sub(#headers + 1) .. padded
end

return pe
