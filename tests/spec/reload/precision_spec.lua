-- A notice names the right thing and the right key, and no more.
local reloading = require "tests.support.reloading"

it("an edit that F9 has not applied is not said to need F9", function()
  local game = reloading [[local holes, card = { { par = 2 }, { par = 3 } }, {}
    g.Escena("hole", function(n)
      local hole = holes[n]
      add("texto", { texto = "Par " .. hole.par })
      add("circulo", {})
      function finish() card[n] = hole.par g.CambiarEscena("hole", n % #holes + 1) end
    end)
    g.CambiarEscena("hole", 1)]]:steps(5)
  game:ask "finish()"
  game:steps(5)
  assert.matches("; F10$", game:edit("{ { par = 2 }", "{ { par = 1 }, { par = 2 }")[1])
  assert.matches("; F10$", game:rebuild_scene()[1])
  assert.matches("; F10$", game:edit("Par ", "Par: ")[1])
end)

it("what a deleted call has made is named once, and not for later edits of other calls", function()
  local game = reloading [[local function box(y, height) return add("cuadrado", { y = y, altura = height }) end
    local function arrive()
      local guest = {}
      guest.body = box(150, 60)
      guest.bar = box(130, 8)
      return guest
    end
    function play() guests = { arrive(), arrive() } end]]
  local notices = game:edit("guest.bar = box(130, 8)", "")
  assert.same({ "arrive (main.lua:6): what it made before the edit stays as it is; F10" }, notices)
  assert.same(notices, game:edit("box(150, 60)", "box(160, 50)"))
  assert.equal("160.0 50.0", game:ask "guests[2].body.transform.y, guests[2].body.transform.altura")
end)

it("a new figure is not named for what only play sets in others", function()
  local game = reloading [[local row = { 1 }
    local function place(figure, column) figure.transform.x = column * 10 end
    local block = add("cuadrado", {})
    place(block, 1)
    --NEW
    function play() row[1] = 2 end]]
  assert.same({}, game:edit("--NEW", 'add("texto", { x = 5 }) function shift() place(block, row[1]) end'))
end)
