-- Sounds that figures play, one-shots and music. Click to play a note; M turns the music on and off, and P pauses it.
g.InitCanvasStatic("Sound", 800, 500)
g.fondo = "#1d2238"

local BOUNCE, MUSIC = "../../assets/bounce.wav", "../../assets/music.ogg"
local SCALE = { 0, 2, 4, 7, 9, 12, 14, 16 }

g.AgregarFigura(g.Figura{
  tipo = "texto",
  transform = g.Transform{ x = 24, y = 20, tamano = 20, relleno = "white", texto = "Click a bar. M: music. P: pause" },
})

-- Each bar plays the same file, at its own pitch and from its own side.
local note = g.Sonido(BOUNCE)
for index, semitones in ipairs(SCALE) do
  g.AgregarFigura(g.Figura{
    tipo = "cuadrado",
    transform = g.Transform{
      x = 150 + index * 66, y = 400 - index * 30, anchura = 56, altura = 100 + index * 30,
      relleno = ("hsl(%d, 70%%, 60%%)"):format(index * 40),
    },
    play = { tono = 2 ^ (semitones / 12), paneo = (index - 4.5) / 4 },
  })
end

function g.clickListener(figura)
  if figura.play then note:Reproducir(figura.play) end
end

-- The ball needs no listener: its sound plays at each landing.
g.AgregarFigura(g.Figura{
  tipo = "circulo",
  transform = g.Transform{
    x = 100, y = 120, radio = 24, relleno = "#ffd166",
    sonido = g.Sonido{ src = BOUNCE, activacion = "colision", volumen = 0.6, paneo = -0.8 },
  },
  rigido = g.Rigido{ rebote = 1 },
})

local music_is_on = false

local function toggle_music()
  music_is_on = not music_is_on
  if music_is_on then g.Musica(MUSIC, { volumen = 0.5, fundido = 1 }) else g.DetenerMusica(1) end
end

function g.keyListener(tecla, pulsada)
  if tecla == "m" and pulsada then toggle_music() end
  if tecla == "p" and pulsada then g.Canal("musica").pausa = not g.Canal("musica").pausa end
end

toggle_music()
g.Animar()
