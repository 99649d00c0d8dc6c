package vet_test

import (
	"context"
	"fmt"
	"log"

	"github.com/lockstep/lockstep/vet"
)

func ExampleCheck() {
	findings, err := vet.Check(context.Background(), ".", "./...")
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range findings {
		fmt.Println(finding)
	}
}
