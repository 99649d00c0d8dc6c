package ai

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep/vet/testdata/ai/deep"
)

func Think() { deep.Mood() }

func Log() { fmt.Println() }

// Excused is silenced as a whole.
//
//lockstep:allow it only measures
func Excused() {
	time.Now()
}

func Run(actor interface{ Act() }) { actor.Act() }

func RunAny[T interface{ Decide() }](actor T) { actor.Decide() }
