local lfs = require "lfs"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local function names_in(folder, pattern)
  local names = {}
  for name in lfs.dir(folder) do names[#names + 1] = name:match(pattern) end
  table.sort(names)
  return names
end

local pages = { "README.md" }
for _, name in ipairs(names_in("docs", ".*%.md$")) do pages[#pages + 1] = "docs/" .. name end

describe("what is written from the bindings is up to date:", function()
  local written = { ["docs/api.md"] = "api", ["scripts/enginejs/host/template/enginejs.d.lua"] = "api --luals" }
  for path, words in pairs(written) do
    it(path, function()
      local arguments = {}
      for word in words:gmatch("%S+") do arguments[#arguments + 1] = word end
      local current = sandbox():run(arguments).stdout == shell.read(path)
      assert.is_true(current, ("run: build/enginejs %s > %s"):format(words, path))
    end)
  end
end)

-- A sample is a whole game with the shared media beside it. One whose first line is "-- name.lua" is that file of
-- the page's game, together with the earlier ones; a spec is run by `enginejs test`. The page's shaders are there too.
for _, page in ipairs(pages) do
  describe(page, function()
    local text, files = assert(shell.read(page)), {}
    for sample, name in text:gmatch("\n```glsl\n(// ([%w_]+%.glsl)\n.-\n)```") do files[name] = sample end
    for at, sample in text:gmatch("\n()```lua\n(.-\n)```") do
      local name = sample:match("^%-%- ([%w_/]+%.lua)\n") or "main.lua"
      files[name] = sample
      local game = { ["main.lua"] = ("dofile %q"):format(name) }
      for file, source in pairs(files) do game[file] = source end
      it(("runs its sample at line %d"):format(select(2, text:sub(1, at):gsub("\n", "")) + 1), function()
        local box = sandbox(game)
        shell.run { "cp", "-r", "assets/.", box.folder }
        local result = box:run(name:match("_spec%.lua$") and { "test", name } or { "--headless", "--frames", "120" })
        assert.same({ 0, "" }, { result.status, result.stderr }, result.stdout)
      end)
    end

    it("links only to what exists", function()
      local missing = {}
      for target in text:gsub("```.-```", ""):gmatch("%]%(([^)#]+)") do
        local exists = target:match("^https://") or lfs.attributes((page:match(".*/") or "") .. target)
        if not exists then missing[#missing + 1] = target end
      end
      assert.same({}, missing)
    end)
  end)
end

describe("the example", function()
  local function each_game(folder, visit)
    for _, name in ipairs(names_in(folder, "^[^.]+$")) do
      local path = folder .. "/" .. name
      if lfs.attributes(path .. "/main.lua") then visit(path) elseif lfs.attributes(path, "mode") == "directory" then
        each_game(path, visit)
      end
    end
  end
  each_game("examples", function(path)
    it(path .. " plays", function()
      local result = sandbox():run { "--headless", "--frames", "120", lfs.currentdir() .. "/" .. path }
      assert.same({ 0, "" }, { result.status, result.stderr })
    end)
  end)
end)
