// Completion scripts. Names of commands, options and values hold no character that is special to a shell.

/** What to offer in one place on the command line. */
export interface Offer {
  readonly words: readonly string[];
  readonly paths?: "files" | "folders";
}

interface OptionWords {
  readonly long: string;
  readonly short?: string;
  readonly help: string;
  /** Only for an option that takes a value. */
  readonly value?: Offer;
}

export interface CommandWords {
  readonly name: string;
  readonly summary: string;
  readonly argument: Offer;
  readonly options: readonly OptionWords[];
}

/** Between single quotes, in a way that all three shells read. */
const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
const flagsOf = ({ long, short }: OptionWords) => [`--${long}`, ...(short ? [`-${short}`] : [])];

export function bashScript(commands: readonly CommandWords[]): string {
  const offer = ({ words, paths }: Offer) => `words=${quoted(words.join(" "))} paths=${paths ?? ""}`;
  const cases = commands.map(({ name, argument, options }) =>
    [
      `    ${name})`,
      `      flags=${quoted(options.map(({ long }) => `--${long}`).join(" "))}`,
      "      case $previous in",
      ...options.flatMap((each) =>
        each.value ? [`        ${flagsOf(each).join("|")}) ${offer(each.value)} flags= ;;`] : [],
      ),
      `        *) ${offer(argument)} ;;`,
      "      esac ;;",
    ].join("\n"),
  );
  return `_life() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]} words= paths= flags= word
  # Bash splits --flag=value into three words.
  if [[ $current == = ]]; then current=; elif [[ $previous == = ]]; then previous=\${COMP_WORDS[COMP_CWORD-2]}; fi
  if ((COMP_CWORD == 1)); then
    words=${quoted(commands.map(({ name }) => name).join(" "))} flags='--help --version'
  else
    case \${COMP_WORDS[1]} in
${cases.join("\n")}
    esac
  fi
  if [[ $current == -* && $flags ]]; then words=$flags paths=; fi
  COMPREPLY=()
  case $paths in files) paths=$(compgen -f -- "$current") ;; folders) paths=$(compgen -d -- "$current") ;; esac
  # Taken for a file's name, a word would get a slash beside a folder of that name. Bash 3 has no compopt.
  [[ $paths ]] || compopt +o filenames 2>/dev/null
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(
    compgen -W "$words" -- "$current"
    [[ -z $paths ]] || printf '%s\\n' "$paths"
  )
}
complete -o filenames -F _life life
`;
}

export function zshScript(commands: readonly CommandWords[]): string {
  const action = ({ words, paths }: Offer) => {
    const files = paths === "folders" ? "_files -/" : "_files";
    if (words.length === 0) return paths ? files : " ";
    return paths ? `{compadd -- ${words.join(" ")}; ${files}}` : `(${words.join(" ")})`;
  };
  const specsOf = (option: OptionWords) => {
    const help = option.help.replace(/[[\]:]/g, "\\$&");
    const value = option.value ? `:${option.long}:${action(option.value)}` : "";
    return flagsOf(option).map(
      (flag) => `*${flag}${option.value && flag.startsWith("--") ? "=" : ""}[${help}]${value}`,
    );
  };
  const cases = commands.map(({ name, argument, options }) => {
    const specs = [...options.flatMap(specsOf), `*:argument:${action(argument)}`];
    return `    ${name}) _arguments \\\n      ${specs.map(quoted).join(" \\\n      ")} ;;`;
  });
  return `#compdef life
_life() {
  if ((CURRENT == 2)); then
    local -a subcommands=(
      ${commands.map(({ name, summary }) => quoted(`${name}:${summary}`)).join("\n      ")}
    )
    _describe command subcommands
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
${cases.join("\n")}
  esac
}
# The script may be sourced, or saved as _life in a folder of $fpath.
if [[ $funcstack[1] == _life ]]; then
  _life "$@"
else
  (($+functions[compdef])) || { autoload -Uz compinit && compinit }
  compdef _life life
fi
`;
}

export function fishScript(commands: readonly CommandWords[]): string {
  const offer = ({ words, paths }: Offer) => {
    const candidates = paths === "folders" ? "(__fish_complete_directories)" : words.join(" ");
    return `${paths === "files" ? "-F" : "-f"}${candidates && ` -a ${quoted(candidates)}`}`;
  };
  const lines = commands.flatMap(({ name, summary, argument, options }) => {
    const within = `-n '__life_command_is ${name}'`;
    return [
      `-n __fish_use_subcommand -f -a ${name} -d ${quoted(summary)}`,
      `${within} ${offer(argument)}`,
      ...options.map(({ long, short, help, value }) =>
        [within, `-l ${long}`, short && `-s ${short}`, value && `-r ${offer(value)}`, `-d ${quoted(help)}`]
          .filter(Boolean)
          .join(" "),
      ),
    ];
  });
  return `function __life_command_is
    set -l words (commandline -opc)
    test "$words[2]" = $argv[1]
end
${lines.map((line) => `complete -c life ${line}\n`).join("")}`;
}
