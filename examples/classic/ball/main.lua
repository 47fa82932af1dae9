-- A circle falls to the floor, and says when it rests there.
g.InitCanvasStatic("Ball", 800, 600)

local ball = g.AgregarFigura(g.Figura{
  tipo = "circulo",
  transform = g.Transform{ x = 400, y = 100, radio = 30, relleno = "#e74c3c" },
  rigido = g.Rigido(9.8),
})

local resting = false

function g.updateListener()
  if ball.rigido.colision and not resting then print("The ball is resting on the floor.") end
  resting = ball.rigido.colision
end

g.Animar()
