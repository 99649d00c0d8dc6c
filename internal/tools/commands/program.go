//go:build !js

package commands

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/platform/terminal"
	"github.com/lockstep/lockstep/internal/tools/watch"
	"github.com/lockstep/lockstep/internal/tools/web/player"
)

// Exit statuses.
const (
	statusDone     = 0
	statusFailed   = 1
	statusBadInput = 2
	statusUnproven = 3
)

// A Program is a command line for one or more games.
type Program struct {
	// Name is what the user types to run the program.
	Name string

	// Description opens the help.
	Description string

	// Games holds at least one game. With several, commands take a GAME
	// argument, and the first is the default where it may be left out.
	Games []core.AnyGame

	// Commands are offered after the standard ones.
	Commands []Command

	// PeerToPeer lets join play a mesh or listen match in a relay's room. It is
	// left to the program, so that only one that wants WebRTC links it.
	PeerToPeer player.JoinPeers

	// typed is how the user ran the program, if that is known.
	typed []string
}

// A Command is one subcommand of a Program.
type Command struct {
	Name, Help string

	// Grammar points to a struct whose fields, tagged as
	// github.com/alecthomas/kong describes, are the command's flags and
	// arguments. It has a method Run(*Env) error. An error gives the exit
	// status 2, or 1 if it wraps one from [Failure].
	Grammar any
}

// Main runs the command that the process was given, and exits.
func (p Program) Main() {
	ctx, _ := UntilInterrupted(context.Background())
	p.typed = invocation()
	os.Exit(p.Run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// UntilInterrupted returns a context that Ctrl-C or a signal to terminate ends.
func UntilInterrupted(parent context.Context) (context.Context, context.CancelFunc) {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(parent, endings...)
	// Restoring the default handlers lets a second Ctrl-C end the process.
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// terminated reports whether ctx was ended by SIGTERM, as from a service manager, and not by a person.
func terminated(ctx context.Context) bool {
	cause := context.Cause(ctx)
	return cause != nil && strings.HasPrefix(cause.Error(), syscall.SIGTERM.String()) // its type is not exported
}

// Run runs the command in args and returns its exit status. Cancelling ctx has
// the effect of Ctrl-C.
func (p Program) Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	err := p.run(args, &Env{Context: ctx, Stdout: stdout, Stderr: stderr, program: p, args: args})
	if err == nil {
		return statusDone
	}
	if status, explained := errors.AsType[watch.ExitStatus](err); explained {
		return int(status)
	}
	fmt.Fprintf(stderr, "%s: %s\n", p.Name, terminal.Lines(err.Error()))
	if _, failed := errors.AsType[failure](err); failed {
		return statusFailed
	}
	if errors.Is(err, errNotVerified) {
		return statusUnproven
	}
	return statusBadInput
}

func (p Program) run(args []string, env *Env) error {
	if len(p.Games) == 0 {
		return errors.New("the program has no games")
	}
	answered := false // by --help or --version
	options := []kong.Option{
		kong.Name(p.Name),
		kong.Description(p.Description),
		kong.Writers(env.Stdout, env.Stderr),
		kong.Exit(func(int) { answered = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Vars{"version": p.Name + " " + version(), "games": p.gameNames()},
	}
	for _, c := range slices.Concat(standardCommands(), p.Commands) {
		options = append(options, kong.DynamicCommand(c.Name, c.Help, "", c.Grammar))
	}
	var root struct {
		Version kong.VersionFlag `help:"Print the version."`
		pprofFlags
	}
	parser, err := kong.New(&root, options...)
	if err != nil {
		return err
	}
	if len(p.Games) == 1 {
		dropGameArguments(parser.Model.Node)
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	parsed, err := parser.Parse(args)
	if answered {
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w (see --help)", err)
	}
	defer env.background.Wait()
	if demo, ok := parsed.Selected().Target.Addr().Interface().(*demoCommand); ok && demo.delegates() {
		return parsed.Run(env) // each build profiles itself
	}
	return root.around(func() error { return parsed.Run(env) })
}

// dropGameArguments removes GAME from every command under node.
func dropGameArguments(node *kong.Node) {
	node.Positional = slices.DeleteFunc(node.Positional, func(arg *kong.Positional) bool { return arg.Name == "game" })
	for i, arg := range node.Positional {
		arg.Position = i
	}
	for _, child := range node.Children {
		dropGameArguments(child)
	}
}

func (p Program) gameNames() string {
	names := make([]string, len(p.Games))
	for i, g := range p.Games {
		names[i] = g.Untyped().Name
	}
	return strings.Join(names, ", ")
}
