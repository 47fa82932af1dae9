local canvas = require "tests.support.canvas"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

-- From the packages that scripts/setup.sh installs.
local FONTS = "/usr/share/fonts/truetype/"
local EMOJI, PIXELS = FONTS .. "noto/NotoColorEmoji.ttf", FONTS .. "proggy/ProggyTiny.ttf"
local function noto(script) return FONTS .. "noto/NotoSans" .. script .. "-Regular.ttf" end

local WIDTH, HEIGHT = 160, 64

local function picture(...)
  local figures = {}
  for index, look in ipairs{ ... } do
    look.x, look.y, look.tamano = look.x or 8, look.y or 8, look.tamano or 32
    figures[index] = canvas.add("texto", look)
  end
  local pixels = canvas.pixels(0, 0, WIDTH, HEIGHT)
  for _, figure in ipairs(figures) do figure.transform.visible = false end
  return pixels
end

local function counts_in(pixels)
  local counts, kinds = {}, 0
  for _, pixel in ipairs(pixels) do
    kinds = kinds + (counts[pixel] and 0 or 1)
    counts[pixel] = (counts[pixel] or 0) + 1
  end
  return counts, kinds
end

local function channels(pixel) return string.unpack("BBB", string.pack(">I3", tonumber(pixel:sub(2), 16))) end

local function assert_alike(expected, actual, tolerance)
  assert.is_true(select(2, counts_in(expected)) > 1, "nothing is drawn")
  for index, pixel in ipairs(expected) do
    if pixel ~= actual[index] then
      local a, b = { channels(pixel) }, { channels(actual[index]) }
      for channel = 1, 3 do assert.near(a[channel], b[channel], tolerance or 0, "pixel " .. index) end
    end
  end
end

-- The built-in font's file, with more tables.
local function font_with(tables)
  local file, entries = shell.read("assets/DejaVuSans.ttf"), {}
  for at = 13, string.unpack(">I2", file, 5) * 16, 16 do
    local tag, _, offset, size = string.unpack(">c4I4I4I4", file, at)
    tables[tag] = file:sub(offset + 1, offset + size)
  end
  for tag in pairs(tables) do entries[#entries + 1] = tag end
  table.sort(entries)
  local directory, body = string.pack(">I4I2xxxxxx", 0x10000, #entries), ""
  for _, tag in ipairs(entries) do
    directory = directory .. string.pack(">c4I4I4I4", tag, 0, 12 + 16 * #entries + #body, #tables[tag])
    body = body .. tables[tag] .. ("\0"):rep(-#tables[tag] % 4)
  end
  return g.Fuente(sandbox{ ["made.ttf"] = directory .. body }:path("made.ttf"))
end
local GLYPH_OF_H, GLYPH_COUNT = 43, 6253

describe("text", function()
  before_each(function()
    g.InitCanvasStatic(nil, WIDTH, HEIGHT)
    g.pixelado = false
  end)

  for script, text in pairs{
    [""] = "AVATAR office E\u{301}l", Arabic = "مرحبا بالعالم", Hebrew = "שָׁלוֹם",
    Devanagari = "क्षत्रिय हिन्दी", Thai = "น้ำที่ปู่",
  } do
    it("is as wide as hb-shape makes it in Noto Sans " .. script, function()
      local file, units = sandbox{ ["text"] = text }:path("text"), 0
      for advance in shell.run { "hb-shape", noto(script), "--text-file=" .. file }:gmatch("%+(%d+)") do
        units = units + advance
      end
      assert.near(units, g.MedirTexto(text, { fuente = g.Fuente(noto(script)), tamano = 1000 }), 1e-6)
    end)
  end

  it("shows each number in its own digits, however many have been laid out", function()
    local first = picture{ texto = "n 1907" }
    for number = 1, 200 do g.MedirTexto("n " .. number) end
    assert.not_same(first, picture{ texto = "n 2345" })
    assert_alike(first, picture{ texto = "n 1907" })
  end)

  it("spaces its lines by interlineado", function()
    local _, line = g.MedirTexto("a", { tamano = 16 })
    assert.near(5 * line, select(2, g.MedirTexto("a\nb\nc", { interlineado = 2 })), 1e-9)
    assert_alike(picture{ texto = "a\n\nb", tamano = 16 }, picture{ texto = "a\nb", tamano = 16, interlineado = 2 })
  end)

  describe("with fallbacks", function()
    it("takes each letter from the first font that has it", function()
      local thai, hindi = g.Fuente(noto("Thai")), g.Fuente(noto("Devanagari"))
      local function width(text, font) return (g.MedirTexto(text, { fuente = font })) end
      local all = g.Fuente(PIXELS, noto("Thai"), hindi)
      local parts = width("a", g.Fuente(PIXELS)) + width("น้ำ", thai) + width("हिन्दी", hindi) + width("Ж")
      assert.near(parts, width("aน้ำहिन्दीЖ", all), 1e-9)
      assert.equal(all, g.Fuente(g.Fuente(PIXELS, thai), noto("Devanagari")))
      assert.not_equal(all, g.Fuente(PIXELS))
    end)

    it("refuses a missing file, a size, and too many", function()
      assert.error_matches(function() g.Fuente(PIXELS, "absent.ttf") end, "absent%.ttf")
      assert.error_matches(function() g.Fuente(PIXELS, 16) end, "tamano")
      assert.error_matches(function() g.Fuente((PIXELS .. "|"):rep(17):match(("(.-)|"):rep(17))) end, "at most 16")
    end)
  end)

  describe("in colour", function()
    it("draws emoji from bitmaps, and leaves digits to the other fonts", function()
      local font, yellow = g.Fuente(EMOJI), 0
      for _, pixel in ipairs(picture{ texto = "😀", fuente = g.Fuente("assets/DejaVuSans.ttf", font) }) do
        local red, green, blue = channels(pixel)
        if red > 200 and green > 150 and blue < 100 then yellow = yellow + 1 end
      end
      assert.near(650, yellow, 250)
      assert.equal(g.MedirTexto("No 12"), (g.MedirTexto("No 12", { fuente = font })))
      for _, emoji in ipairs{ "👨‍👩‍👧", "🇲🇽", "👍🏽", "1\u{FE0F}\u{20E3}", "❤\u{FE0F}" } do
        assert.equal(g.MedirTexto("😀", { fuente = font }), (g.MedirTexto(emoji, { fuente = font })))
        assert.equal(1, g.ContarLetras(emoji))
      end
    end)

    it("takes a symbol from a font of emoji only if it is one by default, is asked to be, or is in no other", function()
      local font = g.Fuente(EMOJI)
      local function width(text) return (g.MedirTexto(text, { fuente = font })) end
      for _, text in ipairs{ "♥", "▶", "™", "✔", "↔", "♥\u{FE0E}", "⚡\u{FE0E}", "😀\u{FE0E}" } do
        assert.equal(g.MedirTexto(text), width(text), text)
      end
      for _, emoji in ipairs{ "♥\u{FE0F}", "⚡", "☕", "☝🏽", "🗡", "⛹\u{200D}♀\u{FE0F}" } do
        assert.equal(width "😀", width(emoji), emoji)
      end
      assert.equal(width "😀", (g.MedirTexto("⚡", { fuente = g.Fuente("assets/DejaVuSans.ttf", font) })))
      assert.error_matches(function() g.Fuente{ EMOJI, PIXELS } end, "as arguments and not as a list")
    end)

    it("draws COLR layers", function()
      local font = font_with{
        COLR = string.pack(">I2I2I4I4I2 I2I2I2 I2I2", 0, 1, 14, 20, 1, GLYPH_OF_H, 0, 1, GLYPH_OF_H, 0),
        CPAL = string.pack(">I2I2I2I2I4I2 BBBB", 0, 1, 1, 1, 14, 0, 0, 128, 255, 255),
      }
      local counts = counts_in(picture{ texto = "HH I", fuente = font, relleno = "blue" })
      assert.is_true(counts["#ff8000"] > 100 and counts["#0000ff"] > 30)
    end)

    it("draws sbix pictures", function()
      local png = shell.run { "convert", "-size", "40x40", "xc:#00c040", "png32:-" }
      local data, start, offsets = string.pack(">i2i2c4", 0, 0, "png ") .. png, 8 + 4 * GLYPH_COUNT, {}
      for glyph = 0, GLYPH_COUNT do offsets[glyph + 1] = (">I4"):pack(start + (glyph > GLYPH_OF_H and #data or 0)) end
      local header = string.pack(">I2I2I4I4 I2I2", 1, 1, 1, 12, 64, 72)
      local font = font_with{ sbix = header .. table.concat(offsets) .. data }
      assert.near(19 * 19, counts_in(picture{ texto = "H", fuente = font })["#00c040"], 40)
    end)
  end)

  describe("with an outline", function()
    local function crowded(look)
      look.texto, look.borde, look.grosor, look.interlineado = "Willi\nسلام", "blue", 5, 0.5
      return picture(look)
    end

    it("fades as one picture, where outlines overlap each other and other letters", function()
      local expected = crowded{ relleno = "red" }
      for index, pixel in ipairs(expected) do
        local red, green, blue = channels(pixel)
        expected[index] = ("#%02x%02x%02x"):format((red + 255) // 2, (green + 255) // 2, (blue + 255) // 2)
      end
      local faded, unlike = crowded{ relleno = "red", opacidad = 0.5 }, 0
      assert_alike(expected, faded, 34) -- Two soft edges that meet cover a little less.
      for index, pixel in ipairs(expected) do
        if math.abs(channels(pixel) - channels(faded[index])) > 3 then unlike = unlike + 1 end
      end
      assert.is_true(unlike < 80, unlike)
    end)

    it("is hollow where its fill is transparent", function()
      assert_alike(crowded{ relleno = "white" }, crowded{ relleno = "transparent" }, 66)
    end)
  end)

  it("has hard edges in a pixel font among pixel art, and only then", function()
    g.pixelado = true
    for _, file in ipairs{ PIXELS, FONTS .. "dotgothic16/DotGothic16-Regular.ttf" } do
      for _, look in ipairs{ { tamano = 16, x = 8.3 }, { tamano = 23 }, { rotacion = 0.2 }, { borde = "black" } } do
        look.texto, look.fuente = "So 12", g.Fuente(file)
        assert.equal(2, (select(2, counts_in(picture(look)))))
      end
    end
    assert.is_true(select(2, counts_in(picture{ texto = "So 12" })) > 10)
  end)

  describe("that is marked", function()
    local function marked(text) return picture{ texto = text, marcado = true } end

    it("changes colour without moving a letter, and goes back to the colour before", function()
      assert_alike(picture{ texto = "AVA", relleno = "red" }, marked("[color=red]A[color=#f00]V[/color]A"))
      local counts = counts_in(marked("[color=red]H[color=rgb(0, 0, 255)]H[/color]H[/color]H"))
      assert.near(2 * counts["#0000ff"], counts["#ff0000"], 60)
      assert.near(counts["#0000ff"], counts["#000000"], 40)
    end)

    it("changes size and font, and its line is as high as the largest", function()
      assert_alike(picture{ texto = "Hi", tamano = 20.5 }, marked("[tamano=20.5]Hi[/tamano]"))
      assert_alike(picture{ texto = "Hi", fuente = g.Fuente(PIXELS) }, marked("[fuente=" .. PIXELS .. "]Hi"))
      local _, height = g.MedirTexto("a[tamano=32]b[/tamano]\nc", { marcado = true })
      assert.near(3 * select(2, g.MedirTexto("a")), height, 1e-9)
    end)

    it("has images as letters", function()
      local bytes = shell.run { "convert", "-size", "8x4", "xc:red", "png32:-" }
      local png = sandbox{ ["wide.png"] = bytes }:path("wide.png")
      local text = "a[imagen=" .. png .. "]"
      assert.near(g.MedirTexto("a") + 32, g.MedirTexto(text, { marcado = true }), 1e-9)
      assert.equal(64 * 32, counts_in(marked(text))["#ff0000"])
      assert.is_nil(counts_in(picture{ texto = text, marcado = true, letras = 1 })["#ff0000"])
    end)

    it("has hard images among pixel art, beside smooth letters", function()
      local bytes = shell.run { "convert", "-size", "2x2", "xc:red", "-fill", "blue", "-draw", "point 0,0", "png32:-" }
      local image = "[imagen=" .. sandbox{ ["dot.png"] = bytes }:path("dot.png") .. "]"
      assert.is_true(select(2, counts_in(marked(image))) > 3)
      g.pixelado = true
      assert.equal(3, (select(2, counts_in(marked(image)))))
      assert.equal(3, (select(2, counts_in(marked(" " .. image)))))
      local counts, kinds = counts_in(marked("So" .. image))
      assert.equal(24 * 32, counts["#ff0000"])
      assert.is_true(kinds > 10)
    end)

    it("shows as written what is no mark", function()
      for _, text in ipairs{ "[b]", "[/color]", "[color=nope]", "[tamano=-1]", "[imagen=no]", "[fuente=]", "a[" } do
        assert.equal(g.MedirTexto(text), (g.MedirTexto(text, { marcado = true })))
      end
    end)

    it("never takes a mark from what g.Literal has escaped, or when it is not marked", function()
      for _, name in ipairs{ "[tamano=99]x", "[[tamano=99]", "x[", "[/color]]", "[imagen=assets/ball.png]" } do
        local width = g.MedirTexto("[color=red][[" .. g.Literal(name) .. "[/color]]", { marcado = true })
        assert.equal(g.MedirTexto("[" .. name .. "]"), width)
        assert.equal(#name, g.ContarLetras(name))
      end
    end)

    it("never finishes a mark with what g.Literal has escaped after a lone bracket", function()
      local names = { "tamano=99]x", "[tamano=99]x", "[[tamano=99]", "/color]", "imagen=assets/ball.png", "tam", "" }
      for _, name in ipairs(names) do
        for _, second in ipairs{ "", "ano=99]", "[tamano=99]" } do
          local text = "[color=red][" .. g.Literal(name) .. g.Literal(second) .. "]"
          assert.equal(g.MedirTexto("[" .. name .. second .. "]"), (g.MedirTexto(text, { marcado = true })))
          assert.equal(#name + #second + 2, g.ContarLetras(text, { marcado = true }))
        end
      end
      assert.equal("Ana [[1]", g.Literal "Ana [1]")
    end)
  end)

  describe("that is typed out", function()
    it("shows whole letters, in their final places", function()
      local text = "e\u{301}\u{200B}a wwww"
      assert.equal(7, g.ContarLetras(text))
      assert_alike(picture{ texto = "éa" }, picture{ texto = text, letras = 2.9 })
      assert_alike(picture{ texto = "éa\nw", tamano = 16 },
        picture{ texto = text, tamano = 16, anchura = 60, letras = 4 })
      assert_alike(picture{ texto = text }, picture{ texto = text, letras = 7 })
      assert.equal(1, (select(2, counts_in(picture{ texto = text, letras = 0 }))))
    end)

    it("goes in the order of reading, and through a ligature", function()
      local label = canvas.add("texto", { x = 8, texto = "אבג", tamano = 32 }).transform
      local whole = canvas.ink()
      label.letras = 1
      assert.is_true(canvas.ink()[3] == whole[3] and canvas.ink()[1] > whole[1] + 20)
      label.texto = "fi"
      local part = canvas.ink()
      label.letras = nil
      assert.near(8, canvas.ink()[3] - part[3], 3)
    end)

    it("can be tweened, and copied", function()
      local look = g.Transform{ texto = "abcd", letras = 0, marcado = true, interlineado = 2 }
      g.Interpolar(look, 1, { letras = 4 })
      g.Avanzar(30)
      assert.near(2, look.letras, 0.1)
      local copy = g.Copy(g.Figura{ tipo = "texto", transform = look }).transform
      assert.same({ look.letras, true, 2 }, { copy.letras, copy.marcado, copy.interlineado })
      look.letras = nil
      assert.is_nil(look.letras)
    end)

    it("is drawn alike by a Pincel", function()
      local text = "[color=red]ab[/color]\ncd"
      local expected = picture{ texto = text, tamano = 16, marcado = true, letras = 4, interlineado = 1.5 }
      function g.drawListener(pincel)
        pincel.marcado, pincel.letras, pincel.interlineado = true, 4, 1.5
        pincel:Texto(text, 8, 8)
      end
      g.Avanzar(1)
      local drawn = picture()
      g.drawListener = nil
      assert_alike(expected, drawn)
    end)
  end)

  describe("that is edited", function()
    it("has boundaries of letters and words", function()
      local function stops(text, from, direction, unit)
        local list = {}
        repeat
          from = g.LimiteTexto(text, from, direction, unit)
          list[#list + 1] = from
        until from == 0 or from == #text
        return list
      end
      assert.same({ 3, 11, 13 }, stops("e\u{301}🇲🇽\r\n", 0, 1))
      assert.same({ 11, 3, 0 }, stops("e\u{301}🇲🇽\r\n", 13, -1))
      assert.same({ 5, 11, 12 }, stops("don't, 3.14!", 0, 1, "palabra"))
      assert.same({ 7, 0 }, stops("don't, 3.14!", 12, -1, "palabra"))
    end)

    it("has carets, and rectangles for a selection", function()
      local style, digit, line = { anchura = 100, alineacion = "derecha" }, g.MedirTexto("1")
      assert.same({ 100 - digit, line, line }, { g.CursorTexto("1\n23", style, 3) })
      assert.equal(3, g.PosicionTexto("1\n23", style, 92, 1000))
      assert.same({ 100 - digit, 0, digit, line, 100 - 2 * digit, line, digit, line },
        g.SeleccionTexto("1\n23", style, 0, 3))
      assert.error_matches(function() g.CursorTexto("abc", nil, 4) end, "posicion")
    end)
  end)
end)
