# Completes enginejs's commands and options from its own help, so the two cannot differ.
_enginejs() {
  local program=$1 word=$2 previous=$3 help words=
  case ${COMP_WORDS[1]} in
    new | pack | test) [ "$COMP_CWORD" = 1 ] || help=$("$program" "${COMP_WORDS[1]}" --help 2> /dev/null) ;;
  esac
  help=${help:-$("$program" --help 2> /dev/null)}
  if [[ $previous == --* && $help =~ $previous\ ([a-z]+(\|[a-z]+)+) ]]; then
    words=${BASH_REMATCH[1]//|/ }
  elif [[ $word == -* ]]; then
    words=$(grep -oE -- '--[a-z][a-z-]+' <<< "$help" | sort -u)
  elif [ "$COMP_CWORD" = 1 ]; then
    words=$(sed -nE 's/^  enginejs ([a-z]+).*/\1/p' <<< "$help")
    compopt -o plusdirs 2> /dev/null
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word"; compgen -f -- "$word" | grep -E '\.(lua|zip|exe)$')
    return
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -o filenames -F _enginejs enginejs
