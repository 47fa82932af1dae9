local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local TYPE_WORDS = "any boolean fun function integer nil number string table userdata"

local function add_words(set, text)
  local spaced = text:gsub("(%l)(%u)", "%1 %2"):gsub("(%u)(%u%l)", "%1 %2")
  for word in spaced:lower():gmatch("%a+") do set[word] = true end
  return set
end

-- The first two cells of the reference's rows hold every name, parameter and choice.
local function words_of_reference(reference)
  local words = {}
  for name, kind in reference:gsub("\\|", " "):gmatch("\n| (`[^|]*)|([^|]*)") do
    add_words(words, (name:gsub("<br>", " "):gsub("`g%.", " ")))
    add_words(words, kind)
  end
  return words
end

local function words_of_glossary(glossary)
  local words = add_words({}, TYPE_WORDS .. glossary:match("## Words that are English already(.*)"))
  for spanish in glossary:gmatch("\n| (%l[^|]*)|") do add_words(words, spanish) end
  return words
end

local function untranslated(reference)
  local known, missing = words_of_glossary(assert(shell.read("docs/glossary.md"))), {}
  for word in pairs(words_of_reference(reference)) do
    if not known[word] then missing[#missing + 1] = word end
  end
  table.sort(missing)
  return missing
end

describe("the glossary", function()
  it("has every word of the API's names", function()
    local reference = sandbox():run { "api" }.stdout
    assert.is_true(words_of_reference(reference).anchura)
    assert.same({}, untranslated(reference), "add these words to docs/glossary.md")
  end)

  it("is found lacking by a new name, parameter or choice", function()
    local row = '\n| `g.TallarFigura(brocha: Figura)` | `"circulo"\\|"estrella"` | Carves. |'
    assert.same({ "brocha", "estrella", "tallar" }, untranslated(row))
  end)
end)
