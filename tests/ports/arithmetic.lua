-- Prints what a C library, a word size or a processor could each give otherwise.
local function show(name, ...)
  local words = table.pack(...)
  for index = 1, words.n do words[index] = tostring(words[index]) end
  print(name, table.concat(words, " "))
end

local digest = 0
local function add(value) for _, byte in ipairs { tostring(value):byte(1, -1) } do digest = digest * 31 + byte end end
for _, name in ipairs { "sin", "cos", "tan", "asin", "acos", "atan", "exp", "log", "sqrt", "floor", "modf" } do
  for _ = 1, 2000 do
    local result = math[name]((math.random() - 0.5) * 10 ^ math.random(-3, 9))
    add(result == result and ("%a"):format(result))
  end
  show(name, digest)
end
for _ = 1, 5000 do
  local a, b = math.random() * 10 ^ math.random(-20, 20), (math.random() - 0.5) * 20
  add(("%a %a %a %a %a %a"):format(a ^ b, a % b, a // b, math.fmod(a, b), math.atan(a, b), math.log(a, 10)))
  add(("%g %.3f %e %.17g %5.1f %s %q"):format(a, a, a, a, b, a, b))
  add(tonumber(("%.15g"):format(a)) == a)
end
show("operators and formats", digest)

show("halves", ("%.0f %.0f %.1f %.2f"):format(0.5, 2.5, 0.25, 1.005))
show("edges", 1e15, 1e100, -0.0, 1 / 0, -1 / 0, 2 ^ 63, 5e-324, math.mininteger, 2 ^ 53 | 0, math.tointeger(2 ^ 62))
show("subnormal", ("%a %.2a %A %q %.0a"):format(math.exp(-720), 5e-324, 2 ^ -1023, 1e-310, 1.5))
show("not a number", 0 / 0, -(0 / 0), math.sqrt(-1), math.acos(2), (-8) ^ 0.5, ("%f %g"):format(0 / 0, 1 / 0 - 1 / 0))
show("integers", ("%d %x %5i %o"):format(1 << 62, -1, 1 << 33, 1 << 40), math.random(1 << 60), math.random(0))
local azar, cave = g.Azar(-7), g.Celdas{ anchura = 16, altura = 16, solidas = { 1 } }
for cell = 0, 1599 do cave:Escribir(cell % 40, cell // 40, azar() < 0.2 and 1 or 0) end
show("generator", azar(), azar(0), azar(1 << 40), g.Ruido(-3.3), g.Ruido(1e12, 0.1, -7))
show("searches", table.concat(cave:Camino(-1, -1, 40, 33, true), " "), table.concat(cave:Visibles(20, 20, 9), " "),
  cave:Campo(-1, -1):Direccion(650.5, 300))
show("parsing", tonumber("0x1p-1074"), tonumber("1e-400"), tonumber("0x.8"), tonumber("1e"),
  tonumber("inf"), tonumber("1e999"))
show("sizes", string.packsize("l"), string.packsize("T"), string.packsize("i"), string.packsize("!bd"))
show("prefixes", #string.pack("s", ""), #string.pack("s2s s1", "", "", ""), string.unpack("s", string.pack("s8", "a")))
show("errors", select(2, io.open("absent")))
show("text", "é" < "z", "a" < "B", ("ñÁb"):upper(), ("é"):find("%a"), utf8.len("año"),
  ("%q"):format("\r\n\0\200"):byte(-2))
show("dates", os.date("!%Y-%m-%d %H:%M:%S %A %j", 1 << 32))

local keys, order = {}, {}
for index = 1, 300 do keys[({ {}, index * 7919, index + 0.5, "k" .. index })[index % 4 + 1]] = index end
for _, value in pairs(keys) do order[#order + 1] = value end
table.sort(order, function(a, b) return a % 5 < b % 5 end)
show("order", table.concat(order, ","))

for _, size in ipairs { 9, 16.5, 40 } do
  show("text size", g.MedirTexto("AVATAR To fijo, señor Жук ½\nWa", g.Transform{ tamano = size }))
end

local mixed = "office e\u{301} [tamano=21.5]مرحبا بالعالم 12[/tamano] (שלום) ma\u{AD}ra\u{AD}vi\u{AD}lla 😀"
local style = g.Transform{ anchura = 130, marcado = true, borde = "red", grosor = 2, opacidad = 0.5 }
show("shaped text", g.ContarLetras(mixed, style), g.MedirTexto(mixed, style))
show("selection", table.unpack(g.SeleccionTexto(mixed, style, 3, 70)))

local page, ink = g.Lienzo(130, 130), 0
style.texto = mixed
page:Pintar(function(pincel) pincel:Figura(g.Figura{ tipo = "texto", transform = style }) end)
for at = 0, 130 * 130 - 1 do ink = ink + select(4, page:Pixel(at % 130, at // 130)) * at end
show("painted text", ink)
