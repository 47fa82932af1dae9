std = "lua54"
max_line_length = 120
exclude_files = { "build/", "**/*.d.lua" } -- The latter are generated, and only declare.
files["**/*.meta.lua"] = { unused = false }

-- Games set listeners and properties on `g`.
local engine = { read_only = false, other_fields = true }
read_globals = { g = engine, Environment = engine }

files["**/*_spec.lua"] = { std = "+busted" }
files["tests/"] = { std = "+busted" }
files["tests/bench/peers/love/"] = { globals = { "love" } }
