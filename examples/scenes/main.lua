-- Two scenes, and figures found by tag and by name. Click every bubble.
g.InitCanvasStatic("Scenes", 640, 400)
g.fondo = "#10263b"

-- Made by the top level, so it stays through every change of scene.
g.AgregarFigura(g.Figura {
  nombre = "status",
  tipo = "texto",
  transform = g.Transform { y = 16, anchura = 640, alineacion = "centro", tamano = 22, relleno = "white" },
})

---@param x number
---@param y number
---@param radius number
local function add_bubble(x, y, radius)
  local transform = g.Transform { x = x, y = y, relleno = "#4cc9f0aa", borde = "white" }
  g.AgregarFigura(g.Figura { tipo = "circulo", etiquetas = "bubble", transform = transform })
  g.Interpolar(transform, 0.6, { radio = radius }, "outElastic")
end

g.Escena("title", function(message)
  g.Buscar("status").transform.texto = message
  add_bubble(320, 220, 90)
  function g.clickListener() g.CambiarEscena("play", 8) end
end)

g.Escena("play", function(count)
  local start = g.tiempo
  for _ = 1, count do add_bubble(math.random(40, 600), math.random(100, 360), 28) end

  function g.clickListener(figure)
    if g.TieneEtiqueta(figure, "bubble") then g.QuitarFigura(figure) end
  end

  function g.updateListener()
    local left = #g.Etiquetadas("bubble")
    g.Buscar("status").transform.texto = left .. " left"
    if left == 0 then g.CambiarEscena("title", ("%.1f seconds. Again?"):format(g.tiempo - start)) end
  end
end)

g.CambiarEscena("title", "Click the bubble to start")
g.Animar()
