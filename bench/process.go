package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/lockstep/lockstep/transport/invite"
)

// A server is a process of its own, so that its cost can be told from its
// clients'. It is measured through Linux's /proc.
type server struct {
	command *exec.Cmd
	invite  invite.Invite
}

// startServer runs a program whose first line of output is its invite.
func startServer(program string, args ...string) (*server, error) {
	s := &server{command: exec.Command(program, args...)}
	stdout, err := s.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := s.command.Start(); err != nil {
		return nil, err
	}
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	s.invite, err = invite.Parse(line)
	if err != nil {
		s.stop()
		return nil, fmt.Errorf("%s did not start: %w", program, err)
	}
	return s, nil
}

func (s *server) stop() {
	_ = s.command.Process.Kill()
	_ = s.command.Wait()
}

// A usage is a server's cost over some time.
type usage struct {
	cpuShare      float64 // of one core
	residentBytes float64
	err           error
}

func (s *server) measure(window time.Duration) usage {
	before, began := s.sample(), time.Now()
	time.Sleep(window)
	after := s.sample()
	after.cpuShare = (after.cpuShare - before.cpuShare) / time.Since(began).Seconds()
	return after
}

// sample gives the CPU seconds so far in place of a share.
func (s *server) sample() usage {
	const userField, systemField, residentField, ticksPerSecond = 11, 12, 21, 100
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", s.command.Process.Pid))
	if err != nil {
		return usage{err: err}
	}
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	number := func(field int) float64 {
		value, _ := strconv.ParseFloat(fields[field], 64)
		return value
	}
	return usage{
		cpuShare:      (number(userField) + number(systemField)) / ticksPerSecond,
		residentBytes: number(residentField) * float64(os.Getpagesize()),
	}
}
