# busted, for a runtime that has no system's Lua libraries to load it from. Makes the target `busted` of its C modules,
# and lists its Lua files in `busted_scripts`, from the folder `busted_folder`.
set(busted_folder $ENV{PORT_PREFIX}/share/busted/lua)
file(GLOB_RECURSE busted_scripts CONFIGURE_DEPENDS RELATIVE ${busted_folder} ${busted_folder}/*.lua)
list(SORT busted_scripts)

file(GLOB_RECURSE busted_sources CONFIGURE_DEPENDS $ENV{PORT_PREFIX}/share/busted/c/*.c)
add_library(busted STATIC ${busted_sources})
target_compile_options(busted PRIVATE -w -std=gnu11)
# The engine has a function of this name too, which the linker would take without a word.
target_compile_definitions(busted PRIVATE environment_open=luasystem_environment_open INTERFACE ENGINEJS_BUSTED)
target_link_libraries(busted PRIVATE vm bcrypt winmm)
