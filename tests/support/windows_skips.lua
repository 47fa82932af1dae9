-- busted's helper for enginejs.exe: leaves out the tests that have no meaning on Windows.
local busted = require "busted"

-- By reason: patterns for the names of tests, or of their `describe`.
local SKIPS = {
  ["it tests the build for Linux, or a script of the project's, and not the engine"] = {
    "^the layer check$", "^an installed engine$", "^the ZIP for Windows$", "^is linked in: of the system's" },
  ["Windows always has a display"] = { "^never runs a game unseen$" },
  ["Windows has no SIGTERM; windows_spec.lua tests Ctrl+C"] = { "^by SIGTERM is orderly" },
  ["it sets a limit with prlimit, which ends wine itself"] = {
    "^running out of memory is an error", "^an earlier screenshot stays whole$",
    "^is a failure if its output, screenshot", "^stays whole when there is no room",
    "^replaces only its own output, and only", "^a save that runs out of memory",
    "if the disk fills up$" },
  ["it takes rights from its process, and wine opens files in another"] = {
    "^a screenshot and a recording are refused" },
  ["it makes a symbolic link, which wine 8 cannot"] = {
    "^comes through a link only if", "^replaces no file that only resembles its output", "when one differs: linked$",
    "when one differs: in a folder whose name begins" },
  ["it needs names that differ only in case"] = { "^leaves out and lists backups, in any case$" },
  ["it needs a command of Unix's"] = {
    "^give Lua's own results for pipes", "^reads what the first read", "^on to a command whose variable",
    "^files, also one that was missing or that grew$", "^commands, devices, standard input and time zone$",
    "^bytes, when the script has been edited", "^leaves a recording that can be replayed$" },
  ["it chooses an OpenGL through variables that only Linux heeds"] = {
    "^is shaded in a headless screenshot, or says", "^is shaded on OpenGL ES 3.0" },
  ["wine 8's RtlAllocateHeap takes so long over this many large blocks that the watchdog ends the game"] = {
    "^keeps digests of what is read past 32 MiB", "^ends at 64 MiB and says so" },
  ["Windows has no C modules"] = { "a game with a C module$", "once a C module has been loaded" },
  ["Windows refuses to rename a folder above an open one, and wine does not follow a folder that is renamed"] = {
    "^from the game's new place after", "after the folders above it are renamed$",
    "^a game whose parent folder is renamed" },
  ["its stand-in for a runtime takes the engine for a Linux program; tests/ports/pack_spec.lua has real ones"] = {
    "^pack %-%-target linux$", "^pack %-%-target windows$", "^names the command that builds a missing runtime",
    "^warns of a program whose name suits", "^leaves earlier outputs of every kind" },
}

local function reason_to_skip(name)
  for reason, patterns in pairs(SKIPS) do
    for _, pattern in ipairs(patterns) do
      if name:find(pattern) then return reason end
    end
  end
end

for _, kind in ipairs { "describe", "it" } do
  busted.subscribe({ "register", kind }, function(name)
    local reason = reason_to_skip(name)
    if not reason then return nil, true end
    print(("\nskipped: %s (%s)"):format(name, reason))
    return nil, false
  end, { priority = 1 })
end
