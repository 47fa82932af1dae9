local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

describe("the maths library", function()
  it("has its results written in hexadecimal the same way on every system", function()
    assert.equal("0x0.0000000000001p-1022 0X0.8P-1022 0x2p+0 -0x0p+0   0x1.80p+0 0x1.999999999999ap-4 -inf",
      ("%a %A %.0a %a %11.2a %q %a"):format(5e-324, 2 ^ -1023, 1.5, -0.0, 1.5, 0.1, -1 / 0))
  end)

  it("is linked in: of the system's, the engine takes only what IEEE 754 fixes", function()
    local EXACT = "^(%a-)f?$"
    local exact = { sqrt = true, floor = true, ceil = true, trunc = true, round = true, lround = true, fmod = true,
      frexp = true, ldexp = true, scalbn = true, fmin = true, fmax = true, fabs = true, nextafter = true }
    local binary, inexact = sandbox().binary, {}
    local libm = shell.run({ "ldd", binary }):match("libm%.so%.6 => (%S+)")
    local offered = shell.run { "nm", "--dynamic", "--defined-only", libm }
    for name in shell.run({ "nm", "--dynamic", "--undefined-only", binary }):gmatch(" U (%a%w*)@") do
      if offered:find(" " .. name .. "@", 1, true) and not exact[name:match(EXACT) or name] then
        inexact[#inexact + 1] = name
      end
    end
    assert.matches(" sin@", offered)
    assert.same({}, inexact)
  end)

  it("gives the bits that replays were recorded with", function()
    local sum, x = 0, 0.1
    for _ = 1, 20000 do
      x = (x * 7.31 + 0.37) % 50
      for _, value in ipairs { math.sin(x), math.cos(x), math.tan(x), math.asin(x / 50), math.acos(x / 50),
        math.atan(x, 3), math.exp(x), math.log(x), math.log(x, 2), math.log(x, 10), x ^ 1.7, math.sin(x * 1e15) } do
        sum = sum * 31 + string.unpack("<i8", string.pack("<d", value))
      end
    end
    assert.equal(-63058157795102041, sum)
  end)
end)
