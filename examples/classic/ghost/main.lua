-- With `sinColision` a figure falls through other bodies and through the floor.
g.InitCanvasStatic("Ghost", 800, 600)

g.AgregarFigura(g.Figura{
  tipo = "cuadrado",
  transform = g.Transform{ x = 100, y = 300, anchura = 200, altura = 20, relleno = "#888888" },
  rigido = g.Rigido(0),
})

local ghost = g.AgregarFigura(g.Figura{
  tipo = "circulo",
  transform = g.Transform{ x = 200, y = 0, radio = 20, relleno = "#95a5a6" },
  rigido = g.Rigido(9.8, true),
})

function g.updateListener()
  if ghost.transform.y > g.altura + 20 then ghost.transform.y, ghost.rigido.valor = -20, 9.8 end
end

g.Animar()
