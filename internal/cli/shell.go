package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"
)

func (s *invocation) completionCommand() *cli.Command {
	return &cli.Command{Name: "completion", Usage: "print a script that completes commands and flags", ArgsUsage: "bash|zsh|fish",
		Description: "Examples:\n   source <(tracetool completion bash)\n   tracetool completion fish | source",
		Action: func(c *cli.Context) (err error) {
			var script string
			switch strings.Join(c.Args().Slice(), " ") {
			case "bash":
				script = bashCompletion(c.App)
			case "zsh":
				script = "autoload -U +X bashcompinit && bashcompinit\n" + bashCompletion(c.App)
			case "fish":
				script, err = c.App.ToFishCompletion()
			default:
				err = badCall("name a shell: bash, zsh or fish")
			}
			return s.print(script, err)
		}}
}

// bashCompletion lists the words outright, so that a Tab never runs a command. Anything else is a file.
func bashCompletion(app *cli.App) string {
	var commands, cases []string
	for _, command := range app.Commands {
		flags := []string{"--help"}
		for _, flag := range command.Flags {
			flags = append(flags, "--"+flag.Names()[0])
		}
		commands = append(commands, command.Name)
		cases = append(cases, fmt.Sprintf("      %s) words='%s' ;;", command.Name, strings.Join(flags, " ")))
	}
	return fmt.Sprintf(`_tracetool() {
  local word=${COMP_WORDS[COMP_CWORD]} words=
  if [ "$COMP_CWORD" = 1 ]; then
    words='%s'
  elif [[ $word == -* ]]; then
    case ${COMP_WORDS[1]} in
%s
    esac
  fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _tracetool tracetool
`, strings.Join(commands, " "), strings.Join(cases, "\n"))
}

func (s *invocation) manCommand() *cli.Command {
	return &cli.Command{Name: "man", Usage: "print the man page", Description: "Example:\n   tracetool man | man -l -",
		Action: func(c *cli.Context) error { return s.print(c.App.ToManWithSection(1)) }}
}

func (s *invocation) print(text string, err error) error {
	if err == nil {
		_, err = io.WriteString(s.Stdout, text)
	}
	return err
}
