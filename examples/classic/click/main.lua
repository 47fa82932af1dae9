-- A click turns a figure green. Space switches click detection off and on.
g.InitCanvasStatic("Click", 800, 600)

g.AgregarFigura(g.Figura{
  tipo = "cuadrado",
  transform = g.Transform{ x = 100, y = 250, anchura = 300, altura = 100, relleno = "#3498db" },
})

g.AgregarFigura(g.Figura{
  tipo = "circulo",
  transform = g.Transform{ x = 600, y = 300, radio = 80, relleno = "#e74c3c" },
})

function g.clickListener(figura)
  figura.transform.relleno = "#00ff00"
end

local detecting = true

function g.keyListener(tecla, pulsada)
  if tecla ~= "space" or not pulsada then return end
  detecting = not detecting
  g.DetectarClick(detecting)
end
