//go:build !js

package watch

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

const (
	// answerLimit is how long a child may take to start or to save. Past it, the child has hung.
	answerLimit = 30 * time.Second

	// exitLimit is how long a child may take to finish its files.
	exitLimit = 10 * time.Second

	maxOutputBytes = 8 << 10
)

var errHung = errors.New("the game does not answer; it may be in an endless loop")

// A process is a child, as its parent sees it.
type process struct {
	binary  string
	plan    Plan
	command *exec.Cmd
	orders  io.WriteCloser
	answers chan answer // closed at its exit

	// These are valid once exited is closed.
	exited chan struct{}
	output []byte // the end of its standard error, since it last said that it was under way
}

func startProcess(binary string, args []string, stdout, stderr io.Writer) (*process, error) {
	p := &process{binary: binary, command: exec.Command(binary, args...), answers: make(chan answer, 16), exited: make(chan struct{})}
	logs, logsInput := io.Pipe()
	p.command.Env = append(os.Environ(), childVariable+"=1")
	p.command.Stdout, p.command.Stderr, p.command.WaitDelay = stdout, logsInput, time.Second
	var err error
	p.orders, err = p.command.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := p.command.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.command.Wait() // status has the outcome
		logsInput.Close()
	}()
	go p.read(logs, stderr)
	return p, nil
}

// read takes the answers out of the child's standard error, and passes the rest on.
func (p *process) read(logs io.Reader, stderr io.Writer) {
	defer close(p.exited)
	defer close(p.answers)
	crashed := false
	for lines := bufio.NewReader(logs); ; {
		line, err := lines.ReadBytes('\n')
		text, coded, isAnswer := bytes.Cut(line, []byte(answerMark))
		_, _ = stderr.Write(text)
		// The start of a crash's report names the cause, and otherwise the end does.
		if !crashed && (bytes.HasPrefix(text, []byte("panic: ")) || bytes.HasPrefix(text, []byte("fatal error: "))) {
			crashed, p.output = true, nil
		}
		if !crashed || len(p.output)+len(text) <= maxOutputBytes {
			p.output = append(p.output, text...)
			p.output = p.output[max(len(p.output)-maxOutputBytes, 0):]
		}
		var a answer
		if isAnswer && json.Unmarshal(coded, &a) == nil {
			if !crashed {
				p.output = nil
			}
			p.answers <- a
		}
		if err != nil {
			return
		}
	}
}

func (p *process) send(o order) {
	_ = json.NewEncoder(p.orders).Encode(o) // a child that has gone is noticed by its exit
}

// await returns the first answer that is wanted.
func (p *process) await(ctx context.Context, wanted func(answer) bool) (answer, error) {
	limit := time.After(answerLimit)
	for {
		select {
		case a, open := <-p.answers:
			if !open {
				return a, p.failure()
			}
			if wanted(a) {
				return a, nil
			}
		case <-limit:
			return answer{}, errHung
		case <-ctx.Done():
			return answer{}, ctx.Err()
		}
	}
}

// failure waits for the exit, and says why it came.
func (p *process) failure() error {
	<-p.exited
	if text := strings.TrimSpace(string(p.output)); text != "" {
		return errors.New(text)
	}
	return errors.New("the game's process ended: " + p.command.ProcessState.String())
}

// status is valid after the exit.
func (p *process) status() int { return p.command.ProcessState.ExitCode() }

// wait lets the child end by itself if it will.
func (p *process) wait() {
	kill := time.AfterFunc(exitLimit, func() { _ = p.command.Process.Kill() })
	defer kill.Stop()
	for range p.answers {
	}
	<-p.exited
}

// dismiss ends the child without a report.
func (p *process) dismiss() {
	p.orders.Close()
	p.wait()
}
