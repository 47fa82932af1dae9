-- Starts a scene. Given a third argument, it runs that many steps, prints what `work` returns and exits.
return function(work)
  g.Animar()
  if arg[3] then
    g.Avanzar(math.tointeger(arg[3]))
    print(work())
    g.Salir()
  end
end
