#compdef enginejs
# Completes enginejs's commands and options from its own help, so the two cannot differ.
local -a subcommand subcommands
subcommands=(${(f)"$($words[1] --help | sed -nE 's/^  enginejs ([a-z]+).*/\1/p')"})
(( CURRENT > 2 )) && subcommand=(${(M)subcommands:#$words[2]})
local help=$($words[1] $subcommand --help 2> /dev/null)

if [[ $words[CURRENT-1] == --* && $help =~ "$words[CURRENT-1] ([a-z]+(\|[a-z]+)+)" ]]; then
  compadd -- ${(s:|:)match[1]}
elif [[ $PREFIX == -* ]]; then
  compadd -- ${(f)"$(grep -oE -- '--[a-z][a-z-]+' <<< $help)"}
else
  (( CURRENT == 2 )) && compadd -- $subcommands
  _files
fi
