-- Writes and reads the file that its argument names, in the ways that cost the most calls.
local COUNT, path = 100000, arg[1]

local function time(name, run)
  local began = os.clock()
  run()
  io.write(("%s %.1f ms; "):format(name, (os.clock() - began) * 1000))
end

time("writing 100,000 lines", function()
  local file <close> = assert(io.open(path, "w"))
  for index = 1, COUNT do file:write("line ", index, " of the file\n") end
end)
time("reading them by line", function()
  local size = 0
  for line in io.lines(path) do size = size + #line end
  assert(size > COUNT)
end)
time("at once", function()
  local file <close> = assert(io.open(path))
  assert(file:read("a"))
end)
time("100,000 single bytes", function()
  local file <close> = assert(io.open(path))
  for _ = 1, COUNT do assert(file:read(1)) end
end)
