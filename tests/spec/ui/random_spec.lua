-- Random menus that change under random input.
local game = require "enginejs.test"
local menus = require "tests.support.menus"
local surfaces = require "enginejs.game.native.surfaces"
local ui = require "enginejs.ui"

local KEYS = { "up", "down", "down", "left", "right", "tab", "return", "escape", "pageup", "pagedown", "home", "end",
  "backspace", "left ctrl", "left shift", "a", "v", "x", "pad a", "pad b", "pad down", "mouse left", "mouse right" }
local TEXTS = { "", "a", "Two words", "שלום", "\255\0\n", ("long "):rep(40), 7 }

-- As math.random, but of its own, so that a description comes out the same in each step.
local function generator(state)
  return function(low, high)
    state = state * 6364136223846793005 + 1442695040888963407
    low, high = high and low or 1, high or low
    return low + (state >> 33) % (high - low + 1)
  end
end

local function pick(random, list)
  return list[random(#list)]
end

local function widget(random, depth)
  local function maybe(value) return random(5) == 1 and value or nil end
  local kind = pick(random, { "Boton", "Etiqueta", "Interruptor", "Deslizador", "Selector", "Tecla", "Campo",
    table.unpack(depth < 3 and { "Fila", "Columna", "Lista", "Lista", "Boton" } or {}) })
  local fields = { anchura = maybe(random(0, 300) + 0.5), altura = maybe(random(0, 200)), crecer = maybe(random(0, 3)),
    activo = not maybe(true), foco = maybe(maybe(true)), y = maybe(maybe(random(-50, 50))),
    tema = maybe { tamano = random(1, 40), margen = maybe(0), espacio = maybe(0) } }
  if kind == "Lista" and random(2) == 1 then
    local seed = random(1000)
    fields.total, fields.mostrar = pick(random, { 0, 1, 9, 1e6 }), maybe(random(0, 20))
    function fields.elemento(index) return widget(generator(seed + index), depth + 2) end
  elseif kind == "Fila" or kind == "Columna" or kind == "Lista" or kind == "Boton" and depth < 2 then
    for index = 1, random(0, 6) do fields[index] = widget(random, depth + 1) end
  else
    fields.texto, fields.opciones = pick(random, TEXTS), kind == "Selector" and TEXTS or nil
  end
  return ui[kind](fields)
end

describe("a random menu", function()
  for seed = 1, tonumber(os.getenv "MENU_SEEDS") or 20 do
    it(("never fails, shows nothing stale, and leaves no key half pressed, with seed %d"):format(seed), function()
      local random, page, down, nudge = generator(seed), seed, {}, 0
      local function listen(name, is_down)
        assert.are_not.equal(down[name] or false, is_down, name)
        down[name] = is_down or nil
      end
      g.keyListener = listen
      function g.pointerListener(_, _, button, is_down) listen(button, is_down) end
      function g.gamepadListener(_, control, is_down) listen("pad " .. control, is_down) end
      local figure = menus.open(function()
        local shape = generator(page)
        return page % 7 > 0 and ui.Menu { id = page % 2, modal = page % 3 > 0, widget(shape, 0), widget(shape, 0),
          widget(shape, 0), crecer = nudge }
      end)
      local function picture()
        local canvas = g.Lienzo(800, 600)
        canvas:Pintar(function(brush) brush:Figura(figure) end)
        return canvas
      end
      local moves = {
        function() game.hold(pick(random, KEYS)) end,
        function() game.release(pick(random, KEYS)) end,
        function() menus.press(pick(random, KEYS)) end,
        function() game.move(random(-20, 820), random(-20, 620)) end,
        function() game.click(random(200, 600), random(100, 500)) end,
        function() game.wheel(0, random(-5, 5)) end,
        function() game.touch(random(2), random(2) == 1 and random(800) or nil, random(600)) end,
        function() game.type(pick(random, { "é", "ab", "ש" })) end,
        function() game.compose(pick(random, { "", "", "かな" })) end,
        function() page = random(3) == 1 and random(100) or page end,
      }
      for move = 1, 120 do
        pick(random, moves)()
        if move % 4 == 0 then
          local kept = picture()
          nudge = nudge + 1 -- It changes the description, and nothing that shows.
          assert.is_true(surfaces.are_alike(kept, picture()), move)
        end
      end
      for _, name in ipairs(KEYS) do game.release(name) end
      game.step()
      assert.same({}, down)
    end)
  end
end)
