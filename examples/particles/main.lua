-- Particles: falling snow, a fire, and a firework wherever you click the sky.
g.InitCanvasStatic("Particles", 800, 450)

local function add(tipo, transform)
  return g.AgregarFigura(g.Figura{ tipo = tipo, transform = g.Transform(transform) })
end

add("cuadrado", { anchura = 800, altura = 450, relleno = "#0d1026" })

add("particulas", {
  y = -10, anchura = 800, relleno = "white",
  emisor = g.Emisor{ tasa = 40, vida = 9, tamano = 4, angulo = math.pi / 2, dispersion = 0.8, velocidad = 55 },
})

add("particulas", {
  x = 375, y = 420, anchura = 50, relleno = "#ff9a3080", aditivo = true,
  emisor = g.Emisor{
    tasa = 300, vida = 0.9, variacionVida = 0.4, velocidad = 60, dispersion = 0.9, gravedad = -200,
    tamano = 26, escalaFinal = 0.2, colorFinal = "#c01000",
  },
})

local function firework(x, y)
  add("particulas", {
    x = x, y = y, relleno = ("hsl(%d 100%% 70%%)"):format(math.random(360)), aditivo = true,
    emisor = g.Emisor{
      rafaga = 300, vida = 1.6, variacionVida = 0.5, velocidad = 200, variacionVelocidad = 130,
      friccion = 2.5, gravedad = 90, tamano = 5, forma = "cuadrado", giro = 8,
    },
  })
end

function g.clickListener(_, x, y)
  firework(x, y)
end

g.emisorListener = g.QuitarFigura

firework(580, 150)
g.Animar()
