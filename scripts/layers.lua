# Refuses an include that points up the layers. Run it on C files, named from the repository's root.

BEGIN {
  may_use["base"] = "base"
  may_use["platform"] = "platform " may_use["base"]
  may_use["assets"] = "assets platform/filesystem.h " may_use["base"]
  may_use["scene"] = "scene " may_use["assets"]
  may_use["physics"] = "physics " may_use["scene"]
  may_use["audio"] = "audio platform " may_use["scene"]
  may_use["render"] = "render platform " may_use["scene"]
  may_use["app"] = "app physics audio " may_use["render"]
}

function refuse(reason) {
  printf "%s:%d: %s\n", FILENAME, FNR, reason
  status = 1
}

function allows(layer, name) {
  return index(" " may_use[layer] " ", " " name " ") > 0
}

FILENAME ~ /^engine\// && /^[ \t]*#[ \t]*include/ {
  split(FILENAME, folders, "/")
  layer = folders[2]
  split($0, quoted, /["<>]/)
  header = quoted[2]
  split(header, parts, "/")
  is_ours = $0 ~ /include[ \t]*"/ && header ~ /\// || parts[1] in may_use

  if (is_ours && !allows(layer, parts[1]) && !allows(layer, header))
    refuse(layer " may not include " header ", which is not in a layer below it")
  if (header ~ /(^|\/)(lua|lauxlib|lualib|luaconf)\.h$/)
    refuse("the engine may not include Lua")
  if (header ~ /^SDL/ && layer ~ /^(base|scene|physics)$/)
    refuse(layer " may not include SDL")
}

FILENAME ~ /^(engine|bindings)\// && FILENAME !~ /^engine\/platform\// {
  if ($0 ~ /^[ \t]*#[ \t]*include[ \t]*<(sys\/|linux\/|(unistd|fcntl|dirent|poll|spawn|dlfcn|windows)\.h)/)
    refuse("system calls belong in engine/platform")
}

END { exit status }
