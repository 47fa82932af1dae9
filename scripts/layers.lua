-- Checks which file may depend on which. Run it in the repository's root, after building:
--
--   lua5.4 scripts/layers.lua BUILD_FOLDER [PATH...]
--
-- It reads the whole tree, and prints what is wrong in the named files and folders, or anywhere.

---@param text string
---@return table<string, true>
local function set_of(text)
  local set = {}
  for word in text:gmatch("%S+") do set[word] = true end
  return set
end

---A layer may use itself and those of a lower rank.
local RANKS = { base = 1, platform = 2, assets = 3, scene = 4, physics = 5, render = 5, audio = 5, app = 6,
  bindings = 7 }

---What each folder may not use, although it is in the same layer.
local KEPT_APART = {
  ["engine/physics/classic/"] = set_of "engine/physics/arcade/ engine/physics/rigid/",
  ["engine/physics/arcade/"] = set_of "engine/physics/classic/ engine/physics/rigid/",
  ["engine/physics/rigid/"] = set_of "engine/physics/classic/ engine/physics/arcade/",
  ["engine/render/cpu/"] = set_of "engine/render/compose/",
  ["engine/render/gpu/"] = set_of "engine/render/compose/",
}

---The headers that every system has: C's, the compiler's and our libraries'. Any other is a system header.
local PORTABLE_HEADERS = set_of [[
  assert.h ctype.h errno.h float.h inttypes.h limits.h locale.h math.h setjmp.h signal.h stdalign.h stdarg.h
  stdatomic.h stdbool.h stddef.h stdint.h stdio.h stdlib.h stdnoreturn.h string.h
  arm_neon.h emmintrin.h immintrin.h wasm_simd128.h xmmintrin.h sanitizer/asan_interface.h
  expat.h gif_lib.h gsm.h jansson.h jerror.h jpeglib.h miniaudio_decoders.h ogg/ogg.h opusfile.h png.h
  freetype/freetype.h freetype/ftoutln.h freetype/tttables.h hb.h hb-ot.h SheenBidi/SBCodepoint.h SheenBidi/SheenBidi.h
  graphemebreak.h linebreak.h wordbreak.h
  vorbis/vorbisfile.h webp/decode.h webp/demux.h xmp.h zip.h zlib.h zstd.h zstd_errors.h]]

---The compiler's own macros that any file may test: they tell of the processor or the build, not of the system.
local PORTABLE_MACROS = set_of [[
  __x86_64__ __aarch64__ __SSE2__ __AVX2__ __ARM_NEON __wasm_simd128__ __SANITIZE_ADDRESS__ __GNUC__ __clang__
  __has_include]]

---Functions that portable headers declare, but that reach the system in ways that differ.
local SYSTEM_FUNCTIONS = set_of [[
  fopen fopen64 freopen remove rename tmpfile tmpnam getenv system signal __sysv_signal raise SDL_LoadObject]]

local SYSTEM_TEXT = { ["^%s*#%s*define%s+_[%u_]+_SOURCE"] = "a feature-test macro", ["%.incbin"] = ".incbin",
  ["BYTE_?ORDER"] = "a byte-order macro", ['%.so[.%d]*"'] = "a library's file name",
  ['%.dll"'] = "a library's file name" }
local LINUX_TEXT = { "_GNU_SOURCE", "__linux__", "__GLIBC__", "<linux/", "<sys/inotify", "<sys/auxv", '"/proc/' }

local LUA_HEADERS = set_of "lua.h luaconf.h lualib.h lauxlib.h"
local LUA_PRIVATE = set_of [[
  lapi lauxlib lbaselib lcode lcorolib lctype ldblib ldebug ldo ldump lfunc lgc linit liolib ljumptab llex llimits
  lmathlib lmem loadlib lobject lopcodes lopnames loslib lparser lprefix lstate lstring lstrlib ltable ltablib ltm
  lundump lutf8lib lvm lzio]]
---These make up Lua itself, whose parts call one another.
local LUA_ITSELF = set_of [[
  bindings/vm/arguments bindings/vm/core bindings/vm/field_access bindings/vm/gates bindings/vm/interpreter_hooks
  bindings/vm/iterators bindings/vm/libraries bindings/vm/notes bindings/vm/objects bindings/vm/stack bindings/vm/table
  bindings/vm/trace bindings/vm/writes]]

---@class Use
---@field from string
---@field to string
---@field how string Such as "includes".

---@type table<string, string> The text of each C and Lua file, without its comments.
local sources = {}
---@type Use[]
local uses = {}
---@type { files: string[], text: string }[]
local faults = {}

---@param path string
---@param reason string
---@param line? integer
local function refuse(path, reason, line)
  faults[#faults + 1] = { files = { path }, text = ("%s:%s %s"):format(path, line and line .. ":" or "", reason) }
end

---@param command string
---@return string
local function output_of(command)
  local pipe = assert(io.popen(command))
  local output = pipe:read("a")
  assert(pipe:close(), "failed: " .. command)
  return output
end

---@generic T
---@param map table<string, T>
---@return string[]
local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do keys[#keys + 1] = key end
  table.sort(keys)
  return keys
end

local function read_sources()
  local listing = output_of("find engine bindings scripts/enginejs -name '*.[ch]' -o -name '*.lua'")
  for path in listing:gmatch("[^\n]+") do
    local file <close> = assert(io.open(path))
    local text = file:read("a")
    if path:find("%.lua$") then
      sources[path] = text:gsub("%-%-%[(=*)%[.-%]%1%]", ""):gsub("%-%-[^\n]*", "")
    else
      sources[path] = text:gsub("/%*.-%*/", function(comment) return (comment:gsub("[^\n]", "")) end)
    end
  end
end

---@param path string
---@return string
local function layer_of(path)
  return path:match("^engine/([^/]+)/") or path:match("^[^/]+")
end

---The file of ours that an include names, if any.
---@param path string
---@param header string
---@return string?
local function resolve(path, header)
  for _, folder in ipairs { path:match(".*/"), "engine/", "bindings/" } do
    local found, climbs = folder .. header, 1
    while climbs > 0 do found, climbs = found:gsub("[^/.]+/%.%./", "", 1) end
    if sources[found] then return found end
  end
end

---@param header string
---@return boolean
local function is_private_to_lua(header)
  return not LUA_HEADERS[header] and LUA_PRIVATE[header:match("(%w+)%.[ch]$")] or false
end

---Whether a file includes one of Lua's private headers, itself or through others.
---@param path string
---@param seen table<string, true>
---@return boolean
local function exposes_lua(path, seen)
  if seen[path] then return false end
  seen[path] = true
  for header in sources[path]:gmatch('#%s*include%s*["<](.-)[">]') do
    local ours = resolve(path, header)
    if ours and exposes_lua(ours, seen) or not ours and is_private_to_lua(header) then return true end
  end
  return false
end

---Whether a file is in the folder of one system, such as engine/platform/posix/.
---@param path string
---@return boolean
local function is_for_one_system(path)
  return (path:match("^engine/platform/([^/]+)/") or "sdl") ~= "sdl"
end

---@param path string
---@param header string
---@param is_quoted boolean
---@return string? fault
local function check_include(path, header, is_quoted)
  local ours, layer, in_vm = resolve(path, header), layer_of(path), path:find("^bindings/vm/")
  if ours then
    uses[#uses + 1] = { from = path, to = ours, how = "includes" }
    local leaks = not in_vm and ours:find("^bindings/vm/") and exposes_lua(ours, {})
    return leaks and header .. " brings Lua's private headers, which belong in bindings/vm/" or nil
  elseif is_private_to_lua(header) then
    return not in_vm and header .. " is private to Lua, and belongs in bindings/vm/" or nil
  elseif LUA_HEADERS[header:match("[^/]*$")] then
    return layer ~= "bindings" and "the engine may not include Lua" or nil
  elseif header:find("^SDL") then
    return (layer == "base" or layer == "scene" or layer == "physics") and layer .. " may not include SDL" or nil
  end
  local is_generated = is_quoted and in_vm
  if PORTABLE_HEADERS[header] or is_generated or is_for_one_system(path) then return nil end
  return header .. " is a system header, which belongs in a system's folder of engine/platform/"
end

---@param path string
---@param line string
---@return string? fault
local function check_portability(path, line)
  local is_for_any_unix = path:find("^engine/platform/posix/") or path:find("^engine/platform/fallback/")
  for _, text in ipairs(is_for_any_unix and LINUX_TEXT or {}) do
    if line:find(text, 1, true) then return "what only Linux has belongs in engine/platform/linux/" end
  end
  if is_for_one_system(path) or path:find("^engine/platform/[^/]+%.h$") then return nil end
  for pattern, what in pairs(SYSTEM_TEXT) do
    if line:find(pattern) then return what .. " belongs in engine/platform/" end
  end
  for macro in (line:match("^%s*#%s*if(.*)") or line:match("^%s*#%s*elif(.*)") or ""):gmatch("%f[%w_]_[%w_]+") do
    if not PORTABLE_MACROS[macro] then return ("a test of %s belongs in engine/platform/"):format(macro) end
  end
end

---@param path string
local function read_c(path)
  if not RANKS[layer_of(path)] then refuse(path, "is in no layer") end
  local number = 0
  for line in sources[path]:gmatch("([^\n]*)\n?") do
    number = number + 1
    local mark, header = line:match('^%s*#%s*include%s*(["<])(.-)[">]')
    local fault = header and check_include(path, header, mark == '"') or check_portability(path, line)
    if fault then refuse(path, fault, number) end
  end
end

---A name that ends in a dot is the start of a computed one, and stands for every module of that folder.
---@param path string
local function read_lua(path)
  local text = sources[path]:gsub('require%s*(["\'][^\n]-["\'])', "require(%1)")
  for argument in text:gmatch("require%s*(%b())") do
    for name in argument:gmatch("[\"'](enginejs%.[%w_.]+)[\"']") do
      local pattern = "^scripts/" .. name:gsub("%.", "/") .. (name:find("%.$") and "[^/.]+" or "") .. "%.lua$"
      for module in pairs(sources) do
        if module:find(pattern) then uses[#uses + 1] = { from = path, to = module, how = "requires" } end
      end
    end
  end
end

---Finds which files use which others' functions and data, whatever header declares them.
---@param build string
local function read_objects(build)
  local command = "cd '%s' && find engine bindings -name '*.c.o' -print -exec nm --quiet -P -A {} +"
  local listing = output_of(command:format(build:gsub("'", [['\'']]))):gsub("CMakeFiles/[^/]+/", "")
  local definers, needs = {}, {}
  for path, symbol, kind in listing:gmatch("(%S+)%.o: (%S+) (%a)") do
    if sources[path] and kind == "U" then
      needs[#needs + 1] = { path = path, symbol = symbol }
    elseif sources[path] and kind:find("%u") then
      definers[symbol] = definers[symbol] or {}
      table.insert(definers[symbol], path)
    end
  end
  for _, need in ipairs(needs) do
    local path, symbol = need.path, need.symbol
    for _, definer in ipairs(definers[symbol] or {}) do
      uses[#uses + 1] = { from = path, to = definer, how = "uses " .. symbol .. " of" }
    end
    if SYSTEM_FUNCTIONS[symbol] and layer_of(path) ~= "platform" and not LUA_ITSELF[path:sub(1, -3)] then
      refuse(path, ("a call of %s belongs in engine/platform/"):format(symbol))
    end
  end
  for path in pairs(sources) do
    if path:find("%.c$") and not is_for_one_system(path) and not listing:find(path .. ".o", 1, true) then
      refuse(path, "is not built, so its calls cannot be checked")
    end
  end
end

---@param use Use
local function check_direction(use)
  local from, to = layer_of(use.from), layer_of(use.to)
  local apart = KEPT_APART[use.from:match("^engine/[^/]+/[^/]+/")]
  if from ~= to and RANKS[from] and RANKS[to] and RANKS[to] >= RANKS[from] then
    refuse(use.from, ("%s %s, which is not in a layer below %s"):format(use.how, use.to, from))
  elseif apart and apart[use.to:match("^engine/[^/]+/[^/]+/")] then
    refuse(use.from, ("%s %s, but these two folders are kept apart"):format(use.how, use.to))
  end
end

---X.c and X.h are one unit; so are a service of the platform and its implementations, and so is Lua.
---@param path string
---@return string
local function unit_of(path)
  local unit = path:gsub("%.%a+$", ""):gsub("^engine/platform/[^/]+/", "engine/platform/")
  return LUA_ITSELF[unit] and "bindings/vm/core" or unit
end

---Searches breadth first.
---@param graph table<string, table<string, Use>>
---@param start string
---@return table<string, Use> arrivals The last step of a shortest way to each unit that can be reached.
local function reach(graph, start)
  local arrivals, queue = {}, { start }
  for _, unit in ipairs(queue) do
    for _, next_unit in ipairs(sorted_keys(graph[unit] or {})) do
      if not arrivals[next_unit] then
        arrivals[next_unit] = graph[unit][next_unit]
        queue[#queue + 1] = next_unit
      end
    end
  end
  return arrivals
end

---@param unit string
---@param arrivals table<string, Use> From that unit, which is among them.
---@return string[]
local function way_round(unit, arrivals)
  local steps, at = {}, unit
  repeat
    local use = arrivals[at]
    table.insert(steps, 1, ("    %s %s %s"):format(use.from, use.how, use.to))
    at = unit_of(use.from)
  until at == unit
  return steps
end

---A ring is a largest set of units of which each leads to all the others.
local function check_rings()
  local graph, reached, reported = {}, {}, {}
  for _, use in ipairs(uses) do
    local from, to = unit_of(use.from), unit_of(use.to)
    graph[from] = graph[from] or {}
    if from ~= to then graph[from][to] = graph[from][to] or use end
  end
  for unit in pairs(graph) do reached[unit] = reach(graph, unit) end
  for _, unit in ipairs(sorted_keys(graph)) do
    if reached[unit][unit] and not reported[unit] then
      local files, shortest = {}, way_round(unit, reached[unit])
      for _, path in ipairs(sorted_keys(sources)) do
        local other = unit_of(path)
        if reached[unit][other] and reached[other] and reached[other][unit] then
          local steps = way_round(other, reached[other])
          files[#files + 1], reported[other] = path, true
          if #steps < #shortest then shortest = steps end
        end
      end
      local text = "a ring of " .. table.concat(files, " ") .. "\n  Shortest loop:\n" .. table.concat(shortest, "\n")
      faults[#faults + 1] = { files = files, text = text }
    end
  end
end

---@param files string[]
---@return boolean
local function is_asked_about(files)
  for index = 2, #arg do
    for _, path in ipairs(files) do
      if arg[index] == "." or (path .. "/"):find(arg[index]:gsub("/$", "") .. "/", 1, true) == 1 then return true end
    end
  end
  return #arg < 2
end

read_sources()
for _, path in ipairs(sorted_keys(sources)) do (path:find("%.lua$") and read_lua or read_c)(path) end
read_objects((assert(arg[1], "usage: lua5.4 scripts/layers.lua BUILD_FOLDER [PATH...]")))
for _, use in ipairs(uses) do check_direction(use) end
check_rings()

local lines = {}
for _, fault in ipairs(faults) do
  if is_asked_about(fault.files) then lines[fault.text] = true end
end
for _, line in ipairs(sorted_keys(lines)) do print(line) end
os.exit(next(lines) == nil)
